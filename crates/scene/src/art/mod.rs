//! The files that artists have, read into plain data.

pub(crate) mod aseprite;
pub(crate) mod cube;
mod document;
mod guard;
mod kind;
mod map;
pub(crate) mod normals;
pub(crate) mod palette;
mod polygon;
mod sheet;
mod text;
pub(crate) mod tiled;

pub(crate) use guard::without_panics;
pub(crate) use kind::FileKind;
pub use map::{MapLayer, MapShape, MapSheet, MapTile, TileFrame, TileMap, TileStep};
pub use normals::Relief;
pub use polygon::{MOST_CORNERS, triangulate};
pub use sheet::{Direction, Rect, Sheet, SheetFrame, Tag};
