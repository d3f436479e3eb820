//! Framewright is a data-driven render graph on wgpu: a whole renderer is a TOML file that names
//! passes, targets and WGSL modules. This library runs such files inside your program.
//!
//! ```
//! use framewright::{Gpu, Object, Setup, Transform};
//!
//! let gpu = Gpu::open()?;
//! let mut renderer = Setup::new("forward_plus").size([160, 90]).build(&gpu)?;
//! let ball = renderer.add_object(Object::shape("sphere"))?;
//! renderer.set_transform(ball, Transform::at([0.0, 3.0, 0.0]))?;
//! renderer.set_param("exposure", &[1.5])?;
//! renderer.frame(0.0)?;
//! assert_eq!(renderer.read_picture()?.len(), 160 * 90 * 4);
//! # Ok::<(), framewright::Messages>(())
//! ```
//!
//! A game hands over its own device with [`Gpu::from_device`], and draws each frame into its own
//! texture with [`Renderer::present`].
//!
//! The world is right-handed, with Y up, in metres. Colours are linear, and angles in degrees.

#![deny(missing_docs, missing_debug_implementations)]

mod animation;
mod built_ins;
mod camera;
mod external;
mod gpu;
mod handles;
mod input;
mod light;
mod map;
mod material;
mod mesh;
mod messages;
mod object;
mod queries;
mod renderer;
mod scene;
mod screen;
mod setup;
mod staging;
mod transform;

pub use animation::Animation;
pub use built_ins::built_ins;
pub use camera::{Camera, Projection};
pub use external::ExternalPass;
/// For the `framewright` command. It may change in any release.
#[doc(hidden)]
pub use framewright_engine as internal;
pub use framewright_engine::art::{Properties, Property};
pub use gpu::Gpu;
pub use handles::{LightId, MaterialId, MeshId, ObjectId, SceneId};
pub use light::{Light, LightKind};
pub use map::MapObject;
pub use material::{Material, Queue};
pub use mesh::Mesh;
pub use messages::{Messages, Result};
pub use object::Object;
pub use queries::{Bounds, Hit};
pub use renderer::{Pixels, Readback, Reload, Renderer};
pub use scene::Preload;
pub use screen::Ray;
pub use setup::{ScreenPasses, Setup};
pub use staging::Staging;
pub use transform::Transform;
pub use wgpu;

/// Makes the guide's examples compile with the tests.
#[cfg(doctest)]
#[doc = include_str!("../docs/library.md")]
#[doc = include_str!("../docs/world.md")]
#[doc = include_str!("../docs/platforms.md")]
struct Guide;
