//! Where the copies of a grid or a scatter stand.

use glam::Vec3;

use crate::definitions::Variation;

#[derive(Clone, Copy, Debug)]
pub(crate) enum Copies {
    Grid { count: [u32; 3], spacing: Vec3 },
    Scatter { count: u32, size: Vec3, seed: u32, turn: f32, scale: [f32; 2] },
}

impl Copies {
    pub fn count(self) -> u64 {
        match self {
            Self::Grid { count, .. } => {
                count.map(u64::from).into_iter().fold(1, u64::saturating_mul)
            }
            Self::Scatter { count, .. } => count.into(),
        }
    }

    /// A scatter's copy does not depend on how many others there are.
    pub fn variation(self, index: u64) -> Variation {
        match self {
            Self::Grid { count, spacing } => {
                let [across, up, _] = count.map(u64::from);
                let cell = [index % across, index / across % up, index / (across * up)];
                let middle = (Vec3::from(count.map(|count| count as f32)) - 1.0) / 2.0;
                let shift = (Vec3::from(cell.map(|at| at as f32)) - middle) * spacing;
                Variation { shift, turn: 0.0, size: 1.0 }
            }
            Self::Scatter { size, seed, turn, scale: [least, greatest], .. } => {
                let own = split_mix(seed.into(), index);
                let [x, y, z, turned, scaled] =
                    [0, 1, 2, 3, 4].map(|draw| fraction(split_mix(own, draw)));
                Variation {
                    shift: (Vec3::new(x, y, z) - 0.5) * size,
                    turn: ((turned - 0.5) * turn).to_radians(),
                    size: least + (greatest - least) * scaled,
                }
            }
        }
    }
}

/// The nth number of a SplitMix64 sequence, which is the same on every machine.
pub(super) fn split_mix(seed: u64, index: u64) -> u64 {
    let state = seed.wrapping_add((index + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15));
    let state = (state ^ (state >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let state = (state ^ (state >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    state ^ (state >> 31)
}

/// From 0 up to 1.
pub(super) fn fraction(bits: u64) -> f32 {
    (bits >> 40) as f32 / (1 << 24) as f32
}
