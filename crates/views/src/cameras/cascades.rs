//! The sun's shadow cascades.

use framewright_model::Bounds;
use framewright_world::upright_axes;
use glam::{Mat3, Vec2, Vec3, Vec3A};

use super::{Surroundings, window};
use crate::stage::Stage;
use crate::view_camera::{Lens, Shows, ViewCamera};

/// Metres at which the first cascade ends, unless that is over a tenth of the shadow distance.
const FIRST_SPLIT: f32 = 10.0;
/// Without a stated distance, up to this many cascades share the first `NEARBY` metres, in the
/// same way whatever lies beyond.
const NEARBY_CASCADES: u32 = 4;
const NEARBY: f32 = 200.0;
/// A lone cascade in a vast scene covers this many times what the camera sees around its focus.
const SURROUNDINGS: f32 = 3.0;
/// Texels kept clear on each side, for snapping and for a filter's reach.
const MARGIN: f32 = 4.0;
/// The depth range moves in steps of this much of the radius, so that it seldom changes.
const DEPTH_STEP: f32 = 0.25;
/// A cropped cascade starts at this share of the last one's split, so that the two can be blended.
const OVERLAP_FROM: f32 = 0.85;
/// Metres above and below the objects that a cropped cascade covers too, for offsets and rounding.
const HEIGHT_MARGIN: f32 = 0.1;
/// What rises less than this share of a cascade's width above the lowest point is the floor. That
/// is a small part of a texel.
const FLOOR_THICKNESS: f32 = 1e-5;

/// The keys of the view that say what a cascade covers.
pub(super) struct CascadeKeys {
    pub fit: bool,
    pub all_around: bool,
    pub crop: bool,
}

pub(super) fn cameras(
    &Surroundings { stage, ref viewer, is_bounded, .. }: &Surroundings<'_>,
    size: Vec2,
    (count, distance, splits): (u32, Option<f32>, &[f32]),
    CascadeKeys { fit, all_around, crop }: CascadeKeys,
) -> Vec<ViewCamera> {
    let sun = stage.lights.iter().next().filter(|light| light.is_shadowing_sun());
    let Lens { near, far, .. } = viewer.lens;
    let distance = distance.or(splits.get(count as usize - 1).copied());
    let is_vast = distance.is_none() && far > NEARBY && near < FIRST_SPLIT;
    let distance = distance.map_or(far, |distance| distance.min(far));
    let Some(sun) = sun.filter(|_| distance > near.max(0.0)) else {
        return Vec::new();
    };
    let axes = upright_axes(sun.direction.into());
    let (bounds, highest_caster) = stage.rows.survey(|bounds| bounds.reach(axes.z_axis.into()));
    let casters = fit.then(|| sphere_around_casters(stage, axes, None)).flatten();
    let casters = match casters {
        Some((_, radius)) if count == 1 && radius > NEARBY / 2.0 => {
            sphere_around_casters(stage, axes, Some(around_focus(viewer)))
        }
        _ => casters,
    };
    let bounds = bounds.filter(|_| crop && is_bounded);
    let mut start = near;
    let cascade = |index: u32| {
        let split = match (splits.get(index as usize), splits.last()) {
            (Some(&given), _) => given.min(distance),
            // The rest grow by one ratio.
            (None, Some(_)) => start * (distance / start).powf(((count - index) as f32).recip()),
            (None, None) if is_vast => vast_split(index, count, near, distance),
            (None, None) => split(index, count, near, distance),
        };
        // A split that is given may lie outside what the camera sees.
        let split =
            if splits.is_empty() { split } else { split.max(start.max(0.0) * 1.001 + 1e-3) };
        let slice = match all_around {
            true => sphere_around_eye(viewer, split),
            false => sphere_around_slice(viewer, start, split),
        };
        let (center, radius) = casters.filter(|casters| casters.1 < slice.1).unwrap_or(slice);
        let from = if index == 0 { near } else { start * OVERLAP_FROM };
        let needed = crop.then(|| seen_between(viewer, from, split, bounds));
        start = split;
        // What is displaced by an unknown distance may stand anywhere above.
        let headroom = if is_bounded { radius } else { radius.max(NEARBY) };
        let height = match highest_caster - center.dot(axes.z_axis) > headroom {
            true => headroom.max(casters_above(stage, center, radius, axes)),
            false => headroom,
        };
        let camera = covering((center, radius), axes, height, size, needed.as_deref());
        let camera = needed.map_or(camera, |needed| cropped(camera, needed, bounds, size));
        ViewCamera { split, subject: Some(0), shows: Shows::Casters, ..camera }
    };
    (0..count).map(cascade).collect()
}

/// The corners of a slice of the viewer's frustum, at the heights where objects are.
fn seen_between(viewer: &ViewCamera, near: f32, far: f32, objects: Option<Bounds>) -> Vec<Vec3> {
    let heights = objects.map_or([f32::MIN, f32::MAX], |bounds| {
        [-1.0, 1.0].map(|side| bounds.center.y + side * (bounds.half_size.y + HEIGHT_MARGIN))
    });
    let slice = ViewCamera { lens: Lens { near, far, ..viewer.lens }, ..*viewer };
    window::corners_between(&slice, heights).collect()
}

/// Under a sun that shines down, the floor has nothing to shade, and is left out.
fn cropped(
    camera: ViewCamera,
    needed: Vec<Vec3>,
    objects: Option<Bounds>,
    size: Vec2,
) -> ViewCamera {
    let thickness = FLOOR_THICKNESS * 2.0 * camera.lens.half_size.y;
    // In steps, so that rounding in what moves does not move it.
    let floor =
        objects.map(|it| (((it.center.y - it.half_size.y) / thickness).round() + 1.0) * thickness);
    let floor = floor.filter(|_| camera.forward().y < 0.0);
    ViewCamera { floor, ..window::around(camera, needed.into_iter(), size) }
}

/// The camera depth at which a cascade ends.
fn split(index: u32, count: u32, near: f32, distance: f32) -> f32 {
    if index + 1 == count {
        return distance;
    }
    let usual = FIRST_SPLIT.min(distance / 10.0);
    let first = if usual > near { usual } else { near + (distance - near) / 10.0 };
    first * (distance / first).powf(index as f32 / (count - 1) as f32)
}

fn vast_split(index: u32, count: u32, near: f32, distance: f32) -> f32 {
    let nearby = count.min(NEARBY_CASCADES);
    if index + 1 == count {
        distance
    } else if index < nearby {
        split(index, nearby, near, NEARBY)
    } else {
        NEARBY * (distance / NEARBY).powf((index + 1 - nearby) as f32 / (count - nearby) as f32)
    }
}

/// How far above `center`, toward the sun, there are casters that may shade a sphere around it.
fn casters_above(stage: &Stage, center: Vec3, radius: f32, axes: Mat3) -> f32 {
    // The column over the sphere is shrunk to its axis, and each box grown by as much.
    let girth = Vec3A::from(axes.x_axis.abs() + axes.y_axis.abs()) * radius;
    let toward_sun = Vec3A::from(axes.z_axis);
    let inverse = toward_sun.abs().max(Vec3A::splat(1e-12)).recip().copysign(toward_sun);
    stage.rows.most_of_casters(|bounds| {
        let grown = Bounds { half_size: bounds.half_size + girth, ..*bounds };
        let own = bounds.reach(toward_sun) - center.dot(axes.z_axis);
        grown.exit(center.into(), inverse).map_or(f32::MIN, |exit| exit.min(own))
    })
}

/// It moves and grows in coarse steps.
fn around_focus(viewer: &ViewCamera) -> Bounds {
    let reach =
        (SURROUNDINGS * viewer.lens.half_size_at(viewer.focus).length()).log2().ceil().exp2();
    let step = reach / 4.0;
    let center = ((viewer.origin + viewer.forward() * viewer.focus) / step).round() * step;
    Bounds { center: center.into(), half_size: Vec3A::splat(reach) }
}

/// Its radius does not depend on where the camera looks, so neither does the size of a texel.
fn sphere_around_slice(viewer: &ViewCamera, start: f32, end: f32) -> (Vec3, f32) {
    let spread = |depth| viewer.lens.half_size_at(depth).length_squared();
    let equidistant = (start + end) / 2.0 + (spread(end) - spread(start)) / (2.0 * (end - start));
    let depth = equidistant.min(end);
    (viewer.origin + viewer.forward() * depth, (spread(end) + (end - depth).powi(2)).sqrt())
}

/// Holds all within `reach` of the eye, with a little to spare, and moves in steps of half that.
fn sphere_around_eye(viewer: &ViewCamera, reach: f32) -> (Vec3, f32) {
    let step = reach / 2.0;
    ((viewer.origin / step).round() * step, reach + step)
}

/// It changes in coarse steps, so that casters that move about seldom change the size of a texel.
fn sphere_around_casters(stage: &Stage, axes: Mat3, within: Option<Bounds>) -> Option<(Vec3, f32)> {
    let along = |direction: Vec3| {
        stage.rows.most_of_casters(|bounds| {
            let part = within.map_or(Some(*bounds), |region| bounds.within(&region));
            part.map_or(f32::NEG_INFINITY, |part| part.reach(direction.into()))
        })
    };
    let reach = |sign: f32| Vec3::from([0, 1, 2].map(|at| along(axes.col(at) * sign)));
    let (low, high) = (-reach(-1.0), reach(1.0));
    let half_size = (high - low).max_element() / 2.0;
    let radius = ((half_size * 1.05).log2() * 4.0).ceil() / 4.0;
    let radius = Some(radius.exp2()).filter(|radius| radius.is_normal())?;
    let step = radius / 16.0;
    Some((axes * ((low + high) / 2.0 / step).round() * step, radius))
}

/// Of the whole numbers from `low` to `high`, the one that halves most often. It seldom changes as
/// they slide, and yet does not depend on where they have been.
fn roundest(low: f32, high: f32) -> Option<f32> {
    let steps = (0..=f32::MANTISSA_DIGITS).rev().map(|power| (1 << power) as f32);
    // Adding zero takes the sign off a zero.
    steps.map(|step| (low / step).ceil() * step + 0.0).find(|&number| number <= high)
}

/// Looks along -Z of `axes` at a sphere, from at least `height` above its centre. If only some
/// points are `needed`, it stays put for as long as it holds those, so that its picture can be kept.
fn covering(
    (center, radius): (Vec3, f32),
    axes: Mat3,
    height: f32,
    size: Vec2,
    needed: Option<&[Vec3]>,
) -> ViewCamera {
    let half_size = radius * size / (size - 2.0 * MARGIN).max(size / 2.0);
    let texel = 2.0 * half_size / size;
    let center = axes.transpose() * center;
    let needed = needed.into_iter().flatten().map(|&point| (axes.transpose() * point).into());
    let needed = Bounds::around(needed);
    let across = [0, 1].map(|axis| {
        let steady = needed.and_then(|Bounds { center, half_size }| {
            let slack = size[axis] / 2.0 - MARGIN - half_size[axis] / texel[axis];
            roundest(center[axis] / texel[axis] - slack, center[axis] / texel[axis] + slack)
        });
        steady.unwrap_or((center[axis] / texel[axis]).round())
    });
    let across = Vec2::from(across) * texel;
    let step = radius * DEPTH_STEP;
    let top = (((center.z + height) / step).floor() + 2.0) * step;
    let bottom = ((center.z - radius) / step).floor() * step;
    ViewCamera::new(
        axes * across.extend(top),
        axes,
        Lens::orthographic(half_size, 0.0, top - bottom),
    )
}
