//! Views through the scene's camera.

use framewright_model::{ViewKind, ViewSpec};
use glam::Vec2;

use crate::{stage::Stage, view_camera::ViewCamera};

/// The shape of the picture when no view says what it is.
const USUAL_SIZE: Vec2 = Vec2::new(16.0, 9.0);

/// The camera of the view `leader`, opened up to take in all that is drawn through it. Without
/// one, the active camera; or if every view names its camera, the first of those.
pub(super) fn widest(stage: &Stage, specs: &[ViewSpec], leader: Option<usize>) -> ViewCamera {
    let views = specs.iter().enumerate().filter_map(|(index, spec)| match &spec.kind {
        ViewKind::Camera { camera, keys, .. } => Some((camera, keys, spec, index)),
        _ => None,
    });
    let main =
        views.clone().min_by_key(|&(name, .., index)| (Some(index) != leader, name.is_some()));
    let own = views.filter(|&(name, keys, spec, index)| {
        main.is_some_and(|main| {
            index == main.3 || (spec.drawn_at.is_some() && name == main.0 && keys.sees_like(main.1))
        })
    });
    let cameras = own.filter_map(|(_, _, spec, _)| stage.cameras.of_view(spec));
    let cameras = cameras.map(|camera| ViewCamera { lens: camera.lens.centred(), ..camera });
    let widest = cameras.reduce(|mut all, camera| {
        all.lens.half_size = all.lens.half_size.max(camera.lens.half_size);
        all
    });
    widest.unwrap_or_else(|| stage.cameras.framed(None, USUAL_SIZE, 0))
}

/// `size` is that of the grid of pixels to move on.
pub(super) fn snapped(camera: ViewCamera, size: Vec2) -> ViewCamera {
    if !camera.lens.orthographic {
        return camera;
    }
    let texel = 2.0 * camera.lens.half_size.y / size.y;
    let exact = camera.axes.transpose() * camera.origin / texel;
    // The middle of an odd number of pixels lies halfway across one.
    let middle = (size % 2.0 / 2.0).extend(0.0);
    let whole = (exact - middle).round() + middle;
    let remainder = (exact - whole).truncate() * Vec2::new(1.0, -1.0);
    ViewCamera { origin: camera.axes * (whole * texel), remainder, ..camera }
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
