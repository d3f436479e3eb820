//! Laying a variant's keys over those of its base.

use std::sync::Arc;

use framewright_source::{Located, Node, Table, Value, decode};

use crate::syntax::Wire;

/// What a pass's `shortcuts` vouch for.
const WAYS_TO_DRAW: [&str; 7] = ["shader", "entry", "draw", "view", "cull", "depth", "stencil"];

/// Takes away each `replaceable` pass for whose name the variant has a whole pass of its own.
pub fn make_way(base: &mut Node, variant: &Node) {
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

pub fn merge<'a>(base: &mut Node, over: &'a Node, keys: &mut Vec<&'a str>) {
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
