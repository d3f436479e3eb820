//! Lights.

use framewright_engine::{self as engine, LightData};

/// How a light spreads.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum LightKind {
    /// From one direction, everywhere.
    Sun,
    /// From a point, all round.
    Point,
    /// From a point, in a cone.
    Spot,
}

/// A light, in the scene language's units.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Light {
    /// How it spreads.
    pub kind: LightKind,
    /// Where a point or spot light is.
    pub position: [f32; 3],
    /// The way that a sun's or a spot's light travels.
    pub direction: [f32; 3],
    /// Linear RGB.
    pub color: [f32; 3],
    /// A sun of pi shows a matte surface that faces it in its base colour.
    pub intensity: f32,
    /// Where it ends; with `None`, where it has grown faint.
    pub range: Option<f32>,
    /// The half-angle within which a spot is at full strength.
    pub inner_angle: f32,
    /// The half-angle at which a spot ends.
    pub outer_angle: f32,
    /// Whether it casts shadows.
    pub shadows: bool,
}

impl Light {
    /// A white point light without shadows.
    pub fn point(position: [f32; 3], intensity: f32) -> Self {
        Self {
            kind: LightKind::Point,
            position,
            direction: [0.0, -1.0, 0.0],
            color: [1.0; 3],
            intensity,
            range: None,
            inner_angle: 0.0,
            outer_angle: 45.0,
            shadows: false,
        }
    }

    /// A white spot light without shadows.
    pub fn spot(position: [f32; 3], direction: [f32; 3], intensity: f32) -> Self {
        Self { kind: LightKind::Spot, direction, ..Self::point(position, intensity) }
    }

    /// A white sun with shadows.
    pub fn sun(direction: [f32; 3], intensity: f32) -> Self {
        Self { kind: LightKind::Sun, direction, shadows: true, ..Self::point([0.0; 3], intensity) }
    }

    pub(crate) fn to_engine(self) -> LightData {
        let Self {
            kind,
            position,
            direction,
            color,
            intensity,
            range,
            inner_angle,
            outer_angle,
            shadows,
        } = self;
        let kind = match kind {
            LightKind::Sun => engine::LightKind::Sun,
            LightKind::Point => engine::LightKind::Point,
            LightKind::Spot => engine::LightKind::Spot,
        };
        LightData {
            kind,
            position,
            direction,
            color,
            intensity,
            range,
            inner_angle,
            outer_angle,
            shadows,
        }
    }

    pub(crate) fn from_engine(light: LightData) -> Self {
        let LightData {
            kind,
            position,
            direction,
            color,
            intensity,
            range,
            inner_angle,
            outer_angle,
            shadows,
        } = light;
        let kind = match kind {
            engine::LightKind::Sun => LightKind::Sun,
            engine::LightKind::Point => LightKind::Point,
            engine::LightKind::Spot => LightKind::Spot,
        };
        Self {
            kind,
            position,
            direction,
            color,
            intensity,
            range,
            inner_angle,
            outer_angle,
            shadows,
        }
    }
}
