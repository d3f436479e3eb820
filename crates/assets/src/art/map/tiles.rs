//! Where a tile is drawn, and how it is flipped.

use glam::{Vec2, Vec2Swizzles};

use super::{Grid, MapTile, TileFrame};

/// A tile's number among all of a file's tilesets, with its flips in the top bits.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Gid(pub u32);

impl Gid {
    /// Zero for no tile.
    pub fn number(self) -> u32 {
        self.0 & u32::MAX >> 4
    }

    pub fn flips(self) -> [bool; 2] {
        [31, 30].map(|bit| self.0 >> bit & 1 == 1)
    }

    /// On a hexagonal map, this is a turn by 60 degrees.
    pub fn flips_diagonally(self) -> bool {
        self.0 >> 29 & 1 == 1
    }

    /// It means nothing on other maps than hexagonal ones.
    pub fn turns_120_degrees(self) -> bool {
        self.0 >> 28 & 1 == 1
    }
}

/// What a tile looks like, wherever it is put.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Look {
    pub shows: TileFrame,
    pub animation: Option<usize>,
    pub size: Vec2,
}

impl Look {
    pub fn placed(self, center: Vec2, size: Vec2, rotation: f32) -> MapTile {
        let (Self { shows, animation, .. }, baseline) = (self, center.y + reach(size, rotation).y);
        let (center, size) = (center.into(), size.into());
        MapTile { shows, animation, center, size, rotation, opacity: 1.0, baseline }
    }
}

/// One use of a tile, with what its tileset says of its place.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Stamp {
    pub gid: Gid,
    pub look: Look,
    pub offset: Vec2,
    pub alignment: Option<Vec2>,
    pub takes_cell_size: bool,
    pub keeps_aspect: bool,
}

impl Stamp {
    /// In the cell whose box has this bottom left.
    pub fn on_foot(&self, grid: &Grid, foot: Vec2) -> MapTile {
        let room = if self.takes_cell_size { grid.cell } else { self.look.size };
        let (center, size, rotation) = self.in_box(grid, room);
        self.look.placed(foot - room.with_x(0.0) + center, size, rotation)
    }

    /// Its centre from the top left of a box that it fills, its size with flips, and its rotation.
    pub fn in_box(&self, grid: &Grid, room: Vec2) -> (Vec2, Vec2, f32) {
        let (gid, scale) = (self.gid, room / self.look.size);
        let scale = if self.keeps_aspect { Vec2::splat(scale.min_element()) } else { scale };
        let center = room / 2.0 + self.offset * scale;
        let flips @ [flip_x, flip_y] = gid.flips();
        let (center, flips, rotation) = if grid.is_hexagonal() {
            let sixths =
                f32::from(gid.flips_diagonally()) + 2.0 * f32::from(gid.turns_120_degrees());
            (center, flips, 60.0 * sixths)
        } else if gid.flips_diagonally() {
            // This is a flip from top to bottom, and then a quarter turn. The foot stays put.
            (center + (room.yx() - room) * Vec2::new(0.5, -0.5), [flip_y, !flip_x], 90.0)
        } else {
            (center, flips, 0.0)
        };
        let size = self.look.size * scale;
        (center, Vec2::select(flips.into(), -size, size), rotation)
    }
}

/// Half the size of the box around a tile.
pub(crate) fn reach(size: Vec2, rotation: f32) -> Vec2 {
    let turn = Vec2::from_angle(rotation.to_radians()).abs();
    let turn = if rotation % 90.0 == 0.0 { turn.round() } else { turn };
    Vec2::new(size.abs().dot(turn), size.abs().dot(turn.yx())) / 2.0
}
