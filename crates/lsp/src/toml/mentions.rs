//! The symbols that the words of a pipeline or a scene mention.

use std::path::{Path, PathBuf};

use framewright_source::Folder;

use super::{
    expression::{self, Role},
    sense::Sense,
    words::Word,
};
use crate::{
    project::Project,
    source::Source,
    symbol::{Kind, Mention, Shorthand, Symbol},
};

/// A pass, as one file and those around it define it.
#[derive(Clone, Copy)]
pub struct Pass<'a> {
    pub project: &'a Project<'a>,
    pub file: &'a Path,
    pub name: &'a str,
}

impl<'a> Pass<'a> {
    pub fn around(project: &'a Project<'a>, file: &'a Path, word: &'a Word) -> Option<Self> {
        let [table, name, ..] = &word.keys[..] else { return None };
        (table == "passes").then_some(Self { project, file, name })
    }

    fn files_at(&self, key: &str, folder: Folder) -> Vec<PathBuf> {
        let found = self.project.family(self.file).iter().rev().find_map(|source| {
            let word = source
                .words()
                .find(|(it, _)| !it.is_key && it.keys == ["passes", self.name, key])?
                .0;
            Some(self.project.find_files(word, source.path(), folder))
        });
        found.unwrap_or_default()
    }

    /// Several, if an option picks the file.
    pub fn shaders(&self) -> Vec<PathBuf> {
        self.files_at("shader", Folder::Shaders)
    }

    pub fn sub_graph(&self) -> Option<PathBuf> {
        self.files_at("use", Folder::Pipelines).into_iter().next()
    }

    /// What its `read` and `write` may name: its shader's variables, or its sub-graph's resources.
    pub fn variables(&self, key: &str) -> Vec<Symbol> {
        let Some(inner) = self.sub_graph() else {
            return self
                .shaders()
                .iter()
                .flat_map(|it| self.project.shader_resources(it, key == "write"))
                .collect();
        };
        let list = if key == "read" { "inputs" } else { "outputs" };
        let family = self.project.family(&inner);
        let listed =
            family.iter().flat_map(|it| it.words()).filter(|(word, _)| word.keys == [list]);
        listed
            .filter_map(|(word, _)| self.project.own(&inner, &Kind::Resource, &word.text))
            .collect()
    }

    /// What its `params` and `set` may name.
    pub fn settings(&self) -> Vec<Symbol> {
        match self.sub_graph() {
            Some(inner) => [Kind::Option, Kind::Param]
                .iter()
                .flat_map(|it| self.project.declared(&inner, it))
                .collect(),
            None => self.shaders().iter().flat_map(|it| self.project.shader_params(it)).collect(),
        }
    }

    pub fn sets(&self, param: &str) -> bool {
        let is_set =
            |word: &Word| word.text == param && word.keys == ["passes", self.name, "params"];
        self.project
            .family(self.file)
            .iter()
            .any(|source| source.words().any(|(word, _)| is_set(word)))
    }
}

pub fn of_word(project: &Project<'_>, source: &Source, word: &Word, sense: &Sense) -> Vec<Mention> {
    let (file, name) = (source.path(), &word.text[..]);
    let pass = Pass::around(project, file, word);
    let named =
        |all: Option<Vec<Symbol>>| all.into_iter().flatten().filter(|it| it.name == name).collect();
    let variables = || named(pass.map(|pass| pass.variables(&word.keys[2])));
    let symbols: Vec<Symbol> = match sense {
        Sense::Declares(kind) => project.own(file, kind, name).into_iter().collect(),
        Sense::Names(kind) => {
            project.look_up(file, std::slice::from_ref(kind), name).into_iter().collect()
        }
        Sense::File(folder) => {
            project.find_files(word, file, *folder).into_iter().map(Symbol::file).collect()
        }
        Sense::Variable | Sense::Shorthand => variables(),
        Sense::Setting => named(pass.map(|pass| pass.settings())),
        Sense::Entry => pass
            .iter()
            .flat_map(Pass::shaders)
            .map(|it| Symbol::new(Kind::Item, it, name))
            .collect(),
        Sense::Column(table) => named(Some(project.members_of(&project.all_sources(), table))),
        Sense::Def => vec![Symbol::def(name)],
        Sense::Expression(_) | Sense::Text => Vec::new(),
    };
    let declares = matches!(sense, Sense::Declares(_) | Sense::Def);
    let whole =
        symbols.into_iter().map(|it| Mention { declares, ..Mention::of(it, word.range.clone()) });
    let mut found = if word.is_key { Vec::new() } else { within(project, file, word, sense) };
    let (resources, is_shorthand) = (found.len(), *sense == Sense::Shorthand && whole.len() > 0);
    found.extend(whole);
    for (index, mention) in found.iter_mut().enumerate().filter(|_| is_shorthand) {
        let value =
            word.table.clone().filter(|_| word.keys.len() > 3).unwrap_or(word.whole.clone());
        mention.shorthand = Some(Shorthand { value, is_variable: index >= resources });
    }
    found
}

/// The names inside a string.
fn within(project: &Project<'_>, file: &Path, word: &Word, sense: &Sense) -> Vec<Mention> {
    let is_expression = matches!(sense, Sense::Expression(_) | Sense::Shorthand);
    let mut owner = "";
    let mention = |(range, role): (std::ops::Range<usize>, Role)| {
        let name = &word.text[range.clone()];
        let symbol = match role {
            Role::Inserted => project.look_up(file, &[Kind::Option], name),
            _ if !is_expression => None,
            Role::Plain if name == word.text || word.text[range.end..].starts_with('@') => {
                project.look_up(file, sense.kinds(), name)
            }
            Role::Plain => project.look_up(file, &[Kind::Option], name),
            Role::Quoted if !sense.kinds().contains(&Kind::Resource) => None,
            Role::Quoted | Role::Measured => project.look_up(file, &[Kind::Resource], name),
            Role::Pass => {
                owner = name;
                let is_built_in =
                    matches!(name, "scene" | "device") && !word.text[..range.start].ends_with('@');
                project.look_up(file, &[Kind::Pass], name).filter(|_| !is_built_in)
            }
            Role::Inner => project.own(
                &Pass { project, file, name: owner }.sub_graph()?,
                &Kind::Resource,
                name,
            ),
        };
        Some(Mention::of(symbol?, word.range.start + range.start..word.range.start + range.end))
    };
    expression::names(&word.text).into_iter().filter_map(mention).collect()
}
