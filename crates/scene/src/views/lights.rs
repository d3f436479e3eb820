//! Views from the point and spot lights that cast shadows.

use glam::Vec2;

use super::{
    cube::faces,
    eye::{Eye, Lens, Shows, upright_axes},
};
use crate::{Scene, language::LightKind};

const NEAR: f32 = 0.05;
/// A perspective view cannot open to a full half-space, as a spot can.
const WIDEST_HALF_ANGLE: f32 = 85.0_f32.to_radians();

/// In the order that the lights table's `shadow_view` counts them.
pub(super) fn eyes(scene: &Scene) -> Vec<Eye> {
    let mut eyes = Vec::new();
    let casting = scene.lights().enumerate().filter(|(_, (light, ..))| light.shadow_views() > 0);
    for (row, (light, position, direction)) in casting {
        let (near, far) = (NEAR.min(light.range() / 10.0), light.range());
        let of_light = |eye| Eye { subject: Some(row), shows: Shows::Casters, ..eye };
        if light.kind == LightKind::Spot {
            let half_size = Vec2::splat(light.cone[1].min(WIDEST_HALF_ANGLE).tan());
            let lens = Lens::perspective(half_size, near, far);
            eyes.push(of_light(Eye::new(position, upright_axes(direction), lens)));
        } else {
            eyes.extend(faces(position, near, far).map(of_light));
        }
    }
    eyes
}
