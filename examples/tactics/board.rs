//! The squares of a level, and the ways across them.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use framewright::{Renderer, Result};

/// X and Z, in metres.
pub type Square = [i32; 2];

/// Squares from the origin to the farthest edge of any level.
const EXTENT: i32 = 6;

pub fn square_at([x, _, z]: [f32; 3]) -> Square {
    [x.round() as i32, z.round() as i32]
}

pub fn middle([x, z]: Square) -> [f32; 3] {
    [x as f32, 0.0, z as f32]
}

pub fn are_neighbours(one: Square, other: Square) -> bool {
    one[0].abs_diff(other[0]) + one[1].abs_diff(other[1]) == 1
}

#[derive(Default)]
pub struct Board {
    open: BTreeSet<Square>,
}

impl Board {
    /// A square is open if the last frame shows bare, level ground there.
    pub fn survey(renderer: &Renderer) -> Result<Self> {
        let mut open = BTreeSet::new();
        for square in (-EXTENT..=EXTENT).flat_map(|x| (-EXTENT..=EXTENT).map(move |z| [x, z])) {
            let [x, _, z] = middle(square);
            let hit = renderer.cast_ray([x, 9.0, z], [0.0, -1.0, 0.0])?;
            open.extend(hit.filter(|hit| hit.position[1].abs() < 0.05).map(|_| square));
        }
        Ok(Self { open })
    }

    pub fn with(mut self, open: Option<Square>) -> Self {
        self.open.extend(open);
        self
    }

    /// The shortest way to each square that can be reached, without `start` itself.
    pub fn paths(&self, start: Square, taken: &[Square]) -> BTreeMap<Square, Vec<Square>> {
        let mut paths = BTreeMap::from([(start, Vec::new())]);
        let mut waiting = VecDeque::from([start]);
        while let Some(from @ [x, z]) = waiting.pop_front() {
            for to in [[x + 1, z], [x - 1, z], [x, z + 1], [x, z - 1]] {
                if self.open.contains(&to) && !taken.contains(&to) && !paths.contains_key(&to) {
                    paths.insert(to, [&paths[&from][..], &[to]].concat());
                    waiting.push_back(to);
                }
            }
        }
        paths
    }
}
