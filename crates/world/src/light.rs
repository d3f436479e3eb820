//! One light, and the checks on it.

use framewright_assets::model::ModelLight;
use framewright_model::LightKind;
use framewright_source::Diagnostic;
use glam::Vec3;

use crate::values::{finite, require};

pub const LIGHT_COLUMNS: [(&str, usize); 10] = [
    ("kind", 1),
    ("position", 3),
    ("direction", 3),
    ("color", 3),
    ("intensity", 1),
    ("radiance", 3),
    ("range", 1),
    ("cone", 2),
    ("shadows", 1),
    ("shadow_view", 1),
];

/// Where a light's range ends if none is given.
const FAINTEST_LIGHT: f32 = 0.01;
const SHORTEST_RANGE: f32 = 0.01;
/// Metres. A model's light without a range falls off by the inverse square alone.
const ENDLESS_RANGE: f32 = 1e6;

/// Its fields mean what the keys of a scene file's light do.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Light {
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
impl Default for Light {
    fn default() -> Self {
        Self {
            kind: LightKind::Point,
            position: [0.0; 3],
            direction: [0.0, -1.0, 0.0],
            color: [1.0; 3],
            intensity: 1.0,
            range: None,
            inner_angle: 0.0,
            outer_angle: 45.0,
            shadows: false,
        }
    }
}

impl Light {
    /// In the space of its node.
    pub fn of_model(light: &ModelLight, gain: f32) -> Self {
        let plain = Self::default();
        let cone = light.cone.map(|cone| cone.map(f32::to_degrees));
        let [inner_angle, outer_angle] = cone.unwrap_or([plain.inner_angle, plain.outer_angle]);
        Self {
            kind: light.kind,
            direction: [0.0, 0.0, -1.0],
            color: light.color,
            intensity: light.intensity * gain,
            range: light.range.or(Some(ENDLESS_RANGE)),
            inner_angle,
            outer_angle,
            shadows: light.kind == LightKind::Sun,
            ..plain
        }
    }

    pub fn reach(&self) -> f32 {
        let fades_out = || (self.intensity / FAINTEST_LIGHT).sqrt().max(SHORTEST_RANGE);
        self.range.unwrap_or_else(fades_out)
    }

    /// Its intensity in its brightest channel.
    pub fn strength(&self) -> f32 {
        self.intensity * Vec3::from(self.color).max_element()
    }

    pub fn is_shadowing_sun(&self) -> bool {
        self.kind == LightKind::Sun && self.shadows
    }

    /// How many elements of a lights view it takes.
    pub fn shadow_views(&self) -> u32 {
        match (self.shadows, self.kind) {
            (true, LightKind::Point) => 6,
            (true, LightKind::Spot) => 1,
            _ => 0,
        }
    }

    /// With a direction of unit length.
    pub(crate) fn checked(self) -> Result<Self, Diagnostic> {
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
        let direction = Vec3::from(self.direction).as_dvec3().try_normalize();
        Ok(Self { direction: direction.map_or(Vec3::NEG_Y, |it| it.as_vec3()).into(), ..self })
    }
}
