//! Tile maps as placed rectangles. Lengths are in pixels from the map's top left, with y down.

mod grid;
mod tiles;

use std::{
    collections::{BTreeMap, HashMap},
    path::PathBuf,
};

use framewright_source::Diagnostic;
use glam::Vec2;

pub(super) use self::{
    grid::{Grid, Layout, Stagger},
    tiles::{Gid, Look, Stamp, reach},
};
use crate::art::sheet::Sheet;

#[derive(Clone, Debug)]
pub struct TileMap {
    /// One cell of the grid.
    pub cell: [u32; 2],
    /// The whole grid. An infinite map's tiles may lie anywhere.
    pub size: [f32; 2],
    /// While the middle of the view is here, parallax moves no layer.
    pub parallax_origin: [f32; 2],
    /// One for each tileset's atlas, and for each other image that is shown.
    pub sheets: Vec<MapSheet>,
    /// The cycles of animated tiles. None is empty.
    pub animations: Vec<Vec<TileStep>>,
    /// From the back to the front, with groups flattened.
    pub layers: Vec<MapLayer>,
    /// What the file asks for that is not shown.
    pub warnings: Vec<Diagnostic>,
    pub properties: Properties,
    /// By a tile's global ID, for those that have any.
    pub tile_properties: HashMap<u32, Properties>,
    pub(super) grid: Grid,
    /// By a tile's global ID.
    pub(super) stamps: HashMap<u32, Stamp>,
}

impl TileMap {
    /// `None` if the map has no such tile.
    pub fn placed(&self, layer: &MapLayer, cell: &MapCell) -> Option<MapTile> {
        let (gid, foot) = (Gid(cell.tile), self.grid.foot(cell.cell.into()));
        let tile = Stamp { gid, ..*self.stamps.get(&gid.number())? }.on_foot(&self.grid, foot);
        Some(MapTile {
            center: (Vec2::from(tile.center) + Vec2::from(layer.offset)).into(),
            baseline: tile.baseline + cell.lowered_by + layer.offset[1],
            ..tile
        })
    }

    pub fn properties_of(&self, tile: u32) -> Option<&Properties> {
        self.tile_properties.get(&Gid(tile).number())
    }

    /// The bottom left of a cell's box.
    pub fn foot(&self, cell: [i32; 2]) -> [f32; 2] {
        self.grid.foot(cell.into()).into()
    }

    /// Cells are drawn from the least of these to the greatest.
    pub fn order(&self, cell: [i32; 2]) -> [i32; 2] {
        self.grid.order(cell.into())
    }

    /// Its columns and rows.
    pub fn cell_count(&self) -> [u32; 2] {
        self.grid.count.as_uvec2().into()
    }
}

#[derive(Clone, Debug)]
pub struct MapSheet {
    /// The name of its tileset, or of its image layer.
    pub name: String,
    /// The image's file, or the one that it is embedded in.
    pub path: PathBuf,
    /// Its frames are in no special order.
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
    /// A hidden layer shows no tiles, but keeps its cells and its shapes.
    pub visible: bool,
    /// Its tint and opacity, and those of its groups, as a linear colour.
    pub tint: [f32; 4],
    /// How fast it scrolls, with its groups' factors multiplied in: 1 with the map, 0 not at all.
    pub parallax: [f32; 2],
    /// How far it lies from the grid. Its tiles, shapes and objects have that added already.
    pub offset: [f32; 2],
    /// Those of a tile layer that are filled, in the order drawn.
    pub cells: Option<Vec<MapCell>>,
    /// Tile objects or copies of an image, in the order drawn.
    pub tiles: Vec<MapTile>,
    pub shapes: Vec<MapShape>,
    pub objects: Vec<MapObject>,
    pub properties: Properties,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MapCell {
    pub cell: [i32; 2],
    /// A global ID, with Tiled's flip bits.
    pub tile: u32,
    /// How much lower than its own baseline it is sorted, to cover a lower tile.
    pub lowered_by: f32,
}

/// Anything in an object layer, shown or not.
#[derive(Clone, Debug, PartialEq)]
pub struct MapObject {
    pub id: u32,
    pub name: String,
    pub class: String,
    pub position: [f32; 2],
    pub size: [f32; 2],
    /// Degrees clockwise around its position.
    pub rotation: f32,
    /// Its outline, or the corners of its line.
    pub points: Vec<[f32; 2]>,
    /// Its own, over its template's and its tile's.
    pub properties: Properties,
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

/// By name. A class's members are under `NAME.MEMBER`.
pub type Properties = BTreeMap<String, Property>;

/// The value of one of Tiled's custom properties.
#[derive(Clone, Debug, PartialEq)]
pub enum Property {
    /// A string, a file's name, or a colour as `#AARRGGBB`.
    Text(String),
    /// An int, a float, or the ID of an object.
    Number(f64),
    /// A bool.
    Flag(bool),
}
