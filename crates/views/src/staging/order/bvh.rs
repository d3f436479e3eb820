//! Finding the outlines that overlap one, without trying them all.

use super::outline::Outline;

const LEAF: usize = 8;

/// Each node halves its parent's range of `items`; node i has the children 2i + 1 and 2i + 2.
#[derive(Clone, Default)]
pub(super) struct Bvh {
    items: Vec<(Outline, u32)>,
    nodes: Vec<Option<Outline>>,
}

impl Bvh {
    pub fn new(outlines: impl Iterator<Item = Outline>) -> Self {
        let mut items: Vec<_> = outlines.zip(0..).collect();
        let mut nodes = vec![None; 2 * items.len().div_ceil(LEAF).next_power_of_two()];
        split(&mut items, 0, &mut nodes);
        Self { items, nodes }
    }

    /// Gives the index of each.
    pub fn overlapping(&self, outline: &Outline, found: &mut impl FnMut(u32)) {
        self.search(&self.items, 0, outline, found);
    }

    fn search(
        &self,
        items: &[(Outline, u32)],
        node: usize,
        outline: &Outline,
        found: &mut impl FnMut(u32),
    ) {
        if !self.nodes.get(node).is_some_and(|all| all.is_some_and(|all| all.overlaps(outline))) {
            return;
        }
        if items.len() <= LEAF {
            return items
                .iter()
                .filter(|(own, _)| own.overlaps(outline))
                .for_each(|it| found(it.1));
        }
        let (first, second) = items.split_at(items.len() / 2);
        self.search(first, 2 * node + 1, outline, found);
        self.search(second, 2 * node + 2, outline, found);
    }
}

fn split(items: &mut [(Outline, u32)], node: usize, nodes: &mut [Option<Outline>]) {
    nodes[node] = items.iter().map(|(outline, _)| *outline).reduce(Outline::union);
    let Some(all) = nodes[node].filter(|_| items.len() > LEAF) else { return };
    let (axis, half) = ((all.high - all.low).max_position(), items.len() / 2);
    let middle = |(outline, _): &(Outline, u32)| outline.low[axis] + outline.high[axis];
    items.select_nth_unstable_by(half, |a, b| middle(a).total_cmp(&middle(b)));
    let (first, second) = items.split_at_mut(half);
    split(first, 2 * node + 1, nodes);
    split(second, 2 * node + 2, nodes);
}
