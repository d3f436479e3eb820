//! Putting options and loop variables into strings, where `{name}` stands.

use std::{fmt::Display, sync::Arc};

use framewright_source::{Node, Value as Toml};

use crate::expression::Value;

/// Braces around an unknown name are left alone: it may be a loop variable that comes later.
pub fn interpolate(node: &Node, lookup: &dyn Fn(&str) -> Option<Value>) -> Node {
    let value = match &node.value {
        Toml::String(text) if text.contains('{') => fill(text, lookup),
        Toml::Array(items) => {
            Toml::Array(Arc::new(items.iter().map(|item| interpolate(item, lookup)).collect()))
        }
        Toml::Table(table) => Toml::Table(Arc::new(
            table.iter().map(|(key, item)| (key.clone(), interpolate(item, lookup))).collect(),
        )),
        other => other.clone(),
    };
    Node { value, span: node.span.clone() }
}

fn fill(text: &str, lookup: &dyn Fn(&str) -> Option<Value>) -> Toml {
    // A string that is only a boolean can then stand for a key that takes no expression.
    if let Some(Value::Bool(value)) =
        text.strip_prefix('{').and_then(|text| lookup(text.strip_suffix('}')?))
    {
        return Toml::Bool(value);
    }
    Toml::String(substitute(text, lookup).into())
}

/// The names that stand between braces.
pub fn placeholders(text: &str) -> impl Iterator<Item = &str> {
    text.split('{').skip(1).filter_map(|piece| Some(piece.split_once('}')?.0))
}

/// `text` with each `{name}` replaced for which `lookup` has a value.
pub fn substitute<V: Display>(text: &str, lookup: impl Fn(&str) -> Option<V>) -> String {
    let mut pieces = text.split('{');
    let mut filled = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        match piece.split_once('}').and_then(|(name, rest)| Some((lookup(name)?, rest))) {
            Some((value, rest)) => filled += &format!("{value}{rest}"),
            None => filled += &format!("{{{piece}"),
        }
    }
    filled
}
