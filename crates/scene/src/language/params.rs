//! The top-level `[params]` table, which sets the pipeline's params.

use framewright_source::{Diagnostics, Node, decode};
use indexmap::IndexMap;

use super::{
    Loader,
    keys::{Form, track},
    syntax::TrackTable,
    values::ParamValue,
};
use crate::{
    description::Params,
    motion::{Keys, Track},
};

impl Loader<'_> {
    pub(super) fn pipeline_params(&mut self, table: &IndexMap<String, Node>) -> (Params, Keys) {
        let mut entries = Vec::new();
        table.iter().for_each(|(name, node)| flatten(name.clone(), node, &mut entries));
        let (mut params, mut tracks) = (Params::default(), Vec::new());
        for (name, node) in entries {
            if node.as_table().is_some() || name.starts_with("keys.") {
                let name = name.strip_prefix("keys.").unwrap_or(&name);
                tracks.extend(self.diagnostics.ok(free_track(name, node)));
            } else if let Some(ParamValue(value)) = self.diagnostics.ok(decode(node)) {
                params.set(&name, &value);
            }
        }
        (params, tracks.into_iter().collect())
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
fn free_track(name: &str, node: &Node) -> Result<Track, Diagnostics> {
    let table: TrackTable = decode(node)?;
    let first = table.values.first().map_or(&[][..], |value| &value.0);
    Ok(track(name, &table, Form::like(first))?)
}
