//! What the numbers in a map's cells stand for, and where the cells lie. The top left corner is
//! the origin.

use std::{collections::HashMap, sync::Arc};

use framewright_assets::art::{self, MapCell, MapLayer, MapTile, TileFrame};
use framewright_source::Diagnostic;
use glam::{Affine3A, BVec2, Quat, Vec2, Vec3, Vec3A, Vec4};

use super::{CHUNK_SIDE, Quad, Sheet};

/// Metres between a map's layers, so that a depth test keeps them in order too.
const LAYER_GAP: f32 = 1.0 / 1024.0;

#[derive(Debug)]
pub enum Tiling {
    Tiled(TiledMap),
    /// A tile's number is that of its letter.
    Lettered(HashMap<u32, Quad>),
}

#[derive(Debug)]
pub struct TiledMap {
    pub map: Arc<art::TileMap>,
    pub pixels_per_unit: f32,
    /// Where the frames of each of its images start in the one sheet.
    pub first_frames: Vec<u32>,
}

impl Tiling {
    pub(super) fn has_cells(&self, layer: usize) -> bool {
        self.tiled().is_none_or(|tiled| tiled.map.layers[layer].cells.is_some())
    }

    pub fn tiled(&self) -> Option<&TiledMap> {
        match self {
            Self::Tiled(tiled) => Some(tiled),
            Self::Lettered(_) => None,
        }
    }

    /// A layer's cells are drawn from the least of these to the greatest.
    pub fn order(&self, layer: usize, [x, y]: [i32; 2]) -> [i32; 2] {
        let on_grid = self.tiled().filter(|_| self.has_cells(layer));
        on_grid.map_or([y, x], |tiled| tiled.map.order([x, y]))
    }

    pub(super) fn quad(&self, sheet: &Sheet, layer: usize, cell: &MapCell) -> Option<Quad> {
        match self {
            Self::Tiled(tiled) => tiled.quad(layer, cell),
            Self::Lettered(legend) => {
                let (quad, (_, size)) = (legend.get(&cell.tile)?, sheet.frames[0].canvas);
                let lower_left = Vec2::new(cell.cell[0] as f32, -1.0 - cell.cell[1] as f32) * size;
                let pivot = lower_left - sheet.frames[quad.frame as usize].canvas.0;
                let anchor = lower_left + Vec2::new(size.x / 2.0, -cell.lowered_by);
                Some(quad.at(pivot.extend(0.0), anchor.extend(0.0)))
            }
        }
    }

    /// In the units of [`MapCell::lowered_by`], for a layer in which things may stand: one of plain
    /// rows, whose `filled` cells do not cover it as ground does.
    pub(super) fn row_height(&self, sheet: &Sheet, layer: usize, filled: usize) -> Option<f32> {
        let Self::Tiled(TiledMap { map, .. }) = self else {
            return Some(sheet.frames[0].canvas.1.y);
        };
        let step = |cell| Vec2::from(map.foot(cell)) - Vec2::from(map.foot([0, 0]));
        let ([columns, rows], height) = (map.cell_count(), map.cell[1] as f32);
        let is_plain = step([0, 1]) == Vec2::Y * height && step([1, 0]).y == 0.0;
        let is_ground = filled as u64 == u64::from(columns) * u64::from(rows);
        (self.has_cells(layer) && is_plain && !is_ground).then_some(height)
    }

    pub(super) fn center(&self, sheet: &Sheet, layer: usize, cell: [i32; 2]) -> Vec3 {
        let Self::Tiled(tiled) = self else {
            let middle = Vec2::new(cell[0] as f32 + 0.5, -0.5 - cell[1] as f32);
            return (middle * sheet.frames[0].canvas.1).extend(0.0);
        };
        let [width, height] = tiled.map.cell.map(|side| side as f32);
        let foot = Vec2::from(tiled.map.foot(cell)) + Vec2::from(tiled.map.layers[layer].offset);
        let middle = foot + Vec2::new(width, -height) / 2.0;
        tiled.in_metres(middle.into()).extend(layer as f32 * LAYER_GAP)
    }

    pub(super) fn lacks(&self, tile: u32) -> Diagnostic {
        match (self, char::from_u32(tile).filter(|it| !it.is_control())) {
            (Self::Lettered(_), Some(letter)) => {
                Diagnostic::error(format!("`{letter}` is not in the map's `legend`"))
            }
            (Self::Lettered(_), None) => Diagnostic::error(format!("{tile} is no letter"))
                .hint("a map of `rows` takes the letters of its `legend`"),
            (Self::Tiled(_), _) => Diagnostic::error(format!("the map has no tile {tile}")).hint(
                "give its global ID; of a collection of images, only those in use are loaded",
            ),
        }
    }
}

impl TiledMap {
    pub fn in_metres(&self, [x, y]: [f32; 2]) -> Vec2 {
        Vec2::new(x, -y) / self.pixels_per_unit
    }

    pub fn frame(&self, tile: TileFrame) -> u32 {
        self.first_frames[tile.sheet] + tile.frame as u32
    }

    /// A layer of objects or of an image has its tiles' indices, in made-up cells.
    pub fn cells(layer: &MapLayer) -> impl Iterator<Item = MapCell> {
        let made_up = (0..layer.tiles.len() as i32).map(|index| MapCell {
            cell: [index % CHUNK_SIDE, index / CHUNK_SIDE],
            tile: index as u32,
            lowered_by: 0.0,
        });
        layer.cells.iter().flatten().copied().chain(made_up)
    }

    fn quad(&self, number: usize, cell: &MapCell) -> Option<Quad> {
        let layer = &self.map.layers[number];
        let tile = match layer.cells {
            Some(_) => self.map.placed(layer, cell)?,
            None => *layer.tiles.get(cell.tile as usize)?,
        };
        let depth = number as f32 * LAYER_GAP;
        let quad = Quad {
            frame: self.frame(tile.shows),
            animation: tile.animation.map(|index| index as u32),
            place: self.turned(&tile),
            flip: BVec2::new(tile.size[0] < 0.0, tile.size[1] < 0.0),
            layer: number as f32,
            lag: 1.0 - Vec2::from(layer.parallax),
            tint: Vec4::from(layer.tint) * Vec3::ONE.extend(tile.opacity),
            ..Quad::PLAIN
        };
        let anchor = self.in_metres([tile.center[0], tile.baseline]);
        Some(quad.at(self.in_metres(tile.center).extend(depth), anchor.extend(depth)))
    }

    fn turned(&self, tile: &MapTile) -> Affine3A {
        let size = Vec2::from(tile.size).abs() / self.pixels_per_unit;
        if tile.rotation == 0.0 {
            return Affine3A::from_scale(size.extend(1.0));
        }
        let turn = Quat::from_rotation_z(-tile.rotation.to_radians());
        let mut place =
            Affine3A::from_scale_rotation_translation(size.extend(1.0), turn, Vec3::ZERO);
        if tile.rotation % 90.0 == 0.0 {
            // Neighbours must share their edges exactly, or cracks would show between them.
            let square = |axis: Vec3A, length: f32| axis.normalize_or_zero().round() * length;
            place.matrix3.x_axis = square(place.matrix3.x_axis, size.x);
            place.matrix3.y_axis = square(place.matrix3.y_axis, size.y);
        }
        place
    }
}
