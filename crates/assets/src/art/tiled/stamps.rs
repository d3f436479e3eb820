//! Placing a tile as its tileset and its object say.

use glam::Vec2;

use super::read::{Object, Tileset};
use crate::art::map::{Gid, Grid, Look, MapTile, Stamp};

impl Stamp {
    pub(super) fn new(tileset: &Tileset, gid: Gid, look: Look) -> Self {
        let Tileset { offset, alignment, takes_cell_size, keeps_aspect, .. } = *tileset;
        Self { gid, look, offset, alignment, takes_cell_size, keeps_aspect }
    }

    /// In the place that its tileset's alignment and the object's own rotation give it.
    pub(super) fn as_object(&self, grid: &Grid, object: &Object) -> MapTile {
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
}
