//! What a scene tells the compiler, and what it hands the executor each frame.

use std::{collections::BTreeMap, sync::Arc};

use crate::{DrawState, Image, MaterialBatch, MaterialClass, Mesh, Poses, Sampler, Shapes, Table};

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
    /// Parts of meshes, besides the first of each object.
    pub further_parts: u32,
    /// Of all objects together.
    pub triangles: u32,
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
        Self {
            objects: 64,
            further_parts: 4096,
            triangles: 1 << 19,
            materials: 64,
            lights: 32,
            shadow_views: 0,
            far: 256,
            size: 256,
        }
    }
}

impl Capacities {
    pub fn parts(&self) -> u32 {
        self.objects + self.further_parts
    }
}

/// The environment's column for 1 less the background's alpha. Only a scene that asks for a clear
/// background has it.
pub const BACKGROUND_TRANSPARENCY: &str = "background_transparency";
/// A column that the environment has if a scene or a host has given it a background.
pub const WRITTEN_BACKGROUND: &str = "has_background";

/// All about a scene that a plan and its GPU pipelines depend on. A change recompiles.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct SceneProfile {
    pub capacities: Capacities,
    pub classes: Vec<MaterialClass>,
    /// Every state in use, so that its pipelines can be built ahead of the frame.
    pub states: Vec<DrawState>,
    /// The column names of `objects`, `materials`, `lights` and `environment`, by table name.
    pub columns: BTreeMap<&'static str, Vec<String>>,
    /// The revision of each of the environment's textures, by name.
    pub environment_textures: BTreeMap<String, u64>,
    /// The vertical field of view, in degrees, of the first perspective camera that was in use.
    pub fov: Option<f32>,
    pub is_orthographic: bool,
    /// Metres across what the camera frames, if the scene is a lone model or places no camera; or 0.
    pub framed: f32,
}

impl SceneProfile {
    pub fn has_column(&self, table: &str, name: &str) -> bool {
        self.columns.get(table).into_iter().flatten().any(|own| own == name)
    }

    pub fn has_clear_background(&self) -> bool {
        self.has_column("environment", BACKGROUND_TRANSPARENCY)
    }

    /// About that of this scene once `newer` has been added to it.
    pub fn joined(&self, newer: &Self) -> Self {
        fn place_in<T: Clone + PartialEq>(list: &mut Vec<T>, item: &T) -> usize {
            list.iter().position(|own| own == item).unwrap_or_else(|| {
                list.push(item.clone());
                list.len() - 1
            })
        }
        let mut all = self.clone();
        let classes: Vec<_> =
            newer.classes.iter().map(|it| place_in(&mut all.classes, it)).collect();
        for state in &newer.states {
            let class = classes[state.class as usize] as u32;
            place_in(&mut all.states, &DrawState { class, ..*state });
        }
        for (table, names) in &newer.columns {
            names.iter().for_each(|name| _ = place_in(all.columns.entry(table).or_default(), name));
        }
        if !newer.environment_textures.is_empty() {
            all.environment_textures.clone_from(&newer.environment_textures);
        }
        let (room, needed) = (&mut all.capacities, newer.capacities);
        room.objects = room.objects.max(needed.objects);
        room.further_parts = room.further_parts.max(needed.further_parts);
        room.triangles = room.triangles.max(needed.triangles);
        room.materials = room.materials.max(needed.materials);
        room.lights = room.lights.max(needed.lights);
        room.shadow_views = room.shadow_views.max(needed.shadow_views);
        (room.far, room.size) = (room.far.max(needed.far), room.size.max(needed.size));
        all
    }
}

#[derive(Clone, Debug)]
pub struct SampledImage {
    pub image: Arc<Image>,
    pub sampler: Sampler,
}

/// Textures by the names that shaders give them. A material's end in `_texture`.
pub type TextureSet = BTreeMap<String, SampledImage>;

/// A world at one moment, as one renderer draws it. A mesh or a texture set that has gone leaves
/// an empty one in its place.
#[derive(Clone, Debug, Default)]
pub struct SceneData {
    pub meshes: Vec<Arc<Mesh>>,
    /// Each distinct set of material textures.
    pub texture_sets: Vec<Arc<TextureSet>>,
    /// By names that start with `environment_`.
    pub environment_textures: TextureSet,
    pub poses: Poses,
    /// Takes a fresh revision whenever the meshes, the textures or the list of deformations change.
    pub assets_revision: u64,
    /// A row for each drawn mesh. A row stays put while its object lives.
    pub objects: Table,
    /// Kept up to date only for a plan that needs it.
    pub shapes: Shapes,
    /// Takes a fresh revision when an object starts or stops moving, if the plan tells those apart.
    pub movers_revision: u64,
    pub materials: Table,
    /// There are never more than `materials` has rows.
    pub material_batches: Vec<Option<MaterialBatch>>,
    /// Suns first, and no gaps.
    pub lights: Table,
    pub sun_count: u32,
    /// One row.
    pub environment: Table,
}

impl SceneData {
    /// It grows with every change to what is drawn.
    pub fn revision(&self) -> u64 {
        let tables = [&self.objects, &self.materials, &self.lights, &self.environment];
        let others = [self.assets_revision, self.poses.revision, self.shapes.revision];
        tables.map(Table::revision).into_iter().chain(others).max().unwrap_or(0)
    }
}

/// The clock at one frame.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Tick {
    pub time: f64,
    pub delta: f64,
    pub index: u64,
}
