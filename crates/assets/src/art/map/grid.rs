//! Where cells and objects lie, in each of Tiled's orientations.

use glam::{IVec2, Vec2, Vec2Swizzles};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Grid {
    pub cell: Vec2,
    /// Columns and rows.
    pub count: IVec2,
    pub layout: Layout,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Layout {
    /// Orthogonal, or oblique: each row moves right by `skew.x`, and each column down by `skew.y`.
    Rows {
        skew: Vec2,
        directions: IVec2,
    },
    Isometric,
    Staggered(Stagger),
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Stagger {
    /// The axis along which every other line is shifted sideways.
    pub axis: usize,
    pub shifts_odd: bool,
    pub is_hexagonal: bool,
    /// A cell's box, which is a pixel short where its halves would not be whole.
    pub size: IVec2,
    /// From one line to the next, and the shift.
    pub step: IVec2,
}

impl Grid {
    pub fn is_isometric(&self) -> bool {
        matches!(self.layout, Layout::Isometric)
    }

    pub fn is_hexagonal(&self) -> bool {
        matches!(self.layout, Layout::Staggered(Stagger { is_hexagonal: true, .. }))
    }

    /// The least and the greatest corner of the box around a rectangle of cells.
    pub fn bounds(&self, corner: IVec2, count: IVec2) -> [Vec2; 2] {
        let (first, end) = (corner.as_vec2(), (corner + count).as_vec2());
        let corners = [first, first.with_x(end.x), first.with_y(end.y), end];
        let corners = match self.layout {
            Layout::Rows { .. } => corners.map(|corner| self.project(corner * self.cell)),
            Layout::Isometric => corners.map(|corner| self.isometric(corner)),
            Layout::Staggered(stagger) => {
                let (pitch, size) = (stagger.pitch(), stagger.size.as_vec2());
                let shift = stagger.shift() * f32::from(count[stagger.axis] > 1);
                return [first * pitch, (end - 1.0) * pitch + size + shift];
            }
        };
        [Vec2::min, Vec2::max].map(|pick| corners.into_iter().fold(corners[0], pick))
    }

    /// The bottom left of a cell's box, where its tile stands.
    pub fn foot(&self, cell: IVec2) -> Vec2 {
        match self.layout {
            Layout::Rows { skew, .. } => {
                let corner = (cell + IVec2::Y).as_vec2();
                corner * self.cell + corner.yx() * skew
            }
            // Where a cell's size is odd, Tiled still puts each tile on whole pixels.
            Layout::Isometric => {
                let top = self.isometric(cell.as_vec2());
                Vec2::new(
                    (top.x - (self.cell.x / 2.0).floor()).floor(),
                    (top.y + self.cell.y).ceil(),
                )
            }
            Layout::Staggered(stagger) => {
                let is_shifted = (cell[stagger.axis] & 1 == 1) == stagger.shifts_odd;
                let top_left =
                    cell.as_vec2() * stagger.pitch() + stagger.shift() * f32::from(is_shifted);
                top_left + stagger.size.with_x(0).as_vec2()
            }
        }
    }

    /// Cells are drawn from the least of these to the greatest.
    pub fn order(&self, cell: IVec2) -> [i32; 2] {
        match self.layout {
            Layout::Rows { directions, .. } => (cell * directions).yx().into(),
            Layout::Isometric => [cell.x + cell.y, cell.x],
            Layout::Staggered(Stagger { axis: 0, shifts_odd, .. }) => {
                [2 * cell.y + i32::from((cell.x & 1 == 1) == shifts_odd), cell.x]
            }
            Layout::Staggered(_) => cell.yx().into(),
        }
    }

    /// Where an object's coordinates lie in the picture.
    pub fn project(&self, point: Vec2) -> Vec2 {
        match self.layout {
            Layout::Rows { skew, .. } => point + (point / self.cell).yx() * skew,
            Layout::Isometric => self.isometric(point / self.cell.y),
            Layout::Staggered(_) => point,
        }
    }

    fn isometric(&self, cells: Vec2) -> Vec2 {
        let top = (self.count.y as f32 * self.cell.x / 2.0).floor();
        Vec2::new(cells.x - cells.y, cells.x + cells.y) * self.cell / 2.0 + Vec2::X * top
    }
}

impl Stagger {
    /// From a cell to the next along each axis, apart from the shift.
    fn pitch(self) -> Vec2 {
        let mut pitch = self.size;
        pitch[self.axis] = self.step[self.axis];
        pitch.as_vec2()
    }

    fn shift(self) -> Vec2 {
        let mut shift = self.step;
        shift[self.axis] = 0;
        shift.as_vec2()
    }
}
