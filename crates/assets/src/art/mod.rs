//! The files that artists have, read into plain data.

#[cfg(feature = "aseprite")]
pub(crate) mod aseprite;
pub(crate) mod cube;
mod document;
mod kind;
mod map;
pub(crate) mod normals;
pub(crate) mod palette;
pub(crate) mod picture;
mod polygon;
mod sheet;
mod text;
#[cfg(feature = "tiled")]
pub(crate) mod tiled;

pub(crate) use kind::FileKind;
pub use map::{
    MapCell, MapLayer, MapObject, MapShape, MapSheet, MapTile, Properties, Property, TileFrame,
    TileMap, TileStep,
};
pub use normals::Relief;
pub use polygon::{MOST_CORNERS, triangulate};
pub use sheet::{Direction, MOST_FRAMES, MOST_TAGS, Rect, Sheet, SheetFrame, Tag};
