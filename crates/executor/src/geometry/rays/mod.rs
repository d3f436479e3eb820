//! The two levels of bounding volume hierarchies that `lib/rays.wgsl` walks: one over each mesh's
//! triangles, and one over the objects.

mod bvh;
mod masks;
mod refit;
mod tlas;

pub use self::{bvh::Bvh, masks::Masks, refit::Refitter, tlas::Tlas};
