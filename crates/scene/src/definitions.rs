//! What a scene file says of each thing: how a world is to hold it, and the tracks that move it.

use std::sync::Arc;

use framewright_assets::{Purpose, model::parents_first};
use framewright_world::{Light, Material, NewObject, Params, Parent, Placement, SceneCamera};
use glam::{EulerRot, Mat3A, Vec3, Vec3A};

use crate::motion::{Moment, Tracks};

/// Objects and lights, which give their parents by index.
#[derive(Debug, Default)]
pub(crate) struct Blueprint {
    pub objects: Vec<ObjectDefinition>,
    /// Indices of objects, each after its parent.
    pub parents_first: Vec<usize>,
    pub lights: Vec<LightDefinition>,
}

impl Blueprint {
    /// Adds the shapes of its maps. A cycle of parents must have been reported already.
    pub fn new(mut objects: Vec<ObjectDefinition>, lights: Vec<LightDefinition>) -> Self {
        let shapes = objects.iter().enumerate().flat_map(|(object, map)| {
            let parent = Some(Parent { object, joint: None });
            map.shapes.iter().map(move |shape| ObjectDefinition { parent, ..shape.clone() })
        });
        objects.extend(shapes.collect::<Vec<_>>());
        Self { parents_first: order(&objects).unwrap_or_default(), objects, lights }
    }
}

/// Indices of objects, each after its parent; or one that is its own ancestor.
pub(crate) fn order(objects: &[ObjectDefinition]) -> Result<Vec<usize>, usize> {
    let parents: Vec<_> = objects.iter().map(|object| Some(object.parent?.object)).collect();
    parents_first(&parents)
}

#[derive(Clone, Debug, Default)]
pub(crate) struct ObjectDefinition {
    pub name: Option<String>,
    pub parent: Option<Parent<usize>>,
    /// Of its table.
    pub place: Option<framewright_source::Span>,
    /// All that needs no handle.
    pub new: NewObject,
    /// An index among the scene's materials.
    pub material: Option<usize>,
    /// The same, in place of the model's materials of these names.
    pub part_materials: Arc<[(String, usize)]>,
    pub variation: Option<Variation>,
    pub placement_tracks: Tracks,
    pub value_tracks: Tracks,
    /// A map's, which become its children.
    pub shapes: Arc<[ObjectDefinition]>,
}

impl ObjectDefinition {
    #[inline]
    pub fn placement(&self, now: Moment<'_>) -> Placement {
        let mut placement = self.new.placement;
        placement.is_keyframed = !self.placement_tracks.is_empty();
        self.placement_tracks
            .apply(now, |key, it| place(&mut placement, key, Vec3::from_slice(it)));
        if let Some(Variation { shift, turn, size }) = self.variation {
            placement.position += Vec3A::from(shift);
            placement.scale *= size;
            if turn != 0.0 {
                placement.rotation = Mat3A::from_rotation_y(turn) * placement.rotation;
            }
        }
        placement
    }
}

/// Sets one of the keys that a scene file has for a placement.
pub(crate) fn place(placement: &mut Placement, key: &str, value: Vec3) {
    match key {
        "position" => placement.position = value.into(),
        "scale" => placement.scale = value,
        _ => {
            let [pitch, yaw, roll] = value.to_array().map(f32::to_radians);
            placement.rotation = Mat3A::from_euler(EulerRot::YXZ, yaw, pitch, roll);
        }
    }
}

/// How one copy in a grid or a scatter differs from the object as written.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Variation {
    pub shift: Vec3,
    /// Radians around the parent's Y axis.
    pub turn: f32,
    pub size: f32,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct LightDefinition {
    pub name: Option<String>,
    pub parent: Option<Parent<usize>>,
    pub light: Light,
    pub params: Params,
    pub tracks: Tracks,
}

impl LightDefinition {
    /// Hands its params' tracks to `set_param`.
    pub fn at(&self, now: Moment<'_>, mut set_param: impl FnMut(&str, &[f32])) -> Light {
        let mut light = self.light;
        self.tracks.apply(now, |key, value| match key {
            _ if self.params.has(key) => set_param(key, value),
            "position" => light.position.copy_from_slice(value),
            "direction" => {
                light.direction = Vec3::from_slice(value).normalize_or(Vec3::NEG_Y).into()
            }
            "color" => light.color.copy_from_slice(value),
            "intensity" => light.intensity = value[0],
            "range" => light.range = Some(value[0]),
            "inner_angle" => light.inner_angle = value[0],
            _ => light.outer_angle = value[0],
        });
        light
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct MaterialDefinition {
    /// `None` for what an object makes of one of its model's.
    pub name: Option<String>,
    pub material: Material,
    pub tracks: Tracks,
}

impl MaterialDefinition {
    /// What the texture of this name is to it.
    pub fn purpose_of(&self, texture: &str) -> Purpose {
        let cutoff_moves = self.tracks.moves("cutoff") || self.tracks.fades("color");
        match self.material.pbr.purpose_of(texture) {
            // Mips can keep the coverage of only one cutoff.
            Purpose::Cutout { .. } if cutoff_moves => Purpose::Blended,
            purpose => purpose,
        }
    }

    pub fn drive(&self, material: &mut Material, now: Moment<'_>) {
        let Material { pbr, emissive_strength, values, .. } = material;
        self.tracks.apply(now, |key, value| match key {
            _ if values.given.has(key) => _ = values.given.set(key, value),
            "color" => pbr.color.copy_from_slice(value),
            "roughness" => pbr.roughness = value[0],
            "metallic" => pbr.metallic = value[0],
            "emissive" => pbr.emissive.copy_from_slice(value),
            "emissive_strength" => *emissive_strength = value[0],
            "cutoff" => pbr.cutoff = value[0],
            "uv_scale" => pbr.uv_transform = [value[0], 0.0, 0.0, value[1]],
            _ => pbr.uv_offset.copy_from_slice(value),
        });
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct CameraDefinition {
    pub parent: Option<Parent<usize>>,
    pub camera: SceneCamera,
    pub tracks: Tracks,
}

impl CameraDefinition {
    pub fn drive(&self, camera: &mut SceneCamera, now: Moment<'_>) {
        self.tracks.apply(now, |key, value| match key {
            "position" => camera.position = Some(Vec3::from_slice(value)),
            "look_at" => camera.look_at = Some(Vec3::from_slice(value)),
            "up" => camera.up = Some(Vec3::from_slice(value)),
            "roll" => camera.roll = value[0],
            "fov" => camera.fov = Some(value[0]),
            "height" => camera.height = Some(value[0]),
            "pixels_per_unit" => camera.pixels_per_unit = Some(value[0]),
            "near" => camera.near = Some(value[0]),
            _ => camera.far = Some(value[0]),
        });
    }
}

#[derive(Debug, Default)]
pub(crate) struct EnvironmentDefinition {
    /// Its standard columns and its params.
    pub values: Params,
    pub textures: framewright_model::TextureSet,
    pub tracks: Tracks,
}
