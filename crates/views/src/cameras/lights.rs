//! Views from the point and spot lights that cast shadows.

use std::cmp::Reverse;

use framewright_model::{Bounds, LightKind, ViewKind, ViewSpec};
use glam::{Vec2, Vec3, Vec3A};

use super::{cube::faces, viewer::widest, window};
use crate::stage::Stage;
use crate::view_camera::{Lens, Shows, ViewCamera};
use framewright_world::upright_axes;

const NEAR: f32 = 0.05;
/// A perspective view cannot open to a full half-space, as a spot can.
const WIDEST_HALF_ANGLE: f32 = 85.0_f32.to_radians();

/// The rows, in order, of the lamps that get shadow maps. If there are too few maps for all that
/// ask, they go to those that reach the scene within the picture, and of those to the brightest at the eye.
pub(super) fn choose(stage: &Stage, specs: &[ViewSpec]) -> Vec<usize> {
    let views = specs.iter().filter(|spec| matches!(spec.kind, ViewKind::Lights { .. }));
    let Some(view) = views.max_by_key(|spec| spec.elements()) else { return Vec::new() };
    let asking = stage.lights.iter().enumerate().filter(|(_, light)| light.shadow_views() > 0);
    let mut asking: Vec<_> = asking.collect();
    let mut room = view.elements();
    if asking.iter().map(|(_, light)| light.shadow_views()).sum::<u32>() > room {
        let viewer = widest(stage, specs, view.leader);
        let (frustum, bounds) = (viewer.frustum(), stage.rows.bounds());
        asking.sort_by_cached_key(|&(_, light)| {
            let position = Vec3::from(light.position);
            let sphere = Bounds { center: position.into(), half_size: Vec3A::splat(light.reach()) };
            let in_view = viewer.axes.transpose() * (position - viewer.origin);
            // From afar or near, an orthographic camera shows a lamp the same.
            let offset = if viewer.lens.orthographic { in_view.with_z(0.0) } else { in_view };
            let at_eye = light.strength() / (offset.length_squared() + 1.0);
            let reached = bounds.map_or(Some(sphere), |bounds| sphere.within(&bounds));
            Reverse((reached.is_some_and(|it| frustum.may_hold(&it)), at_eye.to_bits()))
        });
        asking.retain(|(_, light)| {
            room.checked_sub(light.shadow_views()).inspect(|&left| room = left).is_some()
        });
        asking.sort_by_key(|&(row, ..)| row);
    }
    asking.into_iter().map(|(row, ..)| row).collect()
}

pub(super) fn cameras(stage: &Stage, rows: &[usize]) -> Vec<ViewCamera> {
    let mut cameras = Vec::new();
    let casting =
        stage.lights.iter().enumerate().filter(|(row, _)| rows.binary_search(row).is_ok());
    for (row, light) in casting {
        let [position, direction] = [light.position, light.direction].map(Vec3::from);
        let (near, far) = (NEAR.min(light.reach() / 10.0), light.reach());
        let of_light = |camera| ViewCamera { subject: Some(row), shows: Shows::Casters, ..camera };
        if light.kind == LightKind::Spot {
            let half_size =
                Vec2::splat(light.outer_angle.to_radians().min(WIDEST_HALF_ANGLE).tan());
            let lens = Lens::perspective(half_size, near, far);
            cameras.push(of_light(ViewCamera::new(position, upright_axes(direction), lens)));
        } else {
            cameras.extend(faces(position, near, far).map(of_light));
        }
    }
    cameras
}

/// Narrows each to the directions in which its light reaches what the viewer sees.
pub(super) fn cropped(
    cameras: Vec<ViewCamera>,
    viewer: &ViewCamera,
    size: Vec2,
) -> Vec<ViewCamera> {
    // A lookup is moved off its surface as well as filtered, so the margin is twice the usual.
    let (frustum, coarse) = (viewer.frustum(), size / 2.0);
    let crop = |camera: ViewCamera| {
        let lamp = Bounds::default().moved(camera.origin.into());
        if frustum.may_hold(&lamp) {
            return camera;
        }
        let mut wider = camera;
        wider.lens.half_size *= 1.0 + 2.0 * window::MARGIN / coarse;
        match frustum.may_hold(&lamp.grown(camera.lens.far)) && viewer.overlaps(&wider) {
            true => window::cropped(camera, viewer, coarse),
            false => ViewCamera { needed: false, ..camera },
        }
    };
    cameras.into_iter().map(crop).collect()
}
