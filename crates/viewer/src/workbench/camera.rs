//! Moving a camera: around what it looks at, across it, or on foot.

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
/// Metres a second, in a scene that is not tiny.
const WALKING_SPEED: f32 = 3.0;
/// How long a notch of the wheel walks for.
const SECONDS_A_NOTCH: f32 = 0.25;

/// What dragging and the wheel do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tool {
    Orbit,
    Walk,
    Pan,
    /// They move the picture, and leave the camera alone.
    Magnify,
    /// They, and the keys, are left to a pipeline that reads them.
    Interact,
}

impl Tool {
    pub const ALL: [Self; 5] = [Self::Orbit, Self::Walk, Self::Pan, Self::Magnify, Self::Interact];

    /// A flat scene is not worth orbiting.
    pub fn suiting(camera: &Camera) -> Self {
        if is_flat(camera) { Self::Pan } else { Self::Orbit }
    }

    pub fn drag(self, pixels: Vec2) -> Motion {
        match self {
            Self::Orbit | Self::Interact => Motion::Orbit(pixels),
            Self::Walk => Motion::Look(pixels),
            Self::Pan | Self::Magnify => Motion::Pan(pixels),
        }
    }

    pub fn wheel(self, notches: f32, camera: &Camera) -> Motion {
        match (self, camera.projection) {
            (Self::Walk, Projection::Perspective { .. }) => {
                Motion::Walk(Vec3::Z * notches * SECONDS_A_NOTCH)
            }
            _ => Motion::Zoom(notches),
        }
    }
}

/// Whether it sees the XY plane head on, as a 2D scene's does.
fn is_flat(camera: &Camera) -> bool {
    let backwards = (Vec3::from(camera.position) - Vec3::from(camera.look_at)).normalize_or_zero();
    matches!(camera.projection, Projection::Orthographic { .. }) && backwards.z > 0.9999
}

#[derive(Clone, Copy, Debug)]
pub enum Motion {
    /// A drag, in pixels to the right and down.
    Orbit(Vec2),
    Look(Vec2),
    Pan(Vec2),
    /// Notches of the wheel; positive is closer.
    Zoom(f32),
    /// Seconds of walking rightwards, upwards and forwards.
    Walk(Vec3),
}

impl Motion {
    pub fn apply(self, mut camera: Camera, picture_height: f32) -> Camera {
        let (position, pivot) = (Vec3::from(camera.position), Vec3::from(camera.look_at));
        let offset = position - pivot;
        let distance = offset.length();
        let (axes, level) = (camera.axes(), offset.x.hypot(offset.z));
        // Straight above or below, only the top of the picture says which way it faces.
        let back = if level > 1e-4 * distance { offset } else { -axes.y_axis * offset.y };
        let (yaw, elevation) = (back.x.atan2(back.z), offset.y.atan2(level));
        let turn = |yaw, elevation: f32| Quat::from_euler(EulerRot::YXZ, yaw, -elevation, 0.0);
        let turned = |pixels: Vec2| {
            let elevation = (elevation + pixels.y * RADIANS_A_PIXEL).clamp(-STEEPEST, STEEPEST);
            turn(yaw - pixels.x * RADIANS_A_PIXEL, elevation) * Vec3::Z * distance
        };
        let moved = |step: Vec3| (position + step, pivot + step);
        // How much of the world the picture shows at the pivot's depth.
        let metres_high = match camera.projection {
            Projection::Perspective { fov } => 2.0 * distance * (fov.to_radians() / 2.0).tan(),
            Projection::Orthographic { height } => height,
        };

        let is_flat = is_flat(&camera);
        let (position, pivot) = match (self, &mut camera.projection) {
            (Self::Orbit(pixels), _) => (pivot + turned(pixels), pivot),
            (Self::Look(pixels), _) => (position, position - turned(pixels)),
            (Self::Pan(pixels), _) => {
                let step = Vec3::new(-pixels.x, pixels.y, 0.0) * metres_high / picture_height;
                moved(axes * step)
            }
            (Self::Zoom(notches), Projection::Perspective { .. }) => {
                let distance = zoomed(distance, notches);
                // Backing away should not push the subject through the far plane.
                camera.far = camera.far.max(2.0 * distance);
                (pivot + offset.normalize_or(Vec3::Z) * distance, pivot)
            }
            (Self::Zoom(notches), Projection::Orthographic { height }) => {
                *height = zoomed(*height, notches);
                (position, pivot)
            }
            (Self::Walk(Vec3 { x, y, z }), _) => {
                let speed = (metres_high / 3.0).max(WALKING_SPEED.min(camera.far / 50.0));
                let step = match is_flat {
                    true => axes * Vec3::new(x, y + z, 0.0),
                    false => turn(yaw, 0.0) * Vec3::new(x, y, -z),
                };
                moved(step * speed)
            }
        };
        // Turning by hand levels it, or dragging sideways would not move the picture sideways.
        let up =
            if matches!(self, Self::Orbit(_) | Self::Look(_)) { Vec3::Y.into() } else { camera.up };
        Camera { position: position.into(), look_at: pivot.into(), up, ..camera }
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
        up: [0.0, 1.0, 0.0],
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
    fn a_rolled_camera_pans_along_its_own_picture() {
        let panned = Motion::Pan(vec2(25.0, 0.0)).apply(CAMERA.rolled(90.0), 100.0);
        assert!(Vec3::from(panned.position).abs_diff_eq(vec3(0.0, -1.0, 4.0), 1e-4));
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

    #[test]
    fn a_walker_turns_on_the_spot_and_keeps_to_the_ground() {
        let right_and_down = vec2(FRAC_PI_2 / RADIANS_A_PIXEL, 100.0);
        let turned = Motion::Look(right_and_down).apply(CAMERA, 100.0);
        assert_eq!(turned.position, CAMERA.position);
        assert!(turned.look_at[0] > 3.0 && turned.look_at[1] < 0.0);
        let [x, y, z] = Motion::Walk(Vec3::Z).apply(turned, 100.0).position;
        assert!(x > 2.0 && (y - 1.0).abs() < 1e-4 && (z - 4.0).abs() < 1e-4);
    }

    #[test]
    fn a_flat_scene_is_panned_and_forwards_is_up() {
        let flat = Camera { projection: Projection::Orthographic { height: 9.0 }, ..CAMERA };
        assert_eq!([Tool::suiting(&flat), Tool::suiting(&CAMERA)], [Tool::Pan, Tool::Orbit]);
        assert_eq!(Motion::Walk(Vec3::Z).apply(flat, 100.0).position, [0.0, 4.0, 4.0]);
    }
}
