//! The files that artists have, read into plain data.

pub(crate) mod aseprite;
pub(crate) mod cube;
mod document;
mod kind;
pub(crate) mod normals;
pub(crate) mod palette;
pub(crate) mod picture;
mod polygon;
mod sheet;
mod text;
pub(crate) mod tiled;

pub(crate) use kind::FileKind;
pub use normals::Relief;
pub use polygon::{MOST_CORNERS, triangulate};
pub use sheet::{Direction, MOST_FRAMES, MOST_TAGS, Rect, Sheet, SheetFrame, Tag};
pub use tiled::{
    MapCell, MapLayer, MapObject, MapShape, MapSheet, MapTile, Properties, Property, TileFrame,
    TileMap, TileStep,
};
