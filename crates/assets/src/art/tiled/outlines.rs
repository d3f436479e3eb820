//! The outlines of Tiled's objects.

use std::f32::consts::TAU;

use glam::Vec2;

use super::read::{Object, Shape};
use crate::art::map::Grid;

const ROUND_CORNERS: u32 = 24;

/// The corners of an object that has an area, where it lies in the picture. Without a grid, its
/// coordinates are the picture's.
pub(super) fn outline(grid: Option<&Grid>, object: &Object) -> Option<Vec<Vec2>> {
    Some(placed(grid, object, corners(object)?))
}

/// The same, or the corners of its line.
pub(super) fn points(grid: &Grid, object: &Object) -> Vec<Vec2> {
    match &object.shape {
        Shape::Polyline(points) => placed(Some(grid), object, points.to_vec()),
        _ if object.tile.is_some() => Vec::new(),
        _ => outline(Some(grid), object).unwrap_or_default(),
    }
}

fn placed(grid: Option<&Grid>, object: &Object, corners: Vec<Vec2>) -> Vec<Vec2> {
    let project = |point| grid.map_or(point, |grid| grid.project(point));
    let (origin, turn) = (project(object.position), Vec2::from_angle(object.rotation.to_radians()));
    let place = |corner| origin + turn.rotate(project(object.position + corner) - origin);
    corners.into_iter().map(place).collect()
}

fn corners(object: &Object) -> Option<Vec<Vec2>> {
    let size = Some(object.size).filter(|size| size.min_element() > 0.0);
    match &object.shape {
        Shape::Rectangle => size
            .map(|size| [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y].map(|unit| unit * size).into()),
        Shape::Ellipse => size.map(|size| rounded(size, size / 2.0)),
        Shape::Capsule => size.map(|size| rounded(size, Vec2::splat(size.min_element() / 2.0))),
        Shape::Polygon(points) if points.len() > 2 => Some(points.to_vec()),
        _ => None,
    }
}

/// A box whose corners are quarters of an ellipse.
fn rounded(size: Vec2, radii: Vec2) -> Vec<Vec2> {
    let corner = |index: u32| {
        let outward = Vec2::from_angle((index as f32 + 0.5) * TAU / ROUND_CORNERS as f32);
        size / 2.0 + (size / 2.0 - radii) * outward.signum() + radii * outward
    };
    (0..ROUND_CORNERS).map(corner).collect()
}
