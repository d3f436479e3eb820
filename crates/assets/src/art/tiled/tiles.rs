//! Where a tile is drawn: in a cell, or as an object.

use glam::{Vec2, Vec2Swizzles};

use super::{
    grid::Grid,
    map::MapTile,
    read::{Gid, Object, Tileset},
    sheets::Look,
};

/// One use of a tile, with what its tileset says of its place.
#[derive(Clone, Copy, Debug)]
pub(super) struct Stamp {
    pub gid: Gid,
    pub look: Look,
    pub offset: Vec2,
    pub alignment: Option<Vec2>,
    pub takes_cell_size: bool,
    pub keeps_aspect: bool,
}

impl Stamp {
    pub fn new(tileset: &Tileset, gid: Gid, look: Look) -> Self {
        let Tileset { offset, alignment, takes_cell_size, keeps_aspect, .. } = *tileset;
        Self { gid, look, offset, alignment, takes_cell_size, keeps_aspect }
    }

    /// In the cell whose box has this bottom left.
    pub fn on_foot(&self, grid: &Grid, foot: Vec2) -> MapTile {
        let room = if self.takes_cell_size { grid.cell } else { self.look.size };
        let (center, size, rotation) = self.in_box(grid, room);
        self.look.placed(foot - room.with_x(0.0) + center, size, rotation)
    }

    /// In the place that its tileset's alignment and the object's own rotation give it.
    pub fn as_object(&self, grid: &Grid, object: &Object) -> MapTile {
        let room = Vec2::select(object.size.cmpeq(Vec2::ZERO), self.look.size, object.size);
        let usual = Vec2::new(if grid.is_isometric() { 0.5 } else { 0.0 }, 1.0);
        let (center, size, rotation) = self.in_box(grid, room);
        let to_center = center - room * self.alignment.unwrap_or(usual);
        let turn = Vec2::from_angle(object.rotation.to_radians());
        let center = grid.project(object.position) + turn.rotate(to_center);
        MapTile {
            opacity: object.opacity,
            ..self.look.placed(center, size, rotation + object.rotation)
        }
    }

    /// Its centre from the top left of a box that it fills, its size with flips, and its rotation.
    fn in_box(&self, grid: &Grid, room: Vec2) -> (Vec2, Vec2, f32) {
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
pub(super) fn reach(size: Vec2, rotation: f32) -> Vec2 {
    let turn = Vec2::from_angle(rotation.to_radians()).abs();
    let turn = if rotation % 90.0 == 0.0 { turn.round() } else { turn };
    Vec2::new(size.abs().dot(turn), size.abs().dot(turn.yx())) / 2.0
}
