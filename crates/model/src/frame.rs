//! What a scene tells the compiler, and what it hands the executor each frame.

use std::{collections::BTreeMap, sync::Arc};

use crate::{DrawState, Image, MaterialClass, Mesh, Poses, Sampler, Table};

/// The members that a shader's `frame` struct may have.
pub const FRAME_COLUMNS: &[&str] = &[
    "time",
    // The time in two parts, which stay precise however long the clock has run.
    "seconds",
    "fraction",
    "delta",
    "index",
    "history_valid",
    "display_size",
    "light_count",
    "sun_count",
    "object_count",
];

/// Room for a scene's contents, rounded up so that small additions need no recompile.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Capacities {
    pub objects: u32,
    pub materials: u32,
    pub lights: u32,
    /// Elements that a view of the shadow-casting point and spot lights needs; 0 without any.
    pub shadow_views: u32,
    /// Metres to the camera's far plane.
    pub far: u32,
    /// Metres across all that there is to draw.
    pub size: u32,
}

impl Default for Capacities {
    fn default() -> Self {
        Self { objects: 64, materials: 64, lights: 32, shadow_views: 0, far: 256, size: 256 }
    }
}

/// All about a scene that a plan and its GPU pipelines depend on. A change recompiles.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct SceneProfile {
    pub capacities: Capacities,
    pub classes: Vec<MaterialClass>,
    /// Every state in use, so that its pipelines can be built ahead of the frame.
    pub states: Vec<DrawState>,
    /// The column names of `objects`, `materials`, `lights` and `environment`, by table name.
    pub columns: BTreeMap<&'static str, Vec<String>>,
    /// The names of the environment's textures.
    pub environment_textures: Vec<String>,
    /// The vertical field of view, in degrees, of the first perspective camera that was in use.
    pub fov: Option<f32>,
}

#[derive(Clone, Debug)]
pub struct SampledImage {
    pub image: Arc<Image>,
    pub sampler: Sampler,
}

/// Textures by the names that shaders give them. A material's end in `_texture`.
pub type TextureSet = BTreeMap<String, SampledImage>;

/// A scene at one moment.
#[derive(Clone, Debug, Default)]
pub struct SceneData {
    pub meshes: Vec<Arc<Mesh>>,
    /// Each distinct set of material textures.
    pub texture_sets: Vec<TextureSet>,
    /// By names that start with `environment_`.
    pub environment_textures: TextureSet,
    pub poses: Poses,
    /// Takes a fresh revision whenever the meshes, the textures or the list of deformations change.
    pub assets_revision: u64,
    /// Values for the pipeline's params, by their full names.
    pub params: BTreeMap<String, Vec<f32>>,
    /// A row for each drawn mesh. A row stays put while its object lives.
    pub objects: Table,
    pub materials: Table,
    /// Suns first, and no gaps.
    pub lights: Table,
    pub sun_count: u32,
    /// One row.
    pub environment: Table,
}

/// The clock at one frame.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Tick {
    pub time: f64,
    pub delta: f64,
    pub index: u64,
}
