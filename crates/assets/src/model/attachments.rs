//! The lights and cameras on a model's nodes. Both point along their node's -Z.

use framewright_model::LightKind;

use super::Model;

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
    /// One of the model's, if clips show and hide it.
    pub switch: Option<usize>,
    /// If clips change it: where its colour, intensity, range and cone start in the model's weights.
    pub first_weight: Option<usize>,
}

impl ModelLight {
    pub fn is_animated(&self) -> bool {
        self.switch.is_some() || self.first_weight.is_some()
    }

    /// As a pose of its model has it. It is dark while it is hidden.
    pub fn posed(&self, model: &Model, weights: &[f32]) -> Self {
        let mut light = self.clone();
        if let Some(run) = self.first_weight.and_then(|first| weights[first..].first_chunk()) {
            // A cubic curve may overshoot.
            let [red, green, blue, intensity, range, inner, outer] = run.map(|it| it.max(0.0));
            (light.color, light.intensity) = ([red, green, blue], intensity);
            light.range = Some(range).filter(|&range| range > 0.0);
            light.cone = self.cone.and(Some([inner, outer]));
        }
        if !model.shows(self.switch, weights) {
            light.intensity = 0.0;
        }
        light
    }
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
    /// If clips change its lens: where that starts in the model's weights.
    pub first_weight: Option<usize>,
}

impl ModelCamera {
    /// `opening` is the field of view in radians, or half the height if it is orthographic.
    pub fn with_lens(self, [opening, near, far]: [f32; 3]) -> Self {
        let positive = |number: f32| Some(number).filter(|&number| number > 0.0);
        let far = Some(far).filter(|&far| far > near.max(0.0));
        if self.orthographic {
            return Self { height: positive(2.0 * opening.abs()), near: Some(near), far, ..self };
        }
        let fov = positive(opening.to_degrees()).filter(|&fov| fov < 180.0);
        Self { fov, near: positive(near), far, ..self }
    }

    /// As a pose of its model has it, if clips change it.
    pub fn posed(&self, weights: &[f32]) -> Option<Self> {
        let lens = *weights[self.first_weight?..].first_chunk()?;
        Some(self.clone().with_lens(lens))
    }
}
