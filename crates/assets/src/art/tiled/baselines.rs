//! Keeping Tiled's order in a scene, which paints a layer from the top down.

use std::collections::HashMap;

use glam::Vec2;

use crate::art::map::{MapTile, reach};

/// The most patches that a tile spans along an axis, but for one.
const PATCHES_A_TILE: f32 = 4.0;

/// Lowers each tile's baseline to those of the earlier tiles that it may overlap, so that it is
/// painted after them. The rest keep theirs, and characters still walk behind and before them.
pub(super) fn keep_order(tiles: &mut [MapTile], cell: Vec2) {
    if tiles.is_sorted_by_key(|tile| tile.baseline) {
        return;
    }
    let reach = |tile: &MapTile| reach(tile.size.into(), tile.rotation);
    let patch = tiles.iter().map(|tile| 2.0 * reach(tile) / PATCHES_A_TILE).fold(cell, Vec2::max);
    let mut lowest = HashMap::new();
    for tile in tiles {
        let (center, reach) = (Vec2::from(tile.center), reach(tile));
        let first = ((center - reach) / patch).floor().as_ivec2();
        let end = ((center + reach) / patch).ceil().as_ivec2();
        // Far from the origin, rounding alone could make the span any length.
        let end = end.min(first.saturating_add(glam::IVec2::splat(PATCHES_A_TILE as i32 + 1)));
        let patches = (first.y..end.y).flat_map(|y| (first.x..end.x).map(move |x| (x, y)));
        let covered = patches.clone().filter_map(|patch| lowest.get(&patch).copied());
        tile.baseline = covered.fold(tile.baseline, f32::max);
        lowest.extend(patches.map(|patch| (patch, tile.baseline)));
    }
}
