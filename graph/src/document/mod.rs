//! Reading a pipeline file together with those that it extends.

mod merge;
mod placement;
mod review;

use std::path::{Path, PathBuf};

use framewright_source::{
    Diagnostic, Diagnostics, Files, Folder, Node, OneOrMany, check_version, decode, display_path,
    nearest,
};

use self::{
    merge::{make_way, merge},
    placement::place_passes,
    review::Notes,
};
use crate::syntax::Name;

const MOST_FILES: usize = 32;

/// A pipeline file with `extends` merged in and its passes in their final order.
#[derive(Clone, Debug)]
pub struct Document {
    pub(crate) root: Node,
    pub(crate) notes: Notes,
}

impl Document {
    pub fn load(files: &Files, path: &Path) -> Result<Self, Diagnostics> {
        let mut notes = Notes::default();
        load(files, path, &mut Vec::new(), &mut notes).map(|root| Self { root, notes })
    }

    /// Whether it has an output of its own, so that a `use` need wire nothing.
    pub(crate) fn is_whole(&self) -> bool {
        self.root.get("output").is_some() && self.root.get("outputs").is_none()
    }

    /// The names of a param's values, if it has any.
    pub(crate) fn choices_of(&self, param: &str) -> Vec<&str> {
        let listed =
            self.root.get("params").and_then(|all| all.get(param)?.get("choices")?.as_array());
        listed.into_iter().flatten().filter_map(Node::as_str).collect()
    }

    /// Whether it can only run inside another pipeline.
    pub fn is_sub_graph(&self) -> bool {
        self.root.get("output").is_none() && self.root.get("outputs").is_some()
    }
}

fn load(
    files: &Files,
    path: &Path,
    chain: &mut Vec<PathBuf>,
    notes: &mut Notes,
) -> Result<Node, Diagnostics> {
    let mut root = Node::parse(&files.text(path)?)?;
    check_version(&root)?;
    check_spelling_of_extends(&root)?;
    chain.push(path.to_owned());
    if let Some(extends) = root.as_table_mut().and_then(|table| table.shift_remove("extends")) {
        let mut merged = None;
        for name in decode::<OneOrMany<Name>>(&extends)?.iter() {
            let base = load_base(files, name, chain, notes)?;
            merge(merged.get_or_insert_with(|| base.clone()), &base, &mut Vec::new());
        }
        if let Some(mut merged) = merged {
            make_way(&mut merged, &root);
            notes.review(&merged, &root)?;
            merge(&mut merged, &root, &mut Vec::new());
            root = Node { value: merged.value, span: root.span };
        }
    }
    chain.pop();
    if let Some(passes) =
        root.as_table_mut().and_then(|table| table.get_mut("passes")?.as_table_mut())
    {
        place_passes(passes)?;
    }
    Ok(root)
}

fn load_base(
    files: &Files,
    name: &Name,
    chain: &mut Vec<PathBuf>,
    notes: &mut Notes,
) -> Result<Node, Diagnostics> {
    let path = files.resolve_nested(name, &name.span, Folder::Pipelines, chain)?;
    notes.bases += 1;
    if chain.contains(&path) || notes.bases >= MOST_FILES {
        let names: Vec<String> = chain.iter().chain([&path]).map(|it| display_path(it)).collect();
        let message =
            format!("`extends` must end within {MOST_FILES} files, and never come back to one");
        let error = Diagnostic::error(message).at(&name.span);
        return Err(error.hint(format!("the chain is {}", names.join(" -> "))).into());
    }
    load(files, &path, chain, notes)
}

/// Without its base, a variant would be refused for all that it meant to inherit.
fn check_spelling_of_extends(root: &Node) -> Result<(), Diagnostic> {
    let mut keys = root.as_table().into_iter().flat_map(|table| table.keys());
    let slip = keys.find(|key| nearest(key, &["extends"]).is_some_and(|right| right != key.value));
    slip.map_or(Ok(()), |key| {
        let error = Diagnostic::error(format!("unknown key `{key}`")).at(&key.span);
        Err(error.suggest(key, ["extends"]))
    })
}
