//! Turning sprites to the camera.

use glam::{Affine3A, Mat3A, Vec2, Vec3, Vec3A};
use schemars::JsonSchema;
use serde::Deserialize;

use crate::camera::Camera;

/// How a sprite turns to face the camera.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Billboard {
    /// It does not turn.
    #[default]
    None = 0,
    /// It turns around the vertical, so that it stays upright on the ground.
    Upright = 1,
    /// It turns until it is parallel to the image plane.
    Camera = 2,
}

/// The camera's right, up and backwards. Billboards follow these and not its position, so they
/// stay parallel to one another, and a camera that only travels moves none of them.
#[derive(Clone, Copy, Debug, Default)]
pub struct CameraAxes(Mat3A);

impl CameraAxes {
    pub fn of(camera: &Camera) -> Self {
        Self(camera.axes().into())
    }

    /// By more than the rounding errors of a camera that travels.
    pub fn differ_from(&self, other: &Self) -> bool {
        !self.0.abs_diff_eq(other.0, 1e-5)
    }

    fn upright(&self) -> Mat3A {
        // A camera that rolls has no level axis of its own, unless it looks straight down.
        let level = Vec3A::Y.cross(self.0.z_axis);
        let right = if level.length_squared() < 1e-8 { self.0.x_axis } else { level.normalize() };
        Mat3A::from_cols(right, Vec3A::Y, right.cross(Vec3A::Y))
    }

    /// Which way a direction along the ground points on the screen, with y up.
    pub fn heading(&self, direction: Vec3A) -> Vec2 {
        let Mat3A { x_axis, z_axis, .. } = self.upright();
        Vec2::new(direction.dot(x_axis), -direction.dot(z_axis))
    }
}

impl Billboard {
    /// Keeps the place, the size, the roll and any mirroring.
    #[inline]
    pub fn turn(self, world: Affine3A, camera: &CameraAxes) -> Affine3A {
        let axes = match self {
            Self::None => return world,
            Self::Upright => camera.upright(),
            Self::Camera => camera.0,
        };
        let Mat3A { x_axis, y_axis, z_axis } = world.matrix3;
        let width = x_axis.length().copysign(world.matrix3.determinant());
        let size = Vec3::new(width, y_axis.length(), z_axis.length());
        let roll = Vec2::new(y_axis.y / size.y, x_axis.y / size.x).normalize_or(Vec2::X);
        let rolled = Mat3A::from_cols(
            (axes.x_axis * roll.x + axes.y_axis * roll.y) * size.x,
            (axes.y_axis * roll.x - axes.x_axis * roll.y) * size.y,
            axes.z_axis * size.z,
        );
        Affine3A { matrix3: rolled, ..world }
    }
}
