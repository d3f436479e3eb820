//! The shape of a bounding volume hierarchy, and its nodes around any boxes.
//!
//! A node is four quads: the low and the high corner of each of its two children. A low corner ends
//! in a link, whose top four bits count a leaf's primitives and are zero for another node.

use std::{collections::VecDeque, ops::Range};

use framewright_model::{Mesh, Topology};
use glam::Vec3A;
use obvhs::{
    aabb::Aabb,
    bvh2::{Bvh2, leaf_collapser::collapse},
    ploc::{PlocBuilder, PlocSearchDistance, SortPrecision},
};

use crate::geometry::resident::{Quad, quad};

/// The shader's stack has room for this many nodes at each of the two levels.
const MOST_LEVELS: u32 = 32;
const TRIANGLES_A_LEAF: u32 = 4;
/// What visiting a node costs, in tests of a triangle.
const NODE_COST: f32 = 1.5;
const COUNT_SHIFT: u32 = 28;
const QUADS_A_NODE: u32 = 4;
const QUADS_A_TRIANGLE: u32 = 3;

#[derive(Clone)]
enum Child {
    Node(u32),
    /// A range of the order.
    Leaf(Range<u32>),
}

#[derive(Clone, Default)]
pub struct Bvh {
    /// Level by level, from the root.
    nodes: Vec<[Child; 2]>,
    pub level_ends: Vec<u32>,
    /// The primitives, leaf by leaf.
    pub order: Vec<u32>,
}

fn corners(mesh: &Mesh, triangle: u32) -> [Vec3A; 3] {
    [0, 1, 2]
        .map(|corner| mesh.positions[mesh.indices[3 * triangle as usize + corner] as usize].into())
}

impl Bvh {
    pub fn of(mesh: &Mesh) -> Self {
        let count = if mesh.topology == Topology::Triangles { mesh.indices.len() / 3 } else { 0 };
        let boxes = (0..count as u32).map(|triangle| Aabb::from_points(&corners(mesh, triangle)));
        Self::around(&boxes.collect::<Vec<_>>(), TRIANGLES_A_LEAF)
    }

    pub fn around(boxes: &[Aabb], most_a_leaf: u32) -> Self {
        if boxes.is_empty() {
            return Self::default();
        }
        let indices = (0..boxes.len() as u32).collect();
        let mut builder = PlocBuilder::with_capacity(boxes.len());
        let mut built =
            builder.build(PlocSearchDistance::Medium, boxes, indices, SortPrecision::U64, 2);
        collapse(&mut built, most_a_leaf, NODE_COST);
        let (order, ranges) = in_leaf_order(&built);

        let mut all = Self { order, ..Self::default() };
        let mut waiting = VecDeque::from([(Some(0), ranges[0].clone(), 0)]);
        while let Some((node, range, level)) = waiting.pop_front() {
            // Where the tree would grow too deep, the rest is halved evenly.
            let has_room = level + range.len().ilog2() + 2 < MOST_LEVELS;
            let inner =
                node.map(|it: usize| built.nodes[it]).filter(|it| has_room && !it.is_leaf());
            let halves = match inner.map(|it| it.first_index as usize) {
                Some(first) => [first, first + 1].map(|it| (Some(it), ranges[it].clone())),
                // A lone primitive is in both halves.
                None => {
                    let middle = range.start + range.len() as u32 / 2;
                    [(None, range.start..middle.max(range.start + 1)), (None, middle..range.end)]
                }
            };
            let children = halves.map(|(node, range)| {
                if range.len() as u32 <= most_a_leaf
                    && node.is_none_or(|it| built.nodes[it].is_leaf())
                {
                    return Child::Leaf(range);
                }
                waiting.push_back((node, range, level + 1));
                Child::Node((all.nodes.len() + waiting.len()) as u32)
            });
            all.nodes.push(children);
            all.level_ends.truncate(level as usize);
            all.level_ends.push(all.nodes.len() as u32);
        }
        all
    }

    /// Its nodes, and the sum of their areas, which is about what a ray pays. `link` gives that of
    /// the leaf that starts at a place in the order.
    pub fn nodes(
        &self,
        box_of: impl Fn(u32) -> Aabb,
        link: impl Fn(u32) -> u32,
    ) -> (Vec<[Quad; 4]>, f32) {
        let mut nodes = vec![[Quad::default(); 4]; self.nodes.len()];
        let mut boxes = vec![Aabb::empty(); self.nodes.len()];
        for (index, children) in self.nodes.iter().enumerate().rev() {
            let [(left, left_link), (right, right_link)] =
                children.each_ref().map(|child| match child {
                    Child::Node(node) => (boxes[*node as usize], QUADS_A_NODE * node),
                    Child::Leaf(range) => {
                        let own = range.clone().map(|at| box_of(self.order[at as usize]));
                        let count = (range.len() as u32) << COUNT_SHIFT;
                        (
                            own.fold(Aabb::empty(), |all, one| all.union(&one)),
                            count | link(range.start),
                        )
                    }
                });
            boxes[index] = left.union(&right);
            nodes[index] = [
                quad(left.min, left_link),
                quad(left.max, 0),
                quad(right.min, right_link),
                quad(right.max, 0),
            ];
        }
        (nodes, boxes.iter().map(Aabb::half_area).sum())
    }

    /// Its nodes, and then the corners of each triangle, of which the first ends in its number.
    pub fn quads(&self, mesh: &Mesh) -> Vec<Quad> {
        let first = QUADS_A_NODE * self.nodes.len() as u32;
        let box_of = |triangle| Aabb::from_points(&corners(mesh, triangle));
        let mut quads = self.nodes(box_of, |at| first + QUADS_A_TRIANGLE * at).0.into_flattened();
        quads.extend(
            self.order.iter().flat_map(|&it| corners(mesh, it).map(|corner| quad(corner, it))),
        );
        quads
    }
}

/// The primitives from the leftmost leaf to the rightmost, and the range of them under each node.
fn in_leaf_order(built: &Bvh2) -> (Vec<u32>, Vec<Range<u32>>) {
    let (mut order, mut ranges) = (Vec::new(), vec![0..0; built.nodes.len()]);
    let mut stack = vec![(0, false)];
    while let Some((index, is_done)) = stack.pop() {
        let (node, so_far) = (&built.nodes[index], order.len() as u32);
        let first = node.first_index as usize;
        if is_done {
            ranges[index].end = so_far;
            continue;
        }
        ranges[index].start = so_far;
        stack.push((index, true));
        match node.is_leaf() {
            true => order.extend(&built.primitive_indices[first..][..node.prim_count as usize]),
            false => stack.extend([(first + 1, false), (first, false)]),
        }
    }
    (order, ranges)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_boxes_give_a_tree_that_the_shaders_stack_can_hold() {
        let cube = |size: f32| Aabb::new(Vec3A::ZERO, Vec3A::splat(size));
        let nested: Vec<_> = (0..300).map(|step| cube(1.1_f32.powi(step))).collect();
        for boxes in [nested, vec![cube(1.0); 5000], vec![cube(0.0); 3], vec![cube(1.0)]] {
            let tree = Bvh::around(&boxes, 1);
            assert!(tree.level_ends.len() <= MOST_LEVELS as usize);
            let leaves = tree.nodes.iter().flatten().filter_map(|child| match child {
                Child::Leaf(range) => Some(tree.order[range.start as usize]),
                Child::Node(_) => None,
            });
            assert_eq!(leaves.collect::<std::collections::BTreeSet<_>>().len(), boxes.len());
        }
    }
}
