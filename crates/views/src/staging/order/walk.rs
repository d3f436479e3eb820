//! Listing boxes so that each comes after all that it covers.

use super::cycles::Edge;

/// For each box, those that it covers.
#[derive(Clone, Default)]
pub(super) struct Covered {
    starts: Vec<u32>,
    boxes: Vec<u32>,
}

impl Covered {
    pub fn new(count: usize, mut edges: Vec<Edge>) -> Self {
        edges.sort_unstable();
        let mut starts = vec![0; count + 1];
        edges.iter().for_each(|&(front, _)| starts[front as usize + 1] += 1);
        (0..count).for_each(|index| starts[index + 1] += starts[index]);
        Self { starts, boxes: edges.into_iter().map(|(_, back)| back).collect() }
    }

    #[inline]
    pub fn by(&self, front: u32) -> &[u32] {
        match self.starts.get(front as usize..front as usize + 2) {
            Some(&[start, end]) => &self.boxes[start as usize..end as usize],
            _ => &[],
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Visit {
    Waiting,
    Open,
    Listed,
}

/// Takes the boxes in the order of `preferred`, but lists what one covers before it. `firm` has no
/// cycles and is always honoured; a cycle loses its edge of `loose` with the least overlap.
pub(super) fn back_to_front(
    preferred: &[u32],
    [firm, loose]: [&Covered; 2],
    overlap: impl Fn(Edge) -> f32,
) -> Vec<u32> {
    let mut visits = vec![Visit::Waiting; preferred.len()];
    // How many of each box's edges are dealt with, the firm ones first.
    let mut done = vec![0; preferred.len()];
    let (mut listed, mut path) = (Vec::with_capacity(preferred.len()), Vec::new());
    for &start in preferred {
        path.extend((visits[start as usize] == Visit::Waiting).then_some(start));
        while let Some(&front) = path.last() {
            visits[front as usize] = Visit::Open;
            let (firm_edges, loose_edges) = (firm.by(front), loose.by(front));
            let at = &mut done[front as usize];
            let edge =
                |at: usize| firm_edges.get(at).or_else(|| loose_edges.get(at - firm_edges.len()));
            while edge(*at).is_some_and(|&back| visits[back as usize] == Visit::Listed) {
                *at += 1;
            }
            match edge(*at).map(|&back| (back, visits[back as usize])) {
                None => {
                    visits[front as usize] = Visit::Listed;
                    listed.extend(path.pop());
                }
                Some((back, Visit::Waiting)) => path.push(back),
                Some((back, _)) => {
                    let first = path.iter().rposition(|&open| open == back).unwrap_or(0);
                    let is_loose = |&at: &usize| done[path[at] as usize] >= firm.by(path[at]).len();
                    let area =
                        |at: usize| (overlap((path[at], *path.get(at + 1).unwrap_or(&back))), at);
                    let areas = (first..path.len()).filter(is_loose).map(area);
                    let least =
                        areas.min_by(|a, b| a.0.total_cmp(&b.0)).map_or(first, |(_, at)| at);
                    done[path[least] as usize] += 1;
                    path.drain(least + 1..).for_each(|open| visits[open as usize] = Visit::Waiting);
                }
            }
        }
    }
    listed
}
