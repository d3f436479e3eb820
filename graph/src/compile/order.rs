//! Culling the passes that no output needs, and putting the rest in order.

use std::{cmp::Reverse, collections::BinaryHeap};

use framewright_source::{Diagnostic, Diagnostics};
use petgraph::{
    Direction,
    algo::kosaraju_scc,
    graph::{DiGraph, NodeIndex},
    visit::EdgeRef,
};

use super::{
    access::Access,
    bind::Bound,
    version::{Version, Versions},
};
use crate::Graph;

/// An edge runs from a writer to a pass that needs its result, by way of this access.
type Needs<'a> = DiGraph<(), &'a Access>;

/// The indices of the live passes. Where the data allows, they keep the file's order.
pub fn live_in_order(
    graph: &Graph,
    passes: &[Bound],
    versions: &Versions,
) -> Result<Vec<usize>, Diagnostics> {
    let needs = needs(passes, versions);
    refuse_cycles(graph, &needs)?;
    let live = live(passes, versions, &needs);

    let mut waits_for: Vec<usize> = needs
        .node_indices()
        .map(|pass| needs.edges_directed(pass, Direction::Incoming).count())
        .collect();
    let mut ready: BinaryHeap<_> =
        (0..passes.len()).filter(|pass| waits_for[*pass] == 0).map(Reverse).collect();
    let mut order = Vec::new();
    while let Some(Reverse(pass)) = ready.pop() {
        order.extend(live[pass].then_some(pass));
        for next in needs.neighbors(NodeIndex::new(pass)).map(NodeIndex::index) {
            waits_for[next] -= 1;
            ready.extend((waits_for[next] == 0).then_some(Reverse(next)));
        }
    }
    Ok(order)
}

fn writers(seen: &[Version]) -> Vec<usize> {
    let writer =
        |version: &Version| if let Version::WrittenBy(pass) = version { Some(*pass) } else { None };
    let mut writers: Vec<usize> = seen.iter().filter_map(writer).collect();
    writers.dedup();
    writers
}

fn needs<'a>(passes: &'a [Bound], versions: &Versions) -> Needs<'a> {
    let mut needs = Needs::with_capacity(passes.len(), passes.len());
    let nodes: Vec<NodeIndex> = passes.iter().map(|_| needs.add_node(())).collect();
    for (reader, pass) in passes.iter().enumerate() {
        for (access, seen) in pass.accesses.iter().zip(&versions.passes[reader]) {
            for writer in writers(seen) {
                needs.add_edge(nodes[writer], nodes[reader], access);
            }
        }
    }
    needs
}

fn live(passes: &[Bound], versions: &Versions, needs: &Needs<'_>) -> Vec<bool> {
    let mut live = vec![false; passes.len()];
    let mut wanted: Vec<usize> = versions.outputs.iter().flat_map(|seen| writers(seen)).collect();
    while let Some(pass) = wanted.pop() {
        if std::mem::replace(&mut live[pass], true) {
            continue;
        }
        wanted.extend(
            needs
                .neighbors_directed(NodeIndex::new(pass), Direction::Incoming)
                .map(NodeIndex::index),
        );
        for (access, seen) in passes[pass].accesses.iter().zip(&versions.passes[pass]) {
            if seen.contains(&Version::LastFrame) {
                wanted
                    .extend(versions.finals(access.resource).into_iter().map(|(_, writer)| writer));
            }
        }
    }
    live
}

fn refuse_cycles(graph: &Graph, needs: &Needs<'_>) -> Result<(), Diagnostics> {
    const MOST_SHOWN: usize = 8;
    let mut diagnostics = Diagnostics::default();
    let name = |pass: NodeIndex| format!("`{}`", graph.passes[pass.index()].name);
    for mut knot in kosaraju_scc(needs)
        .into_iter()
        .filter(|knot| knot.len() > 1 || needs.contains_edge(knot[0], knot[0]))
    {
        knot.sort();
        let names: Vec<String> = knot.iter().take(MOST_SHOWN).map(|pass| name(*pass)).collect();
        let mut error = Diagnostic::error(format!(
            "passes wait for their own results in a cycle: {}",
            names.join(", ")
        ));
        let inward = knot.iter().flat_map(|pass| needs.edges_directed(*pass, Direction::Incoming));
        for edge in
            inward.filter(|edge| knot.binary_search(&edge.source()).is_ok()).take(MOST_SHOWN)
        {
            error = error.label(
                &edge.weight().span,
                format!("{} needs this from {}", name(edge.target()), name(edge.source())),
            );
        }
        diagnostics.push(error.hint(
            "let one of them read last frame's version: { target = \"...\", previous = true }",
        ));
    }
    if diagnostics.has_errors() { Err(diagnostics) } else { Ok(()) }
}
