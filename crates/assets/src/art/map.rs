//! Tile maps as placed rectangles. Lengths are in pixels from the map's top left, with y down.

use std::path::PathBuf;

use framewright_source::Diagnostic;

use super::Sheet;

#[derive(Clone, Debug)]
pub struct TileMap {
    /// One cell of the grid.
    pub cell: [u32; 2],
    /// The whole grid. An infinite map's tiles may lie anywhere.
    pub size: [f32; 2],
    /// While the middle of the view is here, parallax moves no layer.
    pub parallax_origin: [f32; 2],
    /// One for each image that a visible tile uses.
    pub sheets: Vec<MapSheet>,
    /// The cycles of animated tiles. None is empty.
    pub animations: Vec<Vec<TileStep>>,
    /// From the back to the front, with groups flattened.
    pub layers: Vec<MapLayer>,
    /// What the file asks for that is not shown.
    pub warnings: Vec<Diagnostic>,
}

#[derive(Clone, Debug)]
pub struct MapSheet {
    /// The name of its tileset, or of its image layer.
    pub name: String,
    /// The image's file, or the one that it is embedded in.
    pub path: PathBuf,
    /// Its frames are the tiles in use, in no special order.
    pub sheet: Sheet,
}

/// A frame of one of the map's sheets.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TileFrame {
    pub sheet: usize,
    pub frame: usize,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TileStep {
    pub shows: TileFrame,
    /// In seconds, and above zero.
    pub duration: f32,
}

#[derive(Clone, Debug)]
pub struct MapLayer {
    pub name: String,
    /// A hidden layer has no tiles, but keeps its shapes.
    pub visible: bool,
    /// Its tint and opacity, and those of its groups, as a linear colour.
    pub tint: [f32; 4],
    /// How fast it scrolls, with its groups' factors multiplied in: 1 with the map, 0 not at all.
    pub parallax: [f32; 2],
    /// Cells, tile objects or copies of an image, in the order drawn.
    pub tiles: Vec<MapTile>,
    pub shapes: Vec<MapShape>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MapTile {
    /// For an animated tile, its first step.
    pub shows: TileFrame,
    /// One of the map's `animations`.
    pub animation: Option<usize>,
    pub center: [f32; 2],
    /// Negative along an axis that is flipped.
    pub size: [f32; 2],
    /// Degrees clockwise around the centre, after the flips.
    pub rotation: f32,
    /// Multiplies the layer's.
    pub opacity: f32,
    /// The y by which it is sorted: that of its lower edge, or more if it must cover a lower tile.
    pub baseline: f32,
}

/// An object with an area and no tile: a rectangle, an ellipse, a capsule or a polygon.
#[derive(Clone, Debug, PartialEq)]
pub struct MapShape {
    pub name: String,
    /// Its class in Tiled, or else its layer's.
    pub class: String,
    /// Three corners or more, in either direction.
    pub outline: Vec<[f32; 2]>,
}
