//! Moving a camera around the point that it looks at.

use std::f32::consts::FRAC_PI_2;

use framewright_engine::{Camera, Projection};
use glam::{EulerRot, Quat, Vec2, Vec3};

const RADIANS_A_PIXEL: f32 = 0.005;
const ZOOM_A_NOTCH: f32 = 0.88;
/// Just short of straight up or down, where the picture would turn over.
const STEEPEST: f32 = FRAC_PI_2 - 0.01;
/// In metres: the limits of the distance and of an orthographic picture's height.
const SMALLEST: f32 = 1e-3;
const LARGEST: f32 = 1e6;

#[derive(Clone, Copy, Debug)]
pub enum Motion {
    /// A drag, in pixels to the right and down.
    Orbit(Vec2),
    Pan(Vec2),
    /// Notches of the wheel; positive is closer.
    Zoom(f32),
}

impl Motion {
    pub fn apply(self, mut camera: Camera, window_height: f32) -> Camera {
        let mut pivot = Vec3::from(camera.look_at);
        let offset = Vec3::from(camera.position) - pivot;
        let mut distance = offset.length();
        let mut yaw = offset.x.atan2(offset.z);
        let mut elevation = offset.y.atan2(offset.x.hypot(offset.z));
        let turn = |yaw, elevation: f32| Quat::from_euler(EulerRot::YXZ, yaw, -elevation, 0.0);

        match (self, &mut camera.projection) {
            (Self::Orbit(pixels), _) => {
                yaw -= pixels.x * RADIANS_A_PIXEL;
                elevation = (elevation + pixels.y * RADIANS_A_PIXEL).clamp(-STEEPEST, STEEPEST);
            }
            (Self::Pan(pixels), projection) => {
                // What lies at the pivot's depth stays under the cursor.
                let metres_high = match *projection {
                    Projection::Perspective { fov } => {
                        2.0 * distance * (fov.to_radians() / 2.0).tan()
                    }
                    Projection::Orthographic { height } => height,
                };
                let step = Vec3::new(-pixels.x, pixels.y, 0.0) * metres_high / window_height;
                pivot += turn(yaw, elevation) * step;
            }
            (Self::Zoom(notches), Projection::Perspective { .. }) => {
                distance = zoomed(distance, notches);
                // Backing away should not push the subject through the far plane.
                camera.far = camera.far.max(2.0 * distance);
            }
            (Self::Zoom(notches), Projection::Orthographic { height }) => {
                *height = zoomed(*height, notches);
            }
        }
        let position = pivot + turn(yaw, elevation) * Vec3::Z * distance;
        Camera { position: position.into(), look_at: pivot.into(), ..camera }
    }
}

fn zoomed(length: f32, notches: f32) -> f32 {
    (length * ZOOM_A_NOTCH.powf(notches)).clamp(SMALLEST, LARGEST)
}

#[cfg(test)]
mod tests {
    use glam::{vec2, vec3};

    use super::*;

    const CAMERA: Camera = Camera {
        position: [0.0, 1.0, 4.0],
        look_at: [0.0, 1.0, 0.0],
        projection: Projection::Perspective { fov: 90.0 },
        near: 0.1,
        far: 100.0,
    };

    fn position_after(motion: Motion) -> Vec3 {
        motion.apply(CAMERA, 100.0).position.into()
    }

    #[test]
    fn the_scene_follows_the_cursor() {
        let quarter_turn = Motion::Orbit(vec2(FRAC_PI_2 / RADIANS_A_PIXEL, 0.0));
        assert!(position_after(quarter_turn).abs_diff_eq(vec3(-4.0, 1.0, 0.0), 1e-4));
        // The window is 8 m high at the pivot.
        assert!(
            position_after(Motion::Pan(vec2(25.0, 50.0))).abs_diff_eq(vec3(-2.0, 5.0, 4.0), 1e-4)
        );
    }

    #[test]
    fn the_camera_passes_neither_the_pole_nor_the_pivot() {
        let above = position_after(Motion::Orbit(vec2(0.0, 1e4)));
        assert!(above.y > 4.9 && above.z > 0.0);
        assert!((0.0005..0.01).contains(&position_after(Motion::Zoom(1e4)).z));
        assert!(position_after(Motion::Zoom(-1e4)).is_finite());
    }

    #[test]
    fn an_orthographic_camera_zooms_without_moving() {
        let flat = |height| Camera { projection: Projection::Orthographic { height }, ..CAMERA };
        assert_eq!(Motion::Zoom(1.0).apply(flat(1.0), 100.0), flat(ZOOM_A_NOTCH));
    }
}
