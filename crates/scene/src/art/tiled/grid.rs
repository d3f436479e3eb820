//! Where cells and objects lie, in each of Tiled's orientations.

use glam::{IVec2, UVec2, Vec2};
use tiled::{Map, Orientation, RenderOrder, StaggerAxis, StaggerIndex};

pub(super) struct Grid<'a> {
    map: &'a Map,
    pub cell: Vec2,
}

impl<'a> Grid<'a> {
    pub fn of(map: &'a Map) -> Self {
        Self { map, cell: UVec2::new(map.tile_width, map.tile_height).as_vec2() }
    }

    pub fn is(&self, orientation: Orientation) -> bool {
        self.map.orientation == orientation
    }

    pub fn size(&self) -> Vec2 {
        let count = UVec2::new(self.map.width, self.map.height).as_vec2();
        match self.map.orientation {
            Orientation::Isometric => self.cell * count.element_sum() / 2.0,
            Orientation::Staggered | Orientation::Hexagonal => {
                let (step, shift, _) = self.stagger();
                step * (count - 1.0) + self.cell + shift
            }
            _ => self.cell * count,
        }
    }

    /// The bottom left of a cell's box, where its tile stands.
    pub fn foot(&self, cell: IVec2) -> Vec2 {
        let top_left = match self.map.orientation {
            Orientation::Isometric => self.isometric(cell.as_vec2()) - self.cell.with_y(0.0) / 2.0,
            Orientation::Staggered | Orientation::Hexagonal => {
                let (step, shift, axis) = self.stagger();
                let is_shifted =
                    (cell[axis] & 1 == 1) == (self.map.stagger_index == StaggerIndex::Odd);
                step * cell.as_vec2() + shift * f32::from(is_shifted)
            }
            _ => self.cell * cell.as_vec2(),
        };
        top_left + self.cell.with_x(0.0)
    }

    /// Cells are drawn from the least of these to the greatest.
    pub fn order(&self, cell: IVec2) -> [i64; 2] {
        let signs = match self.map.render_order {
            _ if !self.is(Orientation::Orthogonal) => Vec2::ONE,
            RenderOrder::RightDown => Vec2::ONE,
            RenderOrder::RightUp => Vec2::new(1.0, -1.0),
            RenderOrder::LeftDown => Vec2::new(-1.0, 1.0),
            RenderOrder::LeftUp => Vec2::NEG_ONE,
        };
        // Feet lie on half pixels.
        let foot = self.foot(cell) * signs * 2.0;
        [foot.y as i64, foot.x as i64]
    }

    /// Where an object's coordinates lie in the picture.
    pub fn project(&self, point: Vec2) -> Vec2 {
        if self.is(Orientation::Isometric) { self.isometric(point / self.cell.y) } else { point }
    }

    fn isometric(&self, cells: Vec2) -> Vec2 {
        Vec2::new(cells.x - cells.y + self.map.height as f32, cells.x + cells.y) * self.cell / 2.0
    }

    /// The step from cell to cell, the shift of every other line, and the axis that counts those.
    fn stagger(&self) -> (Vec2, Vec2, usize) {
        let axis = usize::from(self.map.stagger_axis == StaggerAxis::Y);
        let side = self.map.hex_side_length.filter(|_| self.is(Orientation::Hexagonal));
        let (mut step, mut shift) = (self.cell, self.cell / 2.0);
        step[axis] = ((self.cell[axis] + side.unwrap_or(0) as f32) / 2.0).floor();
        shift[axis] = 0.0;
        (step, shift, axis)
    }
}
