//! The two levels of bounding volume hierarchies that `lib/rays.wgsl` walks: one over each mesh's
//! triangles, and one over the objects.

mod hierarchy;
mod masks;
mod refit;
mod top_level;

pub use self::{hierarchy::Hierarchy, masks::Masks, refit::Refitter, top_level::TopLevel};
