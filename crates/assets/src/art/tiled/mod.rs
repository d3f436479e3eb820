//! Tiled's maps: `tree` parses XML or JSON, `read` says what that means, and the rest places it.

mod baselines;
mod layers;
mod outlines;
mod read;
mod sheets;
mod stamps;
mod tree;

use std::path::Path;

use framewright_source::{Diagnostic, Files, Severity};
use glam::IVec2;

use self::{
    layers::{Flattener, Inherited},
    sheets::Sheets,
};
use super::TileMap;
use crate::images::Images;

/// Enough to show what is wrong, where a file has the same fault in every layer.
const MOST_WARNINGS: usize = 32;

pub(crate) fn load(files: &Files, images: &Images, path: &Path) -> Result<TileMap, Diagnostic> {
    let map = read::map(files, path)?;
    let mut flattener = Flattener::new(&map, Sheets::new(files, images));
    map.layers.iter().try_for_each(|layer| flattener.add(layer, Inherited::NOTHING))?;
    let Flattener { mut sheets, layers, warnings, .. } = flattener;
    let missing_tiles = std::mem::take(&mut sheets.warnings).into_values();
    let stamps = sheets.stamps(&map.tilesets);
    let tile_properties = map.tilesets.readable().flat_map(|(first, tileset)| {
        let tiles = tileset.tiles.iter().filter(|(_, tile)| !tile.properties.is_empty());
        tiles.map(move |(id, tile)| (first.saturating_add(*id), tile.properties.clone()))
    });
    let unused = map.tilesets.unreadable().map(|error| {
        Diagnostic { severity: Severity::Warning, ..error.clone() }
            .hint("the map shows no tile of this tileset")
    });
    let warnings = warnings.into_iter().chain(missing_tiles).chain(unused);
    let [least, most] = map.grid.bounds(IVec2::ZERO, map.grid.count);
    Ok(TileMap {
        cell: map.grid.cell.as_uvec2().into(),
        size: (most - least).into(),
        parallax_origin: map.parallax_origin.into(),
        sheets: sheets.sheets,
        animations: sheets.animations,
        layers,
        warnings: warnings.take(MOST_WARNINGS).collect(),
        properties: map.properties.clone(),
        tile_properties: tile_properties.collect(),
        grid: map.grid,
        stamps,
    })
}
