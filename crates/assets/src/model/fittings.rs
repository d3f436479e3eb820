//! The lights and cameras on a model's nodes. Both point along their node's -Z.

use framewright_model::LightKind;

#[derive(Clone, Debug)]
pub struct ModelLight {
    pub node: usize,
    pub kind: LightKind,
    pub color: [f32; 3],
    /// In lux or candela.
    pub intensity: f32,
    /// Without one it never ends.
    pub range: Option<f32>,
    /// A spot's inner and outer half-angles, in radians.
    pub cone: Option<[f32; 2]>,
}

/// What is `None` is left to whoever shows it.
#[derive(Clone, Debug, Default)]
pub struct ModelCamera {
    pub node: usize,
    pub name: String,
    /// How far ahead the model's centre lies, for a viewer to orbit.
    pub focus: f32,
    pub orthographic: bool,
    /// Vertical, in degrees.
    pub fov: Option<f32>,
    pub height: Option<f32>,
    pub near: Option<f32>,
    pub far: Option<f32>,
}
