//! Completion in pipelines and scenes.

use std::path::Path;

use framewright_graph::{FUNCTIONS, SCENE_FACTS, TARGET_PROPERTIES};
use framewright_model::{Feature, Format};
use framewright_source::{Folder, has_extension, is_gltf};
use lsp_types::CompletionItemKind as Icon;

use super::{CURSOR, Offer, Offers, files};
use crate::{
    project::Project,
    source::Source,
    symbol::{Kind, Symbol},
    toml::{expression::is_word_part, mentions::Pass, schema::Forms, sense::Sense, words::Word},
    wgsl::names::items,
    workspace::is_source,
};

pub(super) fn offers(project: &Project<'_>, marked: &Source, offset: usize) -> Option<Offers> {
    let (word, sense) = marked.words().find(|(word, _)| word.range.contains(&offset))?;
    // Other TOML files, such as Cargo's, have keys that are none of ours.
    let top_keys = marked.words().filter(|(it, _)| it.is_key && it.keys.is_empty());
    let language = marked.language.or((top_keys.count() <= 1).then_some(Folder::Pipelines))?;
    let (file, forms) = (marked.path(), Forms::at(language, &word.keys));
    let typed = &word.text[..offset - word.range.start];
    let pass = Pass::around(project, file, word);
    let needs_quotes = !word.is_key && !word.is_quoted;
    if let Sense::File(folder) = sense {
        let all = files(project, file, typed, *folder, |path| suits(word, *folder, path));
        return Some(Offers { all, also: if word.is_quoted { ".- " } else { "" }, needs_quotes });
    }
    if let Some(all) =
        pass_or_property(project, file, typed).filter(|_| word.is_quoted && !word.is_key)
    {
        return Some(all.into());
    }
    let symbols = match sense {
        // A variant may override what it inherits.
        Sense::Declares(kind) => {
            project.declared(file, kind).into_iter().filter(|it| it.home != file).collect()
        }
        Sense::Variable => pass?.variables(&word.keys[2]),
        Sense::Setting => pass?.settings(),
        Sense::Column(table) => project.members_of(project.own_sources(), table),
        Sense::Def => {
            let sources = project.reach(pass?.shaders().first()?);
            let defs = sources
                .iter()
                .flat_map(|it| it.outline.defs.iter().map(|range| &it.text()[range.clone()]));
            defs.map(Symbol::def).collect()
        }
        Sense::Entry => {
            let functions = items(&project.source(pass?.shaders().first()?)?)
                .filter(|it| it.declaration().keyword == "fn");
            functions.map(|it| it.symbol()).collect()
        }
        _ => sense.kinds().iter().flat_map(|kind| project.declared(file, kind)).collect::<Vec<_>>(),
    };
    let mut all = if word.is_key { keys(&forms) } else { choices(project, file, word, &forms) };
    all.extend(symbols.into_iter().map(Offer::of));
    if word.is_quoted && matches!(sense, Sense::Expression(_)) && forms.takes_expression() {
        all.extend(FUNCTIONS.map(|name| Offer::new(name, Icon::FUNCTION)));
        all.extend(["scene", "display", "device"].map(|name| Offer::new(name, Icon::MODULE)));
    }
    Some(Offers {
        all,
        also: if word.keys.last().is_some_and(|key| key == "format") { "-" } else { "" },
        needs_quotes,
    })
}

fn suits(word: &Word, folder: Folder, path: &Path) -> bool {
    match word.keys.last().map(String::as_str) {
        _ if folder == Folder::Shaders => has_extension(path, "wgsl"),
        Some("extends" | "use") => has_extension(path, "toml"),
        Some("scene" | "include") => has_extension(path, "toml") || is_gltf(path),
        Some("model") => is_gltf(path),
        _ => !is_source(path) && !is_gltf(path),
    }
}

fn keys(forms: &Forms) -> Vec<Offer> {
    forms
        .keys()
        .map(|key| Offer::new(key, Icon::PROPERTY).helped(forms.under(key).description()))
        .collect()
}

fn choices(project: &Project<'_>, file: &Path, word: &Word, forms: &Forms) -> Vec<Offer> {
    let choice = |name: &str| Offer::new(name, Icon::ENUM_MEMBER);
    let mut all: Vec<_> = forms.choices().map(|(name, help)| choice(name).helped(help)).collect();
    let of_option = |file: &Path, option: &str| {
        let family = project.family(file);
        let listed = family
            .iter()
            .flat_map(|it| it.words())
            .filter(|(it, _)| it.keys == ["options", option, "choices"]);
        listed.filter(|(it, _)| it.is_quoted).map(|(it, _)| choice(&it.text)).collect::<Vec<_>>()
    };
    let before = word.text.split(CURSOR).next().unwrap_or_default().trim_end_matches(is_word_part);
    let compared = before.strip_suffix('\'').and_then(|it| it.trim_end().strip_suffix('='));
    let compared = compared
        .and_then(|it| it.trim_end_matches(['=', '!', ' ']).rsplit(|it| !is_word_part(it)).next());
    match (&word.path()[..], compared) {
        (_, Some(option)) | (&["options", option] | &["options", option, "default"], _) => {
            all.extend(of_option(file, option))
        }
        (["targets", _, "format"], _) => {
            all.extend(Format::ALL.iter().map(|it| choice(it.info().name)))
        }
        (&["passes", name, "set", option], _) => {
            all.extend(
                Pass { project, file, name }
                    .sub_graph()
                    .iter()
                    .flat_map(|inner| of_option(inner, option)),
            );
        }
        _ => {}
    }
    if !word.is_quoted && forms.takes_boolean() {
        all.extend(["true", "false"].map(|name| Offer::new(name, Icon::KEYWORD)));
    }
    all
}

/// What follows an `@`, a `{` or a dot.
fn pass_or_property(project: &Project<'_>, file: &Path, typed: &str) -> Option<Vec<Offer>> {
    let before = typed.trim_end_matches(is_word_part);
    let declared =
        |file: &Path, kind| project.declared(file, &kind).into_iter().map(Offer::of).collect();
    let fields = |names: &[&str]| names.iter().map(|name| Offer::new(*name, Icon::FIELD)).collect();
    Some(match before.chars().next_back()? {
        '@' => declared(file, Kind::Pass),
        '{' => declared(file, Kind::Option),
        _ => match before.strip_suffix('.')?.rsplit(|it| !is_word_part(it)).next()? {
            "scene" => fields(&SCENE_FACTS),
            "display" => fields(&TARGET_PROPERTIES[..2]),
            "device" => fields(&Feature::NAMED.map(|(_, name)| name)),
            name if name.starts_with(char::is_numeric) => Vec::new(),
            name => match (Pass { project, file, name }).sub_graph() {
                Some(inner) if project.own(file, &Kind::Resource, name).is_none() => {
                    declared(&inner, Kind::Resource)
                }
                _ => fields(&TARGET_PROPERTIES),
            },
        },
    })
}
