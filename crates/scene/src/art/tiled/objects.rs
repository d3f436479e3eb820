//! The objects of a Tiled map: tiles that stand anywhere, and shapes.

use std::f32::consts::TAU;

use glam::Vec2;
use tiled::{ObjectAlignment, ObjectData, ObjectShape, Orientation, Tileset};

use super::{grid::Grid, sheets::Look};
use crate::art::MapTile;

const ROUND_CORNERS: u32 = 24;

/// A tile object, in the place that its tileset's alignment and its own rotation give it.
pub(super) fn placed(grid: &Grid, object: &ObjectData, tileset: &Tileset, look: Look) -> MapTile {
    let size = match object.shape {
        ObjectShape::Rect { width, height } if width > 0.0 && height > 0.0 => {
            Vec2::new(width, height)
        }
        _ => look.size,
    };
    let offset = Vec2::new(tileset.offset_x as f32, tileset.offset_y as f32) * size / look.size;
    let to_center = (0.5 - alignment(grid, tileset)) * size + offset;
    let flips = object.tile_data().map_or([false; 2], |tile| [tile.flip_h, tile.flip_v]);
    MapTile {
        shows: look.shows,
        animation: look.animation,
        center: (origin(grid, object) + turn(object).rotate(to_center)).into(),
        size: Vec2::select(flips.into(), -size, size).into(),
        rotation: object.rotation,
        opacity: object.opacity,
    }
}

/// The corners of an object that has an area, where it lies in the picture.
pub(super) fn outline(grid: &Grid, object: &ObjectData) -> Option<Vec<Vec2>> {
    let (position, origin) = (Vec2::new(object.x, object.y), origin(grid, object));
    let place = |corner| origin + turn(object).rotate(grid.project(position + corner) - origin);
    Some(corners(&object.shape)?.into_iter().map(place).collect())
}

/// The corners of a shape from a tile's collision editor, from the tile's top left.
pub(super) fn outline_on_tile(object: &ObjectData) -> Option<Vec<Vec2>> {
    let place = |corner| Vec2::new(object.x, object.y) + turn(object).rotate(corner);
    Some(corners(&object.shape)?.into_iter().map(place).collect())
}

fn origin(grid: &Grid, object: &ObjectData) -> Vec2 {
    grid.project(Vec2::new(object.x, object.y))
}

fn turn(object: &ObjectData) -> Vec2 {
    Vec2::from_angle(object.rotation.to_radians())
}

/// The share of a tile, from its top left, that lies at its object's position.
fn alignment(grid: &Grid, tileset: &Tileset) -> Vec2 {
    Vec2::from(match tileset.object_alignment {
        ObjectAlignment::Unspecified if grid.is(Orientation::Isometric) => (0.5, 1.0),
        ObjectAlignment::TopLeft => (0.0, 0.0),
        ObjectAlignment::Top => (0.5, 0.0),
        ObjectAlignment::TopRight => (1.0, 0.0),
        ObjectAlignment::Left => (0.0, 0.5),
        ObjectAlignment::Center => (0.5, 0.5),
        ObjectAlignment::Right => (1.0, 0.5),
        ObjectAlignment::BottomLeft | ObjectAlignment::Unspecified => (0.0, 1.0),
        ObjectAlignment::Bottom => (0.5, 1.0),
        ObjectAlignment::BottomRight => (1.0, 1.0),
    })
}

fn corners(shape: &ObjectShape) -> Option<Vec<Vec2>> {
    let with_area =
        |width, height| Some(Vec2::new(width, height)).filter(|size| size.min_element() > 0.0);
    match *shape {
        ObjectShape::Rect { width, height } => with_area(width, height)
            .map(|size| [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y].map(|unit| unit * size).into()),
        ObjectShape::Ellipse { width, height } => {
            with_area(width, height).map(|size| rounded(size, size / 2.0))
        }
        ObjectShape::Capsule { width, height } => with_area(width, height)
            .map(|size| rounded(size, Vec2::splat(size.min_element() / 2.0))),
        ObjectShape::Polygon { ref points } if points.len() > 2 => {
            Some(points.iter().map(|&point| point.into()).collect())
        }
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
