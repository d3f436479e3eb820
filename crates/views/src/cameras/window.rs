//! The part of a cube's face, or of a cascade, that the camera can see.

use framewright_model::{Frustum, Window};
use glam::{Mat4, Vec2, Vec3, Vec3Swizzles, Vec4, Vec4Swizzles};

use crate::view_camera::ViewCamera;

/// Texels kept on each side, for filters and outlines.
pub(super) const MARGIN: f32 = 4.0;
/// The sides of a frustum, as numbers of its corners.
const SIDES: [[usize; 4]; 6] =
    [[0, 1, 3, 2], [4, 5, 7, 6], [0, 1, 5, 4], [2, 3, 7, 6], [0, 2, 6, 4], [1, 3, 7, 5]];

/// Makes `face` draw only that part, and only the objects in it.
pub(super) fn cropped(face: ViewCamera, viewer: &ViewCamera, size: Vec2) -> ViewCamera {
    narrowed(face, seen(viewer, &face, size))
}

/// The same for an orthographic eye that needs to see only these points, and what lies between.
pub(super) fn around(
    camera: ViewCamera,
    points: impl Iterator<Item = Vec3>,
    size: Vec2,
) -> ViewCamera {
    let clip_from_world = camera.clip_from_world();
    let points = points.map(|point| clip_from_world.transform_point3(point).xy());
    bounding(points, size)
        .map_or(ViewCamera { needed: false, ..camera }, |window| narrowed(camera, window))
}

fn narrowed(camera: ViewCamera, window: Window) -> ViewCamera {
    let gathers = Frustum::new(zoom(window) * camera.clip_from_world());
    ViewCamera { window: Some(window), gathers: Some(gathers), ..camera }
}

/// Bounds all of the viewer's frustum that lies in the direction of a face.
fn seen(viewer: &ViewCamera, face: &ViewCamera, size: Vec2) -> Window {
    let margin = 2.0 * MARGIN / size;
    let clip_from_world = face.clip_from_world();
    let corners = viewer.corners().map(|corner| clip_from_world * corner.extend(1.0));
    let reach = 1.0 + margin;
    let planes = [-1.0, 1.0]
        .map(|sign| [Vec4::new(sign, 0.0, 0.0, reach.x), Vec4::new(0.0, sign, 0.0, reach.y)]);
    let inside = SIDES.into_iter().flat_map(|side| {
        let side = side.map(|corner| corners[corner]).to_vec();
        planes.into_iter().flatten().fold(side, clip_polygon)
    });
    let points = inside.filter(|point| point.w > 0.0).map(|point| point.xy() / point.w);
    bounding(points, size).unwrap_or(Window { start: [0.0; 2], end: [1.0; 2] })
}

/// The window around points of clip space, with its margin.
fn bounding(points: impl Iterator<Item = Vec2>, size: Vec2) -> Option<Window> {
    let margin = 2.0 * MARGIN / size;
    let spans = points.map(|point| (point, point));
    let (low, high) = spans.reduce(|all, one| (all.0.min(one.0), all.1.max(one.1)))?;
    let share = |x: f32, y: f32| (Vec2::new(x, -y) / 2.0 + 0.5).clamp(Vec2::ZERO, Vec2::ONE).into();
    let (low, high) = (low - margin, high + margin);
    Some(Window { start: share(low.x, high.y), end: share(high.x, low.y) })
}

/// The corners of the part of a frustum that lies between two heights.
pub(super) fn corners_between(
    camera: &ViewCamera,
    [low, high]: [f32; 2],
) -> impl Iterator<Item = Vec3> {
    let corners = camera.corners().map(|corner| corner.extend(1.0));
    let planes = [Vec4::new(0.0, 1.0, 0.0, -low), Vec4::new(0.0, -1.0, 0.0, high)];
    let sides = SIDES.into_iter().map(move |side| side.map(|corner| corners[corner]).to_vec());
    sides.flat_map(move |side| planes.into_iter().fold(side, clip_polygon)).map(Vec4::truncate)
}

/// What is left of a convex polygon on the positive side of a plane.
fn clip_polygon(polygon: Vec<Vec4>, plane: Vec4) -> Vec<Vec4> {
    let mut kept = Vec::new();
    for (&from, &to) in polygon.iter().zip(polygon.iter().cycle().skip(1)) {
        let (start, end) = (plane.dot(from), plane.dot(to));
        kept.extend((start >= 0.0).then_some(from));
        kept.extend(((start < 0.0) != (end < 0.0)).then(|| from.lerp(to, start / (start - end))));
    }
    kept
}

/// Stretches a window over all of clip space.
pub(super) fn zoom(Window { start, end }: Window) -> Mat4 {
    let (start, end) = (Vec2::from(start), Vec2::from(end));
    let centre = (start + end - 1.0) * Vec2::new(1.0, -1.0);
    let scale = (end - start).max(Vec2::splat(f32::EPSILON)).recip();
    Mat4::from_scale(scale.extend(1.0)) * Mat4::from_translation(Vec3::from((-centre, 0.0)))
}
