//! Pictures of single objects.

use framewright_model::Bounds;
use glam::{Vec2, Vec3, Vec3A, Vec3Swizzles};

use crate::stage::Subject;
use crate::view_camera::{Lens, Shows, ViewCamera};
use framewright_world::upright_axes;

const SMALLEST_RADIUS: f32 = 1e-4;
/// The radius is rounded up to one of this many sizes an octave, so that rounding errors in a
/// spinning object's transform do not count as the view moving.
const SIZES_AN_OCTAVE: f32 = 61.0;

pub(super) fn camera(subject: &Subject, viewer: &ViewCamera, size: Vec2, grid: u32) -> ViewCamera {
    let octaves = subject.radius.max(SMALLEST_RADIUS).log2();
    let radius = ((octaves * SIZES_AN_OCTAVE + 0.5).ceil() / SIZES_AN_OCTAVE).exp2();
    let backwards = -viewer.forward();
    let to_viewer = (viewer.origin - subject.center).normalize_or(backwards);
    let side = if viewer.lens.orthographic { backwards } else { to_viewer };
    let side = if grid == 0 { side } else { snap_to_octahedral_grid(side, grid as f32) };
    let lens = Lens::orthographic(radius * size / size.min_element(), 0.0, 2.0 * radius);
    let bounds = Bounds { center: subject.center.into(), half_size: Vec3A::splat(radius) };
    ViewCamera {
        subject: Some(subject.first_row),
        shows: Shows::Only(subject.object),
        needed: viewer.frustum().may_hold(&bounds),
        ..ViewCamera::new(subject.center + side * radius, upright_axes(-side), lens)
    }
}

/// The middle of the cell that holds a direction, on an octahedral map with +Y at its centre.
fn snap_to_octahedral_grid(direction: Vec3, cells: f32) -> Vec3 {
    let fold = |point: Vec2| (1.0 - Vec2::new(point.y, point.x).abs()) * point.signum();
    let flat = direction.xz() / direction.abs().element_sum();
    let mapped = if direction.y < 0.0 { fold(flat) } else { flat };
    let cell = ((mapped + 1.0) / 2.0 * cells).floor().min(Vec2::splat(cells - 1.0));
    let middle = (cell + 0.5) / cells * 2.0 - 1.0;
    let height = 1.0 - middle.abs().element_sum();
    let flat = if height < 0.0 { fold(middle) } else { middle };
    Vec3::new(flat.x, height, flat.y).normalize()
}
