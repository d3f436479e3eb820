//! The top-level `[params]` table, which sets the pipeline's params.

use framewright_source::{Diagnostics, Node, decode};
use framewright_world::Params;
use indexmap::IndexMap;

use super::{
    Loader,
    keys::{Form, keyframes},
    syntax::ParamValue,
    syntax::{CurveTable, TrackTable},
};
use crate::motion::{Signal, Track, Tracks};

impl Loader<'_> {
    pub(super) fn pipeline_params(&mut self, table: &IndexMap<String, Node>) -> (Params, Tracks) {
        let mut entries = Vec::new();
        table.iter().for_each(|(name, node)| flatten(name.clone(), node, &mut entries));
        let (mut params, mut tracks) = (Params::default(), Vec::new());
        for (name, node) in entries {
            if let Some(name) = name.strip_prefix("curves.") {
                let signal = self.diagnostics.ok(self.free_curve(name, node));
                tracks.extend(signal.map(|signal| Track { name: name.to_owned(), signal }));
            } else if node.as_table().is_some() || name.starts_with("keys.") {
                let name = name.strip_prefix("keys.").unwrap_or(&name);
                let signal = self.diagnostics.ok(free_keyframes(name, node));
                tracks.extend(signal.map(|signal| Track { name: name.to_owned(), signal }));
            } else if let Some(ParamValue(value)) = self.diagnostics.ok(decode(node)) {
                params.set(&name, &value);
            }
        }
        (params, tracks.into_iter().collect())
    }

    fn free_curve(&self, name: &str, node: &Node) -> Result<Signal, Diagnostics> {
        let table: CurveTable = decode(node)?;
        Ok(self.drivers.curve(name, &table, Form::like(table.first_value()))?)
    }
}

/// Joins the names of nested tables with dots, down to values and keyframes.
fn flatten<'a>(name: String, node: &'a Node, entries: &mut Vec<(String, &'a Node)>) {
    match node.as_table().filter(|_| node.get("times").or(node.get("values")).is_none()) {
        Some(table) => {
            table.iter().for_each(|(key, it)| flatten(format!("{name}.{key}"), it, entries))
        }
        None => entries.push((name, node)),
    }
}

/// Its first value sets the form of the rest.
fn free_keyframes(name: &str, node: &Node) -> Result<Signal, Diagnostics> {
    let table: TrackTable = decode(node)?;
    let first = table.values.first().map_or(&[][..], |value| &value.0);
    Ok(keyframes(name, &table, Form::like(first))?)
}
