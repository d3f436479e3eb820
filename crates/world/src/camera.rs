//! A camera at one moment.

use glam::{Mat3, Quat, Vec3};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    pub position: [f32; 3],
    pub look_at: [f32; 3],
    /// What points up in its picture. Along the line of sight it counts for nothing, and Y stands
    /// in for it; looking straight down, -Z.
    pub up: [f32; 3],
    pub projection: Projection,
    pub near: f32,
    pub far: f32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Projection {
    /// `fov` is the vertical field of view, in degrees.
    Perspective { fov: f32 },
    /// `height` is that of the picture, in metres.
    Orthographic { height: f32 },
}

/// The axes of an upright view along a unit direction.
pub fn upright_axes(forward: Vec3) -> Mat3 {
    axes_with(forward, Vec3::Y).unwrap_or(Mat3::from_cols(
        Vec3::X,
        Vec3::X.cross(forward),
        -forward,
    ))
}

fn axes_with(forward: Vec3, up: Vec3) -> Option<Mat3> {
    let right =
        Some(forward.cross(up)).filter(|right| right.length_squared() >= 1e-12)?.normalize();
    Some(Mat3::from_cols(right, right.cross(forward), -forward))
}

impl Camera {
    /// Right, up and backwards.
    pub fn axes(&self) -> Mat3 {
        let forward =
            (Vec3::from(self.look_at) - Vec3::from(self.position)).normalize_or(Vec3::NEG_Z);
        let up = Vec3::from(self.up).normalize_or_zero();
        axes_with(forward, up).unwrap_or_else(|| upright_axes(forward))
    }

    /// Turned anticlockwise around its line of sight, as seen from behind it.
    pub fn rolled(self, degrees: f32) -> Self {
        if degrees == 0.0 {
            return self;
        }
        let (axes, (sin, cos)) = (self.axes(), degrees.to_radians().sin_cos());
        Self { up: (axes.y_axis * cos - axes.x_axis * sin).into(), ..self }
    }

    pub(crate) fn orbited(self, degrees_a_second: f32, time: f64) -> Self {
        if degrees_a_second == 0.0 {
            return self;
        }
        let center = Vec3::from(self.look_at);
        let turn = Quat::from_rotation_y(angle_at(degrees_a_second, time));
        Self { position: (center + turn * (Vec3::from(self.position) - center)).into(), ..self }
    }
}

/// In radians, less whole turns, so that it stays precise however long the clock has run.
#[inline]
pub(crate) fn angle_at(degrees_a_second: f32, time: f64) -> f32 {
    let turns = f64::from(degrees_a_second) * time * (1.0 / 360.0);
    (turns - turns as i64 as f64) as f32 * std::f32::consts::TAU
}
