//! Reading a pipeline file together with those that it extends.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use framewright_source::{
    Diagnostic, Diagnostics, Files, Folder, Located, Node, OneOrMany, Table, Value, check_version,
    decode, display_path, nearest,
};

use crate::{
    syntax::{Name, Wire},
    variant::Notes,
};

const MOST_FILES: usize = 32;
/// What a pass's `shortcuts` vouch for.
const WAYS_TO_DRAW: [&str; 7] = ["shader", "entry", "draw", "view", "cull", "depth", "stencil"];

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

/// Takes away each `replaceable` pass for whose name the variant has a whole pass of its own.
fn make_way(base: &mut Node, variant: &Node) {
    let is_whole = |pass: &Node| {
        let has = |keys: [&str; 2]| keys.iter().any(|key| pass.get(key).is_some());
        has(["shader", "use"]) && has(["write", "depth"])
    };
    let passes = base.as_table_mut().and_then(|table| table.get_mut("passes")?.as_table_mut());
    let Some((passes, own)) = passes.zip(variant.get("passes")) else { return };
    passes.retain(|name, pass| {
        let is_replaceable = pass.get("replaceable").is_some_and(|it| decode(it).unwrap_or(false));
        !(is_replaceable && own.get(name).is_some_and(is_whole))
    });
}

fn merge<'a>(base: &mut Node, over: &'a Node, keys: &mut Vec<&'a str>) {
    let is_reference = |node: &Node| node.get("target").is_some();
    let wrapped = |key: &str, node: &Node| {
        let table = Table::from([(Located::new(key.to_owned(), node.span.clone()), node.clone())]);
        Node { value: Value::Table(Arc::new(table)), span: node.span.clone() }
    };
    let replaces_whole = match keys[..] {
        ["options" | "params", _] => {
            match (base.as_table().is_some(), over.as_table().is_some()) {
                (true, false) => return set_default(base, wrapped("default", over)),
                (false, true) => *base = wrapped("default", base),
                _ => {}
            }
            false
        }
        ["passes", _] => {
            let draws_otherwise = WAYS_TO_DRAW.iter().any(|key| over.get(key).is_some());
            if let Some(pass) = base.as_table_mut().filter(|_| draws_otherwise) {
                pass.shift_remove("shortcuts");
            }
            false
        }
        ["passes", _, "depth"] => {
            // A table without a target adjusts the attachment that is there.
            if base.as_str().is_some() && over.as_table().is_some() {
                *base = wrapped("target", base);
            }
            is_reference(over)
        }
        ["passes", _, "read" | "write"] if Wire::names_variables(over) => {
            if let Some(table) = by_variable(base) {
                base.value = Value::Table(Arc::new(table));
            }
            is_reference(base)
        }
        ["passes", _, _, ..] => is_reference(base) || is_reference(over),
        _ => false,
    };
    let (Some(table), Some(overrides), false) =
        (base.as_table_mut(), over.as_table(), replaces_whole)
    else {
        return *base = over.clone();
    };
    for (key, value) in overrides {
        if let Some(inherited) = table.get_mut(key) {
            keys.push(key);
            merge(inherited, value, keys);
            keys.pop();
        } else {
            table.insert(key.clone(), value.clone());
        }
    }
}

/// A list that has renames among its names stands for a table, and merges as one.
fn by_variable(list: &Node) -> Option<Table> {
    let wires = list.as_array().filter(|wires| wires.iter().any(Wire::names_variables))?;
    let mut table = Table::new();
    for wire in wires {
        match wire.get("target").unwrap_or(wire).as_str() {
            Some(name) => {
                let variable = Wire::variable_of(name).to_owned();
                table.insert(Located::new(variable, wire.span.clone()), wire.clone());
            }
            None => table.extend(wire.as_table()?.clone()),
        }
    }
    Some(table)
}

fn set_default(declaration: &mut Node, default: Node) {
    if let (Some(table), Some(default)) = (declaration.as_table_mut(), default.as_table()) {
        table.extend(default.clone());
    }
}

struct Placement {
    pass: String,
    anchor: Located<String>,
    after: bool,
}

/// Moves the passes that say `before` or `after`, and takes those keys away.
fn place_passes(passes: &mut Table) -> Result<(), Diagnostics> {
    let mut waiting = take_placements(passes)?;
    let mut placed: Vec<Placement> = Vec::new();
    while !waiting.is_empty() {
        let is_settled = |name: &str| waiting.iter().all(|other| other.pass != name);
        let Some(next) = waiting.iter().position(|placement| is_settled(&placement.anchor)) else {
            let error = Diagnostic::error("`before` and `after` go round in a circle");
            return Err(waiting
                .iter()
                .fold(error, |error, placement| error.at(&placement.anchor.span))
                .into());
        };
        let placement = waiting.remove(next);
        // Passes that follow the same one keep the order in which they are written.
        let sibling = placed.iter().rfind(|earlier| {
            earlier.after && placement.after && earlier.anchor == placement.anchor
        });
        let anchor = sibling.map_or(placement.anchor.as_str(), |sibling| &sibling.pass);
        let (Some(from), Some(to)) =
            (passes.get_index_of(placement.pass.as_str()), passes.get_index_of(anchor))
        else {
            let error = Diagnostic::error(format!("there is no pass `{anchor}`"))
                .at(&placement.anchor.span);
            return Err(error.suggest(anchor, passes.keys()).into());
        };
        passes.move_index(from, to + usize::from(placement.after) - usize::from(from < to));
        placed.push(placement);
    }
    Ok(())
}

fn take_placements(passes: &mut Table) -> Result<Vec<Placement>, Diagnostics> {
    let mut placements = Vec::new();
    for (name, pass) in passes {
        let Some(keys) = pass.as_table_mut() else { continue };
        let (anchor, after) = match (keys.shift_remove("before"), keys.shift_remove("after")) {
            (Some(before), Some(after)) => {
                return Err(Diagnostic::error("a pass takes `before` or `after`, not both")
                    .at(&before.span)
                    .at(&after.span)
                    .into());
            }
            (Some(before), None) => (before, false),
            (None, Some(after)) => (after, true),
            (None, None) => continue,
        };
        placements.push(Placement { pass: name.value.clone(), anchor: decode(&anchor)?, after });
    }
    Ok(placements)
}
