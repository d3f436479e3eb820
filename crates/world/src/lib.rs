//! Internal to Framewright: the retained store of all that is drawn. Only the `framewright` package
//! offers an API.
//!
//! A [`World`] is written to by a game and by a scene file's player, and read by any number of
//! renderers, each of which asks its logs what has changed. What a game sets is *held*: neither
//! keyframes nor a reload write over it.

mod animation;
mod camera;
mod cameras;
mod environment;
mod handle;
mod light;
mod lights;
mod material;
mod materials;
mod mesh;
mod metering;
mod object;
mod objects;
mod queries;
pub mod sprite;
mod values;
mod world;

pub use animation::{AnimationData, Playback, Playing, Pose, PoseKey, wrapped};
pub use camera::{Camera, Projection, upright_axes};
pub use cameras::{Cameras, DEFAULT_PIXELS_HIGH, FLAT_DISTANCE, SceneCamera};
pub use environment::{ENVIRONMENT_COLUMNS, ENVIRONMENT_MAP, Environment};
pub use handle::{Handle, LightId, MaterialId, MeshId, ObjectId, Parent};
pub use light::{LIGHT_COLUMNS, Light};
pub use lights::Lights;
pub use material::{MATERIAL_COLUMNS, Material, MaterialData, VALUES_CHANGED, texture_name};
pub use materials::Materials;
pub use mesh::{MeshData, Meshes};
pub use object::{
    Geometry, NewObject, OBJECT_COLUMNS, Object, ObjectOptions, Placement, StagingKeys, Transform,
};
pub use objects::{ObjectEntry, Objects};
pub use values::{MOST_NUMBERS, Params, Values, check_shader_name, finite};
pub use world::World;
