//! Views through the scene's camera.

use framewright_model::{ViewKind, ViewSpec};
use glam::{Vec2, Vec3};

use super::{
    eye::{Eye, Lens},
    pixels,
};
use crate::{Projection, Scene, camera::Shot};

/// The shape of the picture when no view says what it is.
const USUAL_SIZE: Vec2 = Vec2::new(16.0, 9.0);

/// The camera's frame fills `size`, less `border` pixels on each side.
pub(super) fn framed(shot: &Shot, size: Vec2, border: u32) -> Eye {
    let pixels_high = (size.y - 2.0 * border as f32).max(1.0);
    let (camera, frames) = (shot.fitted(pixels_high), size / pixels_high);
    let lens = match camera.projection {
        Projection::Perspective { fov } => {
            Lens::perspective(frames * (fov.to_radians() / 2.0).tan(), camera.near, camera.far)
        }
        Projection::Orthographic { height } => {
            Lens::orthographic(frames * height / 2.0, camera.near, camera.far)
        }
    };
    let (origin, axes) = (Vec3::from(camera.position), shot.axes.unwrap_or_else(|| camera.axes()));
    Eye { focus: origin.distance(camera.look_at.into()), ..Eye::new(origin, axes, lens) }
}

/// The camera of the view `leader`, opened up to take in all that any of its views shows. Without
/// one, the active camera; or if every view names its camera, the first of those.
pub(super) fn widest(scene: &Scene, specs: &[ViewSpec], leader: Option<usize>) -> Eye {
    let views = specs.iter().enumerate().filter_map(|(index, spec)| match &spec.kind {
        ViewKind::Camera { camera, border, .. } => Some((camera.as_deref(), spec, *border, index)),
        _ => None,
    });
    let main =
        views.clone().min_by_key(|&(name, .., index)| (Some(index) != leader, name.is_some()));
    let main = main.and_then(|(name, ..)| name);
    let camera = &scene.named_camera(main);
    let own = views.filter(|(name, ..)| *name == main);
    let eyes = own.map(|(_, spec, border, _)| framed(camera, pixels(spec), border));
    let widest = eyes.reduce(|mut all, eye| {
        all.lens.half_size = all.lens.half_size.max(eye.lens.half_size);
        all
    });
    widest.unwrap_or_else(|| framed(camera, USUAL_SIZE, 0))
}

/// `size` is that of the grid of pixels to move on.
pub(super) fn snapped(eye: Eye, size: Vec2) -> Eye {
    if !eye.lens.orthographic {
        return eye;
    }
    let texel = 2.0 * eye.lens.half_size.y / size.y;
    let exact = eye.axes.transpose() * eye.origin / texel;
    // The middle of an odd number of pixels lies halfway across one.
    let middle = (size % 2.0 / 2.0).extend(0.0);
    let whole = (exact - middle).round() + middle;
    let remainder = (exact - whole).truncate() * Vec2::new(1.0, -1.0);
    Eye { origin: eye.axes * (whole * texel), remainder, ..eye }
}

/// A point of the Halton sequence in bases 2 and 3, within half a pixel of the centre.
pub(super) fn jitter(length: u32, frame: u64) -> Vec2 {
    let Some(index) = frame.checked_rem(length.into()) else { return Vec2::ZERO };
    Vec2::new(radical_inverse(index + 1, 2), radical_inverse(index + 1, 3)) - 0.5
}

fn radical_inverse(index: u64, base: u64) -> f32 {
    match index {
        0 => 0.0,
        _ => ((index % base) as f32 + radical_inverse(index / base, base)) / base as f32,
    }
}
