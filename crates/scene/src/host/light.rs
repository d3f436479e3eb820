//! A host's lights.

use framewright_model::LightKind;
use framewright_source::Diagnostic;
use glam::Vec3;

use super::{finite, require};
use crate::description::Light;

/// A light. Its fields mean what the keys of a scene file's light do.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LightData {
    pub kind: LightKind,
    pub position: [f32; 3],
    /// The way that a sun's or spot's light travels.
    pub direction: [f32; 3],
    /// Linear.
    pub color: [f32; 3],
    /// A sun's irradiance, or another light's at one metre.
    pub intensity: f32,
    /// Where it ends; if `None`, where its irradiance would fall to 0.01.
    pub range: Option<f32>,
    /// Degrees from a spot's axis at which it starts to dim.
    pub inner_angle: f32,
    /// Degrees from a spot's axis at which it ends.
    pub outer_angle: f32,
    pub shadows: bool,
}

/// A white point light at the origin.
impl Default for LightData {
    fn default() -> Self {
        Self::of(&Light::new(LightKind::Point))
    }
}

impl LightData {
    pub(crate) fn of(light: &Light) -> Self {
        let [inner_angle, outer_angle] = light.cone.map(f32::to_degrees);
        Self {
            kind: light.kind,
            position: light.position.into(),
            direction: light.direction.into(),
            color: light.color,
            intensity: light.intensity,
            range: light.range,
            inner_angle,
            outer_angle,
            shadows: light.shadows,
        }
    }

    pub(crate) fn check(&self) -> Result<(), Diagnostic> {
        finite("position", &self.position)?;
        finite("direction", &self.direction)?;
        finite("color", &self.color)?;
        finite("intensity", &[self.intensity])?;
        finite("range", self.range.as_slice())?;
        finite("inner_angle", &[self.inner_angle])?;
        finite("outer_angle", &[self.outer_angle])?;
        require(self.intensity >= 0.0, "`intensity` must be 0 or more")?;
        require(self.range.is_none_or(|range| range > 0.0), "`range` must be more than 0")?;
        let is_aimed = self.kind == LightKind::Point || self.direction != [0.0; 3];
        require(is_aimed, "`direction` cannot be zero")?;
        if self.kind == LightKind::Spot {
            let opens = self.outer_angle > 0.0 && self.outer_angle <= 90.0;
            require(opens, "`outer_angle` must be more than 0 degrees, and at most 90")?;
            let is_within = (0.0..=self.outer_angle).contains(&self.inner_angle);
            require(is_within, "`inner_angle` must be from 0 to `outer_angle`")?;
        }
        Ok(())
    }

    /// The light keeps its parent and params, and loses the keyframes on all else.
    pub(crate) fn overwrite(&self, light: &mut Light) {
        light.kind = self.kind;
        light.position = self.position.into();
        let direction = Vec3::from(self.direction).as_dvec3().try_normalize();
        light.direction = direction.map_or(Vec3::NEG_Y, |direction| direction.as_vec3());
        light.color = self.color;
        light.intensity = self.intensity;
        light.range = self.range;
        light.cone = [self.inner_angle, self.outer_angle].map(f32::to_radians);
        light.shadows = self.shadows;
        light.keys.keep(|name| light.params.has(name));
    }
}
