//! Breaking the cycles among boxes that cover one another.

use std::{collections::HashMap, ops::Range};

use petgraph::{algo::kosaraju_scc, graph::DiGraph, unionfind::UnionFind};

/// A box, and one that it covers.
pub(super) type Edge = (u32, u32);

/// The edges that are left by taking the one with the least overlap out of each strongly connected
/// group, again and again, until there are no groups.
pub(super) fn without_cycles(
    count: usize,
    edges: Vec<Edge>,
    overlap: impl Fn(Edge) -> f32,
) -> Vec<Edge> {
    let group = strong_components(count, edges.iter().copied());
    let (cyclic, mut kept): (Vec<_>, Vec<_>) =
        edges.into_iter().partition(|&(a, b)| group[a as usize] == group[b as usize]);
    let mut cyclic: Vec<_> = cyclic.into_iter().map(|edge| (overlap(edge), edge)).collect();
    cyclic.sort_unstable_by(|a, b| b.0.total_cmp(&a.0).then(a.1.cmp(&b.1)));
    let edges: Vec<Edge> = cyclic.into_iter().map(|(_, edge)| edge).collect();
    let mut search = Search { edges: &edges, joined: UnionFind::new(count), kept: &mut kept };
    search.settle(0..edges.len(), (0..edges.len()).collect());
    kept
}

/// A number for each node, which is the same for those that are strongly connected.
pub(super) fn strong_components(count: usize, edges: impl Iterator<Item = Edge>) -> Vec<usize> {
    let mut graph = DiGraph::<(), ()>::new();
    (0..count).for_each(|_| _ = graph.add_node(()));
    graph.extend_with_edges(edges);
    let mut group = vec![0; count];
    // Unlike petgraph's Tarjan, this does not recurse, so a long chain cannot exhaust the stack.
    for (number, nodes) in kosaraju_scc(&graph).into_iter().enumerate() {
        nodes.into_iter().for_each(|node| group[node.index()] = number);
    }
    group
}

/// Adding the edges from the largest overlap down, one is taken out just when it closes a cycle
/// with those before it. Bisecting for the step that joins each edge's ends finds all of them in
/// O(E log E), where searching the graph again after each removal would take O(E²).
struct Search<'a> {
    edges: &'a [Edge],
    joined: UnionFind<u32>,
    kept: &'a mut Vec<Edge>,
}

impl Search<'_> {
    /// Each of `open` is first on a cycle at one of `steps`.
    fn settle(&mut self, steps: Range<usize>, open: Vec<usize>) {
        if steps.len() == 1 || open.is_empty() {
            for index in open {
                let edge = self.edges[index];
                self.joined.union(edge.0, edge.1);
                self.kept.extend((index != steps.start).then_some(edge));
            }
            return;
        }
        let middle = steps.start + steps.len() / 2;
        let (present, mut later): (Vec<_>, Vec<_>) = open.into_iter().partition(|&it| it < middle);
        let mut numbers = HashMap::new();
        let mut number = |node: u32| {
            let next = numbers.len() as u32;
            *numbers.entry(self.joined.find_mut(node)).or_insert(next)
        };
        let ends = present.iter().map(|&index| self.edges[index]);
        let ends: Vec<Edge> = ends.map(|(a, b)| (number(a), number(b))).collect();
        let group = strong_components(numbers.len(), ends.iter().copied());
        let mut sooner = Vec::new();
        for (index, (a, b)) in present.into_iter().zip(ends) {
            let is_joined = group[a as usize] == group[b as usize];
            if is_joined { &mut sooner } else { &mut later }.push(index);
        }
        self.settle(steps.start..middle, sooner);
        self.settle(middle..steps.end, later);
    }
}
