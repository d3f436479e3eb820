//! A scene as loaded: checked, with its names resolved and its assets decoded.

use std::{collections::HashMap, sync::Arc};

use framewright_assets::{Model, model::ModelCamera, shapes::Shape};
use framewright_model::{LightKind, Table};
use framewright_source::{Diagnostic, Diagnostics};
use glam::{Affine3A, EulerRot, Mat3A, Vec3, Vec3A};
use indexmap::IndexMap;

use crate::{
    camera::{CameraRig, angle_at},
    environment::Environment,
    material::Material,
    motion::{Fade, Keys, Moment, Playback},
    sprite::Sprites,
    staging::{PLAIN_ROLE, Role},
};

/// Where a light's range ends if none is given.
const FAINTEST_LIGHT: f32 = 0.01;
const SHORTEST_RANGE: f32 = 0.01;
/// Metres. A model's light without a range falls off by the inverse square alone.
const ENDLESS_RANGE: f32 = 1e6;

/// Free-form values for shaders, by column name. Copies share them until one is changed.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Params(Option<Arc<IndexMap<String, Vec<f32>>>>);

impl Params {
    pub const NONE: Self = Self(None);

    pub fn get(&self, name: &str) -> Option<&[f32]> {
        Some(self.0.as_ref()?.get(name)?)
    }

    pub fn iter(&self) -> impl Iterator<Item = (&str, &[f32])> {
        self.0.iter().flat_map(|all| all.iter()).map(|(name, value)| (&name[..], &value[..]))
    }

    pub fn has(&self, name: &str) -> bool {
        self.0.as_ref().is_some_and(|all| all.contains_key(name))
    }

    pub fn set(&mut self, name: &str, value: &[f32]) {
        Arc::make_mut(self.0.get_or_insert_default()).insert(name.to_owned(), value.to_vec());
    }

    pub fn write_row(&self, table: &mut Table, row: usize) {
        self.iter().for_each(|(name, value)| table.set(name, row, value));
    }
}

/// Everything that a scene's files say. The default is the empty scene.
#[derive(Debug, Default)]
pub struct SceneDescription {
    pub(crate) cameras: Vec<CameraRig>,
    pub(crate) active_camera: usize,
    pub(crate) environment: Environment,
    pub(crate) materials: IndexMap<String, Material>,
    pub(crate) shapes: HashMap<Shape, Arc<Model>>,
    pub(crate) objects: Vec<Object>,
    /// Indices of objects, each after its parent.
    pub(crate) parents_first: Vec<usize>,
    pub(crate) lights: Vec<Light>,
    /// For the pipeline's params.
    pub(crate) params: Params,
    pub(crate) param_keys: Keys,
    /// A glTF file is all of it.
    pub(crate) is_lone_model: bool,
    pub(crate) warnings: Diagnostics,
}

impl SceneDescription {
    pub fn warnings(&self) -> &Diagnostics {
        &self.warnings
    }

    /// Each tag that an object has, once.
    pub fn tags(&self) -> Vec<&str> {
        let tags = self.objects.iter().flat_map(|object| object.tags.iter().map(String::as_str));
        tags.collect::<std::collections::BTreeSet<_>>().into_iter().collect()
    }

    /// The pipeline params that it sets, with or without keyframes.
    pub fn param_names(&self) -> Vec<String> {
        let mut names: Vec<String> = self.params.iter().map(|(name, _)| name.to_owned()).collect();
        self.param_keys.apply(Moment::at(0.0), |name, _| names.push(name.to_owned()));
        names
    }

    pub fn camera_names(&self) -> impl Iterator<Item = &str> {
        self.cameras.iter().filter_map(|camera| camera.name.as_deref())
    }

    /// An error, with a suggestion, unless it has a camera of this name.
    pub fn check_camera(&self, name: &str) -> Result<(), Diagnostic> {
        if self.camera_names().any(|own| own == name) {
            return Ok(());
        }
        let error = Diagnostic::error(format!("the scene has no camera named `{name}`"));
        Err(error.suggest(name, self.camera_names()))
    }
}

/// An object, or one node of its model, that something moves with.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Parent {
    pub object: usize,
    pub joint: Option<usize>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Object {
    pub name: Option<String>,
    pub parent: Option<Parent>,
    pub placement: Placement,
    pub placement_keys: Keys,
    pub variation: Option<Variation>,
    /// A shape is a model of one part, and a group has none.
    pub model: Option<Arc<Model>>,
    /// A sprite or a map has these in place of a model.
    pub sprites: Option<Arc<Sprites>>,
    /// A clip of its model, or an animation of its sheet.
    pub playback: Option<Playback>,
    /// The poses that `playback` is taking over from, oldest first.
    pub fades: Option<Arc<[Fade]>>,
    /// Replaces all of the model's materials.
    pub material: Option<usize>,
    pub tags: Arc<[String]>,
    pub shadowless: bool,
    /// Only shadow views, and passes that name one of its tags, draw it.
    pub hidden: bool,
    pub layer: f32,
    pub params: Params,
    pub value_keys: Keys,
    pub role: Option<Arc<Role>>,
}

impl Object {
    #[inline]
    pub fn role(&self) -> &Role {
        self.role.as_deref().unwrap_or(&PLAIN_ROLE)
    }

    /// Whether it shares its parent's place in the order, as a sword in a hand does.
    pub fn sorts_with_parent(&self) -> bool {
        self.parent.is_some_and(|parent| parent.joint.is_some() || self.role().part_of_parent)
    }

    #[inline]
    pub fn follows_clock(&self) -> bool {
        let plays_clip = (self.playback.is_some() || self.fades.is_some()) && self.model.is_some();
        self.placement.spin != 0.0 || plays_clip || !self.placement_keys.is_empty()
    }

    /// Its transform within its parent.
    #[inline]
    pub fn local(&self, now: Moment<'_>) -> Affine3A {
        let mut placement = self.placement;
        self.placement_keys.apply(now, |name, value| placement.set(name, Vec3::from_slice(value)));
        if let Some(Variation { shift, turn, size }) = self.variation {
            placement.position += Vec3A::from(shift);
            placement.scale *= size;
            if turn != 0.0 {
                placement.rotation = Mat3A::from_rotation_y(turn) * placement.rotation;
            }
        }
        placement.at(now.time)
    }

    /// The shapes of its map, given its own index.
    pub fn map_shapes(&self, object: usize) -> impl Iterator<Item = Self> {
        let shapes = self.sprites.iter().flat_map(|sprites| &sprites.shapes);
        shapes.map(move |shape| Self {
            parent: Some(Parent { object, joint: None }),
            ..shape.clone()
        })
    }

    /// The cameras of its model, given its own index.
    pub fn model_cameras(&self, object: usize) -> impl Iterator<Item = CameraRig> {
        self.model.iter().flat_map(|model| &model.cameras).map(move |camera| {
            let ModelCamera { node, focus, orthographic, fov, height, near, far, .. } = *camera;
            CameraRig {
                name: Some(camera.name.clone()),
                parent: Some(Parent { object, joint: Some(node) }),
                position: Some(Vec3::ZERO),
                look_at: Some(Vec3::NEG_Z * focus),
                orthographic,
                fov,
                height,
                near,
                far,
                ..CameraRig::default()
            }
        })
    }

    /// The lights of its model, given its own index.
    pub fn model_lights(&self, object: usize) -> impl Iterator<Item = Light> {
        self.model.iter().flat_map(|model| &model.lights).map(move |light| {
            let plain = Light::new(light.kind);
            Light {
                parent: Some(Parent { object, joint: Some(light.node) }),
                direction: Vec3::NEG_Z,
                color: light.color,
                intensity: light.intensity,
                range: light.range.or(Some(ENDLESS_RANGE)),
                cone: light.cone.unwrap_or(plain.cone),
                shadows: light.kind == LightKind::Sun,
                is_metered: true,
                ..plain
            }
        })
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

/// An object's place within its parent.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Placement {
    pub position: Vec3A,
    pub rotation: Mat3A,
    pub scale: Vec3,
    /// Degrees a second around its own Y axis.
    pub spin: f32,
}

impl Default for Placement {
    fn default() -> Self {
        Self { position: Vec3A::ZERO, rotation: Mat3A::IDENTITY, scale: Vec3::ONE, spin: 0.0 }
    }
}

impl Placement {
    /// Sets one of the keys that a scene file has for it.
    pub fn set(&mut self, key: &str, value: Vec3) {
        match key {
            "position" => self.position = value.into(),
            "scale" => self.scale = value,
            _ => {
                let [pitch, yaw, roll] = value.to_array().map(f32::to_radians);
                self.rotation = Mat3A::from_euler(EulerRot::YXZ, yaw, pitch, roll);
            }
        }
    }

    #[inline]
    pub fn at(&self, time: f64) -> Affine3A {
        let (sin, cos) = angle_at(self.spin, time).sin_cos();
        let Mat3A { x_axis, y_axis, z_axis } = self.rotation;
        let matrix3 = Mat3A::from_cols(
            (x_axis * cos - z_axis * sin) * self.scale.x,
            y_axis * self.scale.y,
            (x_axis * sin + z_axis * cos) * self.scale.z,
        );
        Affine3A { matrix3, translation: self.position }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Light {
    pub name: Option<String>,
    pub kind: LightKind,
    /// In whose space `position` and `direction` lie.
    pub parent: Option<Parent>,
    pub position: Vec3,
    pub direction: Vec3,
    pub color: [f32; 3],
    pub intensity: f32,
    pub range: Option<f32>,
    /// A spot's inner and outer half-angles, in radians.
    pub cone: [f32; 2],
    pub shadows: bool,
    /// A model brought it, in units that may be real ones.
    pub is_metered: bool,
    pub params: Params,
    pub keys: Keys,
}

impl Light {
    pub fn new(kind: LightKind) -> Self {
        Self {
            name: None,
            kind,
            parent: None,
            position: Vec3::ZERO,
            direction: Vec3::NEG_Y,
            color: [1.0; 3],
            intensity: 1.0,
            range: None,
            cone: [0.0, std::f32::consts::FRAC_PI_4],
            shadows: false,
            is_metered: false,
            params: Params::default(),
            keys: Keys::default(),
        }
    }

    /// Sets one of the keys that a scene file has for it, or a param.
    pub fn set(&mut self, key: &str, value: &[f32]) {
        match key {
            _ if self.params.has(key) => self.params.set(key, value),
            "position" => self.position = Vec3::from_slice(value),
            "direction" => self.direction = Vec3::from_slice(value).normalize_or(Vec3::NEG_Y),
            "color" => self.color.copy_from_slice(value),
            "intensity" => self.intensity = value[0],
            "range" => self.range = Some(value[0]),
            "inner_angle" => self.cone[0] = value[0].to_radians(),
            _ => self.cone[1] = value[0].to_radians(),
        }
    }

    pub fn range(&self) -> f32 {
        let fades_out = || (self.intensity / FAINTEST_LIGHT).sqrt().max(SHORTEST_RANGE);
        self.range.unwrap_or_else(fades_out)
    }

    /// How many elements of a lights view it takes.
    pub fn shadow_views(&self) -> u32 {
        match (self.shadows, self.kind) {
            (true, LightKind::Point) => 6,
            (true, LightKind::Spot) => 1,
            _ => 0,
        }
    }
}
