//! Internal to Framewright: the plain data that crosses its crates. Only the `framewright`
//! package offers an API.

mod allocator;
mod bit_set;
mod blocks;
mod bounds;
mod camera_keys;
mod data_type;
mod device;
mod draw;
mod features;
mod format;
mod frame;
mod geometry;
mod image;
mod input;
mod interface;
mod kept;
mod layers;
mod light;
mod shapes;
mod staging;
mod table;
mod view;

pub use allocator::*;
pub use bit_set::*;
pub use blocks::*;
pub use bounds::*;
pub use camera_keys::*;
pub use data_type::*;
pub use device::*;
pub use draw::*;
pub use features::*;
pub use format::*;
pub use frame::*;
pub use geometry::*;
pub use image::*;
pub use input::*;
pub use interface::*;
pub use kept::*;
pub use layers::*;
pub use light::*;
pub use shapes::*;
pub use staging::*;
pub use table::*;
pub use view::*;
