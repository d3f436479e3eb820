//! Internal to Framewright: the plain data that crosses its crates. Only the `framewright`
//! package offers an API.

mod bit_set;
mod bounds;
mod device;
mod draw;
mod format;
mod frame;
mod geometry;
mod image;
mod interface;
mod light;
mod staging;
mod table;
mod view;

pub use bit_set::*;
pub use bounds::*;
pub use device::*;
pub use draw::*;
pub use format::*;
pub use frame::*;
pub use geometry::*;
pub use image::*;
pub use interface::*;
pub use light::*;
pub use staging::*;
pub use table::*;
pub use view::*;
