//! Depth that is kept from frame to frame, and drawn again only in the tiles that are out of date.

use std::ops::{BitAnd, BitOr, Sub};

use glam::{Mat4, Vec2, Vec4Swizzles};

use crate::{Bounds, DrawFilter, Window};

const SIDE: usize = u32::BITS as usize;

/// All that the picture of a kept pass depends on, besides where its objects are.
#[derive(Clone, Debug)]
pub struct Keeping {
    /// It is another whenever the picture may have been lost.
    pub id: u64,
    pub view: usize,
    pub filter: std::sync::Arc<DrawFilter>,
    pub size: [u32; 2],
    /// The columns that its shaders read: of the element being drawn, of objects, and of materials.
    pub element_columns: Vec<String>,
    pub object_columns: Vec<String>,
    pub material_columns: Vec<String>,
    /// What else the shader for a class of materials reads.
    pub influences: Vec<(u32, Influencer)>,
}

/// Something that many objects share. A string names a column.
#[derive(Clone, Debug)]
pub enum Influencer {
    EveryFrame,
    Lights(String),
    Environment(String),
    View(usize, String),
}

/// What to do to one layer of a kept picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Repair {
    /// The tiles to clear, and to draw again.
    pub stale: Tiles,
    /// All the others are cleared too.
    pub clears_all: bool,
    /// Of the picture, in pixels.
    pub size: [u32; 2],
}

/// Some of the 32 by 32 tiles of a picture: a word for each row, from the top.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tiles([u32; SIDE]);

impl Tiles {
    pub const ALL: Self = Self([u32::MAX; SIDE]);
    pub const NONE: Self = Self([0; SIDE]);

    /// Those that a window touches, or comes within two pixels of.
    pub fn under(window: Window, size: [u32; 2]) -> Self {
        let window = window.grown(size);
        let [columns, rows] = [0, 1].map(|axis| {
            let start = (window.start[axis] * SIDE as f32).floor() as usize;
            let end = (window.end[axis] * SIDE as f32).ceil() as usize;
            start.min(SIDE)..end.clamp(start.min(SIDE), SIDE)
        });
        let mut tiles = Self::NONE;
        tiles.0[rows].fill(((1_u64 << columns.end) - (1 << columns.start)) as u32);
        tiles
    }

    /// Those in which a box may show.
    pub fn showing(bounds: &Bounds, clip_from_world: &Mat4, size: [u32; 2]) -> Self {
        let center = *clip_from_world * bounds.center.extend(1.0);
        let reach = clip_from_world.abs() * bounds.half_size.extend(0.0);
        let (nearest, farthest) = (center.w - reach.w, center.w + reach.w);
        let (low, high) = (center.xy() - reach.xy(), center.xy() + reach.xy());
        if nearest <= 0.0 || !(center + reach).is_finite() {
            return Self::ALL;
        }
        let (low, high) =
            ((low / nearest).min(low / farthest), (high / nearest).max(high / farthest));
        let share = |x: f32, y: f32| (Vec2::new(x, -y) / 2.0 + 0.5).into();
        Self::under(Window { start: share(low.x, high.y), end: share(high.x, low.y) }, size)
    }

    pub fn count(&self) -> u32 {
        self.0.iter().map(|row| row.count_ones()).sum()
    }

    /// The least window that holds them all.
    pub fn window(&self) -> Option<Window> {
        let columns = self.0.iter().fold(0, |all, row| all | row);
        let rows =
            [self.0.iter().position(|&row| row != 0)?, self.0.iter().rposition(|&row| row != 0)?];
        let columns = [columns.trailing_zeros(), u32::BITS - columns.leading_zeros()];
        Some(window(columns, [rows[0], rows[1] + 1]))
    }

    /// Windows that cover them exactly, and do not overlap.
    pub fn windows(&self) -> Vec<Window> {
        let (mut windows, mut top) = (Vec::new(), 0);
        for band in self.0.chunk_by(|row, next| row == next) {
            let mut left = u64::from(band[0]);
            while left != 0 {
                let start = left.trailing_zeros();
                let end = start + (left >> start).trailing_ones();
                windows.push(window([start, end], [top, top + band.len()]));
                left = left >> end << end;
            }
            top += band.len();
        }
        windows
    }

    fn combined(self, other: Self, combine: impl Fn(u32, u32) -> u32) -> Self {
        Self(std::array::from_fn(|row| combine(self.0[row], other.0[row])))
    }
}

fn window(columns: [u32; 2], rows: [usize; 2]) -> Window {
    let corner = |at: usize| [columns[at] as f32, rows[at] as f32].map(|it| it / SIDE as f32);
    Window { start: corner(0), end: corner(1) }
}

impl BitOr for Tiles {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        self.combined(other, u32::bitor)
    }
}

impl BitAnd for Tiles {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        self.combined(other, u32::bitand)
    }
}

impl Sub for Tiles {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self.combined(other, |own, other| own & !other)
    }
}
