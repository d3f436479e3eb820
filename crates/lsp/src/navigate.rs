//! Definitions, references and renaming.

use std::{collections::HashSet, ops::Range, path::Path, sync::Arc};

use framewright_source::{BUILT_IN_ROOT, Folder, display_path};

use crate::{
    project::Project,
    source::Source,
    symbol::{Kind, Mention, Shorthand, Symbol},
    toml::{expression::is_word_part, mentions::Pass},
};

pub type Place = (Arc<Source>, Range<usize>);

/// Every mention of a name, in all the files.
struct Namesakes {
    mentions: Vec<(Arc<Source>, Mention)>,
    /// Pairs that bind to one another by their name.
    bound: Vec<[Symbol; 2]>,
}

impl Namesakes {
    fn of(project: &Project<'_>, name: &str) -> Self {
        let (mut mentions, mut bound) = (Vec::new(), Vec::new());
        for source in project.all_sources() {
            let mut found =
                project.mentions(&source, &|range| source.text()[range.clone()].contains(name));
            found.retain(|mention| mention.symbol.name == name);
            let together = found
                .windows(2)
                .filter(|it| it[0].range == it[1].range && it[0].shorthand.is_none());
            bound.extend(together.map(|pair| [pair[0].symbol.clone(), pair[1].symbol.clone()]));
            bound.extend(params_bound(project, &source, name));
            mentions.extend(found.into_iter().map(|mention| (source.clone(), mention)));
        }
        Self { mentions, bound }
    }

    /// The mentions of a symbol, and of all that must share its name.
    fn with(self, symbol: &Symbol) -> Vec<(Arc<Source>, Mention)> {
        let mut all = HashSet::from([symbol]);
        while let Some(pair) = self.bound.iter().find(|[a, b]| all.contains(a) != all.contains(b)) {
            all.extend(pair);
        }
        self.mentions.into_iter().filter(|(_, mention)| all.contains(&mention.symbol)).collect()
    }
}

/// A pipeline's param fills the member of that name in each shader's `params`, unless the pass sets it.
fn params_bound(project: &Project<'_>, source: &Source, name: &str) -> Vec<[Symbol; 2]> {
    let file = source.path();
    let passes =
        source.declarations(&Kind::Pass).map(|word| Pass { project, file, name: &word.text });
    let members = passes.filter(|pass| !pass.sets(name)).flat_map(|pass| pass.shaders());
    let members =
        members.flat_map(|shader| project.shader_params(&shader)).filter(|it| it.name == name);
    members
        .filter_map(|member| Some([member, project.look_up(file, &[Kind::Param], name)?]))
        .collect()
}

fn places(mentions: impl IntoIterator<Item = (Arc<Source>, Mention)>) -> Vec<Place> {
    let mut seen = HashSet::new();
    let all = mentions.into_iter().map(|(source, mention)| (source, mention.range));
    all.filter(|(source, range)| seen.insert((source.path().to_owned(), range.start))).collect()
}

pub fn declarations_of(project: &Project<'_>, symbol: &Symbol) -> Vec<Place> {
    let Some(home) = project.source(&symbol.home) else { return Vec::new() };
    if symbol.kind == Kind::File {
        return vec![(home, 0..0)];
    }
    let found = project.mentions(&home, &|range| home.text()[range.clone()] == symbol.name);
    let first = found.into_iter().find(|it| it.declares && it.symbol == *symbol);
    places(first.map(|mention| (home, mention)))
}

/// From a shader's own declaration, or from a def, it leads to where the pipeline feeds that.
pub fn definitions(project: &Project<'_>, source: &Arc<Source>, offset: usize) -> Vec<Place> {
    let of = |mention: Mention| {
        let Mention { symbol, declares, .. } = &mention;
        let is_in_shader = source.language == Some(Folder::Shaders);
        let is_fed = symbol.kind == Kind::Def || (*declares && is_in_shader);
        let mut others =
            if is_fed { Namesakes::of(project, &symbol.name).with(symbol) } else { Vec::new() };
        others.retain(|(other, _)| (other.language == Some(Folder::Shaders)) != is_in_shader);
        if others.is_empty() { declarations_of(project, symbol) } else { places(others) }
    };
    project.mentions_at(source, offset).into_iter().flat_map(of).collect()
}

pub fn references(
    project: &Project<'_>,
    source: &Arc<Source>,
    offset: usize,
    with_declarations: bool,
) -> Vec<Place> {
    let Some(Mention { symbol, .. }) = project.mentions_at(source, offset).into_iter().next()
    else {
        return Vec::new();
    };
    let all = Namesakes::of(project, &symbol.name).with(&symbol);
    places(all.into_iter().filter(|(_, mention)| with_declarations || !mention.declares))
}

/// What can be renamed at an offset, or why nothing can.
pub fn renamable(
    project: &Project<'_>,
    source: &Arc<Source>,
    offset: usize,
) -> Result<Mention, String> {
    let mention =
        project.mentions_at(source, offset).into_iter().find(|it| it.symbol.kind != Kind::File);
    mention.ok_or_else(|| "there is nothing here to rename".to_owned())
}

/// The edits, in the order of their places within each file.
pub fn rename(
    project: &Project<'_>,
    symbol: &Symbol,
    name: &str,
) -> Result<Vec<(Place, String)>, String> {
    if name.is_empty() || name.starts_with(char::is_numeric) || !name.chars().all(is_word_part) {
        return Err(format!("`{name}` is not a name: use letters, digits and `_`"));
    }
    if ["true", "false"].contains(&name) {
        return Err(format!("`{name}` is not a name: expressions take it for a value"));
    }
    if let Some(hook) = [name, &symbol.name].into_iter().find(|it| is_hook(project, symbol, it)) {
        return Err(format!("passes call a material's `{hook}` by that name"));
    }
    let mentions = Namesakes::of(project, &symbol.name).with(symbol);
    if let Some((source, _)) = mentions.iter().find(|(it, _)| it.path().starts_with(BUILT_IN_ROOT))
    {
        return Err(format!(
            "`{}` is also named in `{}`, which cannot be edited",
            symbol.name,
            display_path(source.path())
        ));
    }
    if let Some(file) =
        mentions.iter().find_map(|(source, it)| clash(project, source, &it.symbol, name))
    {
        return Err(format!("`{name}` is already taken in `{}`", display_path(file)));
    }
    let mut edits: Vec<_> =
        mentions.iter().map(|(source, mention)| edit(source, mention, name)).collect();
    edits.sort_by_key(|((source, range), _)| (source.path().to_owned(), range.start));
    edits.dedup_by(|(one, _), (other, _)| (one.0.path(), &one.1) == (other.0.path(), &other.1));
    Ok(edits)
}

fn is_hook(project: &Project<'_>, symbol: &Symbol, name: &str) -> bool {
    let mut scenes = project.own_sources().iter().filter(|it| it.language == Some(Folder::Scenes));
    symbol.kind == Kind::Item
        && ["displace", "coverage", "surface", "layers"].contains(&name)
        && scenes.any(|scene| project.reaches(scene.path(), &symbol.home))
}

/// Two tables of one name would merge, and a local would hide an item, without any error.
fn clash<'a>(
    project: &Project<'_>,
    source: &'a Arc<Source>,
    symbol: &Symbol,
    name: &str,
) -> Option<&'a Path> {
    let is_member = |it: &Symbol| matches!(it.kind, Kind::Member(_));
    let in_shader = project.shader_mentions(source, &|range| source.text()[range.clone()] == *name);
    let is_taken = project.own(source.path(), &symbol.kind, name).is_some()
        || in_shader.iter().any(|it| {
            if is_member(symbol) { it.symbol.kind == symbol.kind } else { !is_member(&it.symbol) }
        });
    is_taken.then(|| source.path())
}

fn edit(source: &Arc<Source>, mention: &Mention, name: &str) -> (Place, String) {
    let (text, old) = (source.text(), &mention.symbol.name);
    let Some(Shorthand { value, is_variable }) = mention.shorthand.clone() else {
        return ((source.clone(), mention.range.clone()), name.into());
    };
    let (variable, resource) = if is_variable { (name, &old[..]) } else { (&old[..], name) };
    let [before, after] =
        [value.start..mention.range.start, mention.range.end..value.end].map(|it| &text[it]);
    ((source.clone(), value), format!("{{ {variable} = {before}{resource}{after} }}"))
}
