//! Internal to Framewright: artists' files, decoded into plain data. Only the `framewright` package
//! offers an API.
//!
//! [`Assets`] is the one way in, and remembers what it has loaded. Nothing here knows of the scene
//! language, the clock or the GPU.

// What only decoders use is left idle when they are off.
#![cfg_attr(not(feature = "all-formats"), allow(unused))]

pub mod art;
mod errors;
mod features;
#[cfg(feature = "gltf")]
mod gltf;
mod images;
mod library;
pub mod model;
pub mod shapes;
pub mod surface;
mod textures;

pub use images::{Purpose, Recipe, is_partly_clear};
pub use library::Assets;
pub use model::Model;
pub use model::ModelRequest;
pub use textures::{Progress, TextureHome};
