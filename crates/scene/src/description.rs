//! A scene as loaded: checked, with its names resolved and its assets decoded.

use std::sync::Arc;

use framewright_source::Diagnostics;
use glam::{Affine3A, Mat3A, Vec3, Vec3A};

use crate::{
    camera::{CameraRig, angle_at},
    language::LightKind,
    material::Material,
    model::Model,
};

/// Where a light's range ends if none is given.
const FAINTEST_LIGHT: f32 = 0.01;
const SHORTEST_RANGE: f32 = 0.01;

/// Free-form values for shaders, by column name.
pub(crate) type Params = Vec<(String, Vec<f32>)>;

/// Everything that a scene's files say. The default is the empty scene.
#[derive(Debug, Default)]
pub struct SceneDescription {
    pub(crate) camera: CameraRig,
    pub(crate) environment: Environment,
    pub(crate) materials: Vec<Material>,
    pub(crate) objects: Vec<Object>,
    /// Indices of objects, each after its parent.
    pub(crate) parents_first: Vec<usize>,
    /// In the order of the lights table.
    pub(crate) lights: Vec<Light>,
    pub(crate) warnings: Diagnostics,
}

impl SceneDescription {
    pub fn warnings(&self) -> &Diagnostics {
        &self.warnings
    }
}

#[derive(Debug, Default)]
pub(crate) struct Environment {
    pub ambient: [f32; 3],
    pub background: [f32; 3],
    pub params: Params,
}

#[derive(Debug, Default)]
pub(crate) struct Object {
    pub parent: Option<usize>,
    pub placement: Placement,
    /// A shape is a model of one part, and a group has none.
    pub model: Option<Arc<Model>>,
    /// Replaces all of the model's materials.
    pub material: Option<usize>,
    pub tags: Vec<String>,
    pub shadowless: bool,
    pub params: Params,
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
    pub kind: LightKind,
    /// The object in whose space `position` and `direction` lie.
    pub parent: Option<usize>,
    pub position: Vec3,
    pub direction: Vec3,
    pub color: [f32; 3],
    pub intensity: f32,
    pub range: Option<f32>,
    /// A spot's inner and outer half-angles, in radians.
    pub cone: [f32; 2],
    pub shadows: bool,
    pub params: Params,
}

impl Light {
    pub fn new(kind: LightKind) -> Self {
        Self {
            kind,
            parent: None,
            position: Vec3::ZERO,
            direction: Vec3::NEG_Y,
            color: [1.0; 3],
            intensity: 1.0,
            range: None,
            cone: [0.0, std::f32::consts::FRAC_PI_4],
            shadows: false,
            params: Params::new(),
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
