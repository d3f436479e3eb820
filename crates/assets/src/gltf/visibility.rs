//! `KHR_node_visibility`: nodes whose meshes and lights are hidden, with all below them.

use gltf::{Document, Node};

use super::pointers::{Run, Runs};
use crate::model::{Nodes, Switch};

pub(super) fn is_visible(node: &Node<'_>) -> bool {
    node.extension_value("KHR_node_visibility").is_none_or(|it| it["visible"] != false)
}

pub(super) struct Visibility {
    /// By node: no clip can show it.
    pub is_always_hidden: Vec<bool>,
    /// By node: its own switch, or else that of its nearest ancestor with one.
    pub switch_of: Vec<Option<usize>>,
    pub switches: Vec<Switch>,
}

impl Visibility {
    pub fn new(document: &Document, nodes: &Nodes, runs: &Runs) -> Self {
        let mut is_always_hidden: Vec<_> = document.nodes().map(|it| !is_visible(&it)).collect();
        let (mut switch_of, mut switches) = (vec![None; nodes.parents.len()], Vec::new());
        for &node in &nodes.parents_first {
            let parent = nodes.parents[node];
            switch_of[node] = parent.and_then(|parent| switch_of[parent]);
            if let Some(&weight) = runs.get(&Run::Visibility(node)) {
                let above = switch_of[node].replace(switches.len());
                switches.push(Switch { weight, above });
                is_always_hidden[node] = false;
            }
            is_always_hidden[node] |= parent.is_some_and(|parent| is_always_hidden[parent]);
        }
        Self { is_always_hidden, switch_of, switches }
    }
}
