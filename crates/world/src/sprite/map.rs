//! Tile maps, kept as cells in chunks, so that a renderer need make quads only of what it sees.

use std::{
    collections::{BTreeMap, HashMap},
    sync::Arc,
};

use framewright_assets::art::MapCell;
use framewright_model::Bounds;
use framewright_source::Diagnostic;
use framewright_threads::prelude::*;
use glam::Vec2;

use super::{QUAD_BOUNDS, Quad, Sheet, Tiling, figures};
use crate::values::{Params, require};

/// Cells along each side of a chunk.
pub const CHUNK_SIDE: i32 = 32;
/// Of a map with more tiles, a renderer keeps only what its cameras may see.
pub const MOST_RESIDENT_TILES: usize = 1 << 16;
const FARTHEST_CELL: u32 = 1 << 20;

#[derive(Clone, Debug)]
pub struct TileMap {
    pub sheet: Arc<Sheet>,
    /// From the back to the front.
    pub layers: Vec<TileLayer>,
    /// Set if any layer lags behind the camera.
    pub parallax: Option<Parallax>,
    pub tiling: Arc<Tiling>,
}

#[derive(Clone, Debug, Default)]
pub struct TileLayer {
    pub name: String,
    /// Its place among all the layers of its file.
    pub number: usize,
    pub is_shown: bool,
    /// The share of the camera's travel that it goes along with.
    pub lag: Vec2,
    /// Its tiles have these besides those of the map.
    pub tags: Vec<String>,
    pub values: Params,
    pub chunks: BTreeMap<[i32; 2], Arc<Chunk>>,
}

#[derive(Clone, Debug, Default)]
pub struct Chunk {
    /// Row by row.
    pub cells: Vec<MapCell>,
    /// In the map's space; `None` if it has no quads.
    pub bounds: Option<Bounds>,
    /// What a host has put in its cells.
    held: HashMap<[i32; 2], Option<u32>>,
}

/// How the layers of a map slide over one another.
#[derive(Clone, Copy, Debug)]
pub struct Parallax {
    /// With this point in the middle of the picture, every layer lies where it was drawn.
    pub origin: Vec2,
    pub pixels_per_unit: f32,
}

impl Parallax {
    /// In whole pixels of the map, so that its art stays on the grid.
    pub fn shift(&self, lag: Vec2, focus: Vec2) -> Vec2 {
        (((focus - self.origin) * self.pixels_per_unit).round() * lag).round()
            / self.pixels_per_unit
    }
}

fn chunk_of(cell: [i32; 2]) -> [i32; 2] {
    cell.map(|at| at.div_euclid(CHUNK_SIDE))
}

fn row_by_row([x, y]: [i32; 2]) -> [i32; 2] {
    [y, x]
}

impl TileMap {
    pub fn new(sheet: Arc<Sheet>, tiling: Tiling) -> Self {
        Self { sheet, layers: Vec::new(), parallax: None, tiling: Arc::new(tiling) }
    }

    /// Adds one in front of the others, and fills its chunks.
    pub fn add_layer(&mut self, layer: TileLayer, cells: impl Iterator<Item = MapCell>) {
        let (mut cells, mut chunks) = (Vec::from_iter(cells), BTreeMap::<_, Vec<MapCell>>::new());
        figures::join(self, layer.number, &mut cells);
        cells
            .into_iter()
            .for_each(|cell| chunks.entry(chunk_of(cell.cell)).or_default().push(cell));
        let chunks = chunks.into_par_iter().map(|(key, mut cells)| {
            cells.sort_by_key(|it| row_by_row(it.cell));
            let bounds = self.bounds_of(layer.number, &cells);
            (key, Arc::new(Chunk { cells, bounds, held: HashMap::new() }))
        });
        self.layers.push(TileLayer { chunks: chunks.collect(), ..layer });
    }

    /// `None` for a tile that the map does not have.
    pub fn quad(&self, layer_number: usize, cell: &MapCell) -> Option<Quad> {
        self.tiling.quad(&self.sheet, layer_number, cell)
    }

    fn bounds_of(&self, layer_number: usize, cells: &[MapCell]) -> Option<Bounds> {
        let quads = cells.iter().filter_map(|cell| self.quad(layer_number, cell));
        let around =
            |quad: Quad| QUAD_BOUNDS.transformed(&quad.transform(&self.sheet, quad.at_rest()));
        Bounds::union(quads.map(around))
    }

    /// Each that is shown, with its layer's index and its key there.
    pub fn chunks(&self) -> impl Iterator<Item = ((usize, [i32; 2]), &Arc<Chunk>)> {
        let shown = self.layers.iter().enumerate().filter(|(_, layer)| layer.is_shown);
        shown.flat_map(|(at, layer)| layer.chunks.iter().map(move |(key, it)| ((at, *key), it)))
    }

    pub fn tile_count(&self) -> usize {
        self.chunks().map(|(_, chunk)| chunk.cells.len()).sum()
    }

    pub fn bounds(&self) -> Option<Bounds> {
        Bounds::union(self.chunks().filter_map(|(_, chunk)| chunk.bounds))
    }

    /// The index of a layer of cells.
    pub fn layer(&self, name: &str) -> Result<usize, Diagnostic> {
        let of_cells = |layer: &&TileLayer| self.tiling.has_cells(layer.number);
        self.layers.iter().position(|it| it.name == name && of_cells(&it)).ok_or_else(|| {
            Diagnostic::error(format!("the map has no tile layer named `{name}`"))
                .choices(name, self.layers.iter().filter(of_cells).map(|layer| &layer.name))
        })
    }

    pub fn tile(&self, layer: &str, cell: [i32; 2]) -> Result<Option<u32>, Diagnostic> {
        let chunk = self.layers[self.layer(layer)?].chunks.get(&chunk_of(cell));
        Ok(chunk.and_then(|chunk| Some(chunk.cells[chunk.find(cell).ok()?].tile)))
    }

    /// The middle of a cell, in the map's space.
    pub fn cell_center(&self, layer: &str, cell: [i32; 2]) -> Result<[f32; 3], Diagnostic> {
        check_cell(cell)?;
        Ok(self.tiling.center(&self.sheet, self.layers[self.layer(layer)?].number, cell).into())
    }

    pub(crate) fn set_tile(
        &mut self,
        layer: &str,
        cell: [i32; 2],
        tile: Option<u32>,
    ) -> Result<(), Diagnostic> {
        check_cell(cell)?;
        let index = self.layer(layer)?;
        let number = self.layers[index].number;
        let new = tile.map(|tile| MapCell { cell, tile, lowered_by: 0.0 });
        let new_bounds = self.bounds_of(number, new.as_slice());
        if let Some(tile) = tile.filter(|_| new_bounds.is_none()) {
            return Err(self.tiling.lacks(tile));
        }
        let mut shared = self.layers[index].chunks.remove(&chunk_of(cell)).unwrap_or_default();
        let chunk = Arc::make_mut(&mut shared);
        let (at, old) = match chunk.find(cell) {
            Ok(at) => (at, Some(chunk.cells.remove(at))),
            Err(at) => (at, None),
        };
        let lowered_by = old.map_or(0.0, |old| old.lowered_by);
        chunk.cells.splice(at..at, new.map(|new| MapCell { lowered_by, ..new }));
        chunk.held.insert(cell, tile);
        chunk.bounds = match self.bounds_of(number, old.as_slice()) {
            old if old == new_bounds => chunk.bounds,
            None => Bounds::union(chunk.bounds.into_iter().chain(new_bounds)),
            Some(_) => self.bounds_of(number, &chunk.cells),
        };
        self.layers[index].chunks.insert(chunk_of(cell), shared);
        Ok(())
    }

    pub(crate) fn is_edited(&self) -> bool {
        self.layers.iter().flat_map(|it| it.chunks.values()).any(|chunk| !chunk.held.is_empty())
    }

    /// Takes over the tiles that a host has put into `old`, where this map has them too.
    pub(crate) fn keep_held(&mut self, old: &Self) {
        for layer in &old.layers {
            for (&cell, &tile) in layer.chunks.values().flat_map(|chunk| &chunk.held) {
                _ = self.set_tile(&layer.name, cell, tile);
            }
        }
    }
}

impl Chunk {
    fn find(&self, cell: [i32; 2]) -> Result<usize, usize> {
        self.cells.binary_search_by_key(&row_by_row(cell), |it| row_by_row(it.cell))
    }
}

fn check_cell(cell: [i32; 2]) -> Result<(), Diagnostic> {
    let is_near = cell.iter().all(|at| at.unsigned_abs() <= FARTHEST_CELL);
    require(is_near, "a cell may lie 1,048,576 columns and rows from the origin")
}
