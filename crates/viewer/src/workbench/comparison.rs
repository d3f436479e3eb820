//! Which pictures are on the stage, and how they are compared.

use framewright_compare::Picture;
use framewright_engine::wgpu::Texture;

use super::difference::{FlipMeter, Subtractor};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layout {
    Single,
    SideBySide,
    Wipe,
    Difference,
    Flip,
}

impl Layout {
    /// FLIP is measured on the host, which has to wait for the pictures.
    pub const ALL: &[Self] = match crate::IN_BROWSER {
        true => &[Self::Single, Self::SideBySide, Self::Wipe, Self::Difference],
        false => &[Self::Single, Self::SideBySide, Self::Wipe, Self::Difference, Self::Flip],
    };
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Pinned,
    Variant(usize),
}

/// A variant's GPU time a frame, if the device can tell, and its memory.
#[derive(Clone, Copy, Debug, Default)]
pub struct Cost {
    pub gpu_ms: Option<f64>,
    pub bytes: u64,
}

pub struct Pinned {
    /// Kept on the host too, where a lost device cannot take it.
    pub picture: Picture,
    pub texture: Texture,
    pub name: String,
    pub cost: Cost,
    /// The display's size, which stays as it is while there is something to compare with.
    pub size: [u32; 2],
}

pub struct Comparison {
    pub layout: Layout,
    /// The share of the stage, from the left, that shows the reference.
    pub wipe: f32,
    pub gain: u32,
    pub pinned: Option<Pinned>,
    pub subtractor: Subtractor,
    pub flip: FlipMeter,
}

impl Comparison {
    pub fn new(layout: Layout) -> Self {
        let (pinned, subtractor, flip) = Default::default();
        Self { layout, wipe: 0.5, gain: 4, pinned, subtractor, flip }
    }
}

/// The layout that can be had, and its sides. The reference comes first: the pinned frame if there
/// is one, or else the first variant.
pub fn arrange(
    wanted: Layout,
    is_pinned: bool,
    variants: usize,
    active: usize,
) -> (Layout, Vec<Side>) {
    let pinned = is_pinned.then_some(Side::Pinned);
    let all: Vec<Side> = pinned.into_iter().chain((0..variants).map(Side::Variant)).collect();
    let active = Side::Variant(active);
    match wanted {
        _ if wanted == Layout::Single || all.len() < 2 => (Layout::Single, vec![active]),
        Layout::SideBySide => (wanted, all),
        _ => (wanted, vec![all[0], if all[0] == active { all[1] } else { active }]),
    }
}

/// The columns and rows in which `count` pictures stand side by side.
pub fn grid(count: usize) -> [usize; 2] {
    let columns = if count <= 3 { count } else { (count as f32).sqrt().ceil() as usize };
    [columns, count.div_ceil(columns)]
}

#[cfg(test)]
mod tests {
    use super::{Layout::*, Side::*, *};

    #[test]
    fn the_active_variant_is_compared_with_the_pinned_frame_or_else_the_first() {
        assert_eq!(arrange(Wipe, false, 1, 0), (Single, vec![Variant(0)]));
        assert_eq!(arrange(Wipe, false, 3, 0).1, [Variant(0), Variant(1)]);
        assert_eq!(arrange(Flip, false, 3, 2).1, [Variant(0), Variant(2)]);
        assert_eq!(arrange(Difference, true, 3, 0).1, [Pinned, Variant(0)]);
        assert_eq!(arrange(SideBySide, true, 2, 0).1, [Pinned, Variant(0), Variant(1)]);
        assert_eq!([1, 3, 4, 5].map(grid), [[1, 1], [3, 1], [2, 2], [3, 2]]);
    }
}
