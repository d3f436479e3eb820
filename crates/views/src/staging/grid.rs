//! The pixels of an orthographic camera, as a grid in the world.

use std::f32::consts::FRAC_1_SQRT_2;

use framewright_model::Staging;
use framewright_world::{Camera, Projection};
use glam::{EulerRot, Mat3, Vec2, Vec3, Vec3A};

/// The camera's angles are rounded to this many a degree. Panning jolts their last digits, and
/// that would move edges and unsettle the order.
const STEPS_A_DEGREE: f32 = 64.0;
/// Pixels. Round numbers often lie halfway between two pixels, where rounding could go either way.
const TIE_BREAK: f32 = 0.0137;
/// Pixels. Rounding a smaller block would change the zoom and the pitch out of recognition.
const SMALLEST_BLOCK: f32 = 3.5;
/// Degrees, vertical.
const PERSPECTIVE_FOV: f32 = 30.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct PixelGrid {
    /// Right, up and backwards.
    pub axes: Mat3,
    /// A pixel's width in metres.
    pub texel: f32,
}

impl PixelGrid {
    /// The grid of a camera with these axes, after the rules for its zoom and pitch.
    pub fn new(axes: Mat3, texel: f32, rules: Staging) -> Self {
        let forward = -axes.z_axis;
        let steady = |angle: f32| (angle.to_degrees() * STEPS_A_DEGREE).round() / STEPS_A_DEGREE;
        let level = Vec2::new(-forward.z, -forward.x);
        let heading = if level.length() < 1e-6 { 0.0 } else { level.to_angle() };
        let level_right = axes.transpose() * Vec3::new(heading.cos(), 0.0, -heading.sin());
        let (yaw, roll) = (steady(heading), steady(-level_right.truncate().to_angle()));
        let mut pitch = steady((-forward.y).atan2(level.length())).to_radians();
        // From one block to the next, across the screen, in the nearest of the eight main views.
        let is_diagonal = (yaw / 45.0).round() % 2.0 != 0.0;
        let step = if is_diagonal { FRAC_1_SQRT_2 } else { 1.0 };
        let pixels = step / texel;
        let is_large = pixels >= SMALLEST_BLOCK;
        let texel = if rules.snap_zoom && is_large { step / pixels.round() } else { texel };
        let pixels = step / texel;
        if rules.snap_pitch && is_large {
            pitch = ((pixels * pitch.sin()).round() / pixels).clamp(-1.0, 1.0).asin();
        }
        Self {
            axes: Mat3::from_euler(EulerRot::YXZ, yaw.to_radians(), -pitch, roll.to_radians()),
            texel,
        }
    }

    /// The shortest way from a point to a corner of a pixel.
    #[inline]
    pub fn offset(&self, point: Vec3A) -> Vec3A {
        let pixel = (self.axes.transpose() * Vec3::from(point)).truncate() / self.texel;
        (self.axes * (to_whole(pixel) * self.texel).extend(0.0)).into()
    }
}

/// What rounding adds to a place in pixels.
#[inline]
pub(super) fn to_whole(pixel: Vec2) -> Vec2 {
    (pixel + TIE_BREAK).round() - pixel
}

/// A camera that shows the same frame at `look_at`, which is `height` metres tall.
pub(crate) fn in_perspective(camera: Camera, height: f32) -> Camera {
    let (look_at, position) = (Vec3::from(camera.look_at), Vec3::from(camera.position));
    let distance = height / 2.0 / (PERSPECTIVE_FOV.to_radians() / 2.0).tan();
    Camera {
        position: (look_at + (position - look_at).normalize_or(Vec3::Z) * distance).into(),
        projection: Projection::Perspective { fov: PERSPECTIVE_FOV },
        near: distance / 20.0,
        far: distance * 2.0 + (camera.far - camera.near),
        ..camera
    }
}
