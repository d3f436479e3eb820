//! What a word of a pipeline or a scene means where it stands.

use framewright_source::Folder;

use super::{schema::Forms, words::Word};
use crate::symbol::Kind;

/// The keys of a part or a version of a resource.
const REFERENCE_KEYS: [&str; 4] = ["target", "mip", "layer", "previous"];
const RESOURCE: &[Kind] = &[Kind::Resource, Kind::Option];

#[derive(Clone, Debug, PartialEq)]
pub enum Sense {
    Declares(Kind),
    /// One name.
    Names(Kind),
    /// A lone name in it is of the first of these kinds that has it.
    Expression(&'static [Kind]),
    /// The name of a resource, which is that of its variable too.
    Shorthand,
    File(Folder),
    /// These belong to the pass's shader, or to the sub-graph that it uses.
    Variable,
    Setting,
    Entry,
    Def,
    /// A member, in any shader, of this table of the scene.
    Column(&'static str),
    /// Only an option between braces means anything in it.
    Text,
}

impl Sense {
    pub fn of(word: &Word, language: Folder) -> Self {
        match (language, word.is_key) {
            (Folder::Scenes, true) => key_of_scene(&word.path()),
            (Folder::Scenes, false) => value_of_scene(&word.path(), &word.text),
            (_, true) => key_of_pipeline(&word.path(), &word.text),
            (_, false) => value_of_pipeline(word),
        }
    }

    pub fn kinds(&self) -> &[Kind] {
        match self {
            Self::Names(kind) => std::slice::from_ref(kind),
            Self::Expression(kinds) => kinds,
            Self::Shorthand => RESOURCE,
            _ => &[],
        }
    }
}

fn key_of_pipeline(keys: &[&str], key: &str) -> Sense {
    match keys {
        ["targets" | "buffers" | "images" | "views" | "samplers"] => {
            Sense::Declares(Kind::Resource)
        }
        ["options" | "let"] | ["passes", _, "repeat"] => Sense::Declares(Kind::Option),
        ["params"] => Sense::Declares(Kind::Param),
        ["passes"] => Sense::Declares(Kind::Pass),
        ["passes", _, "read" | "write"] if !REFERENCE_KEYS.contains(&key) => Sense::Variable,
        ["passes", _, "params" | "set"] => Sense::Setting,
        ["passes", _, "defines"] => Sense::Def,
        ["defaults", table] => column_of(table),
        _ => Sense::Text,
    }
}

fn column_of(table: &str) -> Sense {
    let tables = ["objects", "materials", "lights", "environment"];
    tables.into_iter().find(|it| *it == table).map_or(Sense::Text, Sense::Column)
}

fn value_of_pipeline(word: &Word) -> Sense {
    match word.path()[..] {
        ["extends"] | ["passes", _, "use"] | ["images", _] | ["images" | "buffers", _, "file"] => {
            Sense::File(Folder::Pipelines)
        }
        ["scene"] => Sense::File(Folder::Scenes),
        ["passes", _, "shader"] => Sense::File(Folder::Shaders),
        ["inputs" | "outputs"] => Sense::Declares(Kind::Resource),
        ["passes", _, "before" | "after"] => Sense::Names(Kind::Pass),
        ["passes", _, "entry"] => Sense::Entry,
        ["passes", _, "read" | "write"] | ["passes", _, "read" | "write", "target"] => {
            Sense::Shorthand
        }
        ["passes", _, "params", _] => Sense::Expression(&[Kind::Param, Kind::Option]),
        ["passes", _, "set", _] => Sense::Expression(&[Kind::Option, Kind::Param]),
        ["passes", _, "read" | "write", key] if !REFERENCE_KEYS.contains(&key) => {
            Sense::Expression(RESOURCE)
        }
        ["output"]
        | ["passes", _, "depth" | "resolve" | "view"]
        | ["passes" | "targets" | "views", _, "size"]
        | ["passes", _, .., "target" | "over" | "indirect" | "chosen_objects" | "chosen_parts"] => {
            Sense::Expression(RESOURCE)
        }
        ["let", _] => Sense::Expression(&[Kind::Option, Kind::Resource]),
        ["options" | "params", ..] => Sense::Text,
        ["targets", _, "format"] => Sense::Expression(&[Kind::Option]),
        _ if Forms::at(Folder::Pipelines, &word.keys).takes_expression() => {
            Sense::Expression(&[Kind::Option, Kind::Param])
        }
        _ => Sense::Text,
    }
}

fn key_of_scene(keys: &[&str]) -> Sense {
    match keys {
        ["materials"] => Sense::Declares(Kind::Material),
        ["sheets"] => Sense::Declares(Kind::Sheet),
        ["prefabs"] => Sense::Declares(Kind::Prefab),
        ["cameras"] => Sense::Declares(Kind::Camera),
        ["params"] => Sense::Names(Kind::Param),
        [.., "materials", _, "params"] => Sense::Column("materials"),
        [.., table, "params"] => column_of(table),
        _ => Sense::Text,
    }
}

fn value_of_scene(keys: &[&str], text: &str) -> Sense {
    match keys {
        [.., "params", _] | [.., "legend" | "tags", _] => Sense::Text,
        [.., "shader"] => Sense::File(Folder::Shaders),
        [.., "sprite" | "sheet"] if !text.contains('.') => Sense::Names(Kind::Sheet),
        ["include"]
        | ["sheets", _, "normal" | "emissive"]
        | [.., "textures", _]
        | [.., "model" | "file" | "map" | "sprite" | "sheet"] => Sense::File(Folder::Scenes),
        ["camera"] => Sense::Names(Kind::Camera),
        [.., "objects", "name"] => Sense::Declares(Kind::Object),
        [.., "parent"] => Sense::Names(Kind::Object),
        [.., "material"] => Sense::Names(Kind::Material),
        [.., "prefab"] => Sense::Names(Kind::Prefab),
        _ => Sense::Text,
    }
}
