//! Where the copies of a grid or a scatter stand.

use framewright_source::{Diagnostic, Span};
use glam::Vec3;

use super::syntax::{GridTable, ObjectTable, ScatterTable};
use crate::description::Variation;

#[derive(Clone, Copy)]
pub(super) enum Copies<'a> {
    Grid(&'a GridTable),
    Scatter(&'a ScatterTable),
}

impl<'a> Copies<'a> {
    pub fn of(table: &'a ObjectTable) -> Result<Option<(Self, &'a Span)>, Diagnostic> {
        let (copies, span) = match (&table.grid, &table.scatter) {
            (None, None) => return Ok(None),
            (Some(grid), None) => (Self::Grid(grid), &grid.span),
            (None, Some(scatter)) => (Self::Scatter(scatter), &scatter.span),
            (Some(grid), Some(_)) => {
                let error = Diagnostic::error("an object has a `grid` or a `scatter`, not both");
                return Err(error.at(&grid.span).hint("put one of them in a prefab"));
            }
        };
        if copies.count() == 0 {
            let error = Diagnostic::error("a `count` must be at least 1").at(span);
            return Err(error.hint("a flat grid has a count such as `[4, 1, 4]`"));
        }
        Ok(Some((copies, span)))
    }

    pub fn count(self) -> u64 {
        match self {
            Self::Grid(grid) => grid.count.map(u64::from).into_iter().fold(1, u64::saturating_mul),
            Self::Scatter(scatter) => scatter.count.into(),
        }
    }

    /// A scatter's copy does not depend on how many others there are.
    pub fn variation(self, index: u64) -> Variation {
        match self {
            Self::Grid(GridTable { count, spacing }) => {
                let [across, up, _] = count.map(u64::from);
                let cell = [index % across, index / across % up, index / (across * up)];
                let middle = (Vec3::from(count.map(|count| count as f32)) - 1.0) / 2.0;
                let spacing = spacing.map_or(Vec3::ONE, |spacing| spacing.0.into());
                let shift = (Vec3::from(cell.map(|at| at as f32)) - middle) * spacing;
                Variation { shift, turn: 0.0, size: 1.0 }
            }
            Self::Scatter(ScatterTable { size, seed, turn, scale, .. }) => {
                let own = mix((*seed).into(), index);
                let [x, y, z, turned, scaled] =
                    [0, 1, 2, 3, 4].map(|draw| fraction(mix(own, draw)));
                let [least, greatest] = scale.unwrap_or([1.0; 2]);
                Variation {
                    shift: (Vec3::new(x, y, z) - 0.5) * Vec3::from(*size),
                    turn: ((turned - 0.5) * turn).to_radians(),
                    size: least + (greatest - least) * scaled,
                }
            }
        }
    }
}

/// The nth number of a SplitMix64 sequence, which is the same on every machine.
pub(super) fn mix(seed: u64, index: u64) -> u64 {
    let state = seed.wrapping_add((index + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15));
    let state = (state ^ (state >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let state = (state ^ (state >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    state ^ (state >> 31)
}

/// From 0 up to 1.
pub(super) fn fraction(bits: u64) -> f32 {
    (bits >> 40) as f32 / (1 << 24) as f32
}
