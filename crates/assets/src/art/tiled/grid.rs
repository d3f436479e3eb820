//! Where cells and objects lie, in each of Tiled's orientations.

use framewright_source::Diagnostic;
use glam::{IVec2, Vec2, Vec2Swizzles};

use super::{read::FARTHEST, tree::Element};

const ORIENTATIONS: [&str; 5] = ["orthogonal", "isometric", "staggered", "hexagonal", "oblique"];
/// Tiled before this made a cell even first, whatever its side's length. The artist placed things
/// by what their Tiled showed, so a map keeps the spacing of the version that saved it.
const FIRST_WITH_ODD_SIDES: [u32; 3] = [1, 10, 1];

#[derive(Clone, Copy, Debug)]
pub(super) struct Grid {
    pub cell: Vec2,
    /// Columns and rows.
    pub count: IVec2,
    layout: Layout,
}

#[derive(Clone, Copy, Debug)]
enum Layout {
    /// Orthogonal, or oblique: each row moves right by `skew.x`, and each column down by `skew.y`.
    Rows {
        skew: Vec2,
        directions: IVec2,
    },
    Isometric,
    Staggered(Stagger),
}

#[derive(Clone, Copy, Debug)]
struct Stagger {
    /// The axis along which every other line is shifted sideways.
    axis: usize,
    shifts_odd: bool,
    is_hexagonal: bool,
    /// A cell's box, which is a pixel short where its halves would not be whole.
    size: IVec2,
    /// From one line to the next, and the shift.
    step: IVec2,
}

impl Grid {
    pub fn of_map(map: &Element) -> Result<Self, Diagnostic> {
        let pair = |[x, y]: [&str; 2], least| {
            Ok(IVec2::new(map.whole(x, least..=FARTHEST)?, map.whole(y, least..=FARTHEST)?))
        };
        let directions = match map.get("renderorder") {
            Some("right-up") => IVec2::new(1, -1),
            Some("left-down") => IVec2::new(-1, 1),
            Some("left-up") => IVec2::NEG_ONE,
            _ => IVec2::ONE,
        };
        let cell: Result<_, Diagnostic> = pair(["tilewidth", "tileheight"], 1);
        let layout = match map.get("orientation").unwrap_or_default() {
            "orthogonal" => Layout::Rows { skew: Vec2::ZERO, directions },
            "oblique" => Layout::Rows { skew: map.pair(["skewx", "skewy"], 0.0)?, directions },
            "isometric" => Layout::Isometric,
            "staggered" => Layout::Staggered(Stagger::of(map, cell.clone()?, false)?),
            "hexagonal" => Layout::Staggered(Stagger::of(map, cell.clone()?, true)?),
            other => {
                let error = map.error_in("orientation", "expected a map's `orientation`");
                return Err(error.choices(other, ORIENTATIONS));
            }
        };
        Ok(Self { cell: cell?.as_vec2(), count: pair(["width", "height"], 0)?, layout })
    }

    /// The one cell of a tileset's `<grid>`, if that has an area.
    pub fn of_isometric_tile(grid: &Element) -> Result<Option<Self>, Diagnostic> {
        let cell = grid.pair(["width", "height"], 0.0)?;
        let grid = Self { cell, count: IVec2::ONE, layout: Layout::Isometric };
        Ok((cell.min_element() > 0.0).then_some(grid))
    }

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
    fn of(map: &Element, cell: IVec2, is_hexagonal: bool) -> Result<Self, Diagnostic> {
        let axis = usize::from(map.get("staggeraxis") != Some("x"));
        let mut side = IVec2::ZERO;
        if is_hexagonal {
            side[axis] = map.whole("hexsidelength", -FARTHEST..=FARTHEST)?;
        }
        let version = map.get("tiledversion").unwrap_or_default().split('.');
        let is_old = version.map_while(|part| part.parse::<u32>().ok()).lt(FIRST_WITH_ODD_SIDES);
        let cell = if is_old { cell & !1 } else { cell };
        let slope = (cell - side) / 2;
        let size = if is_old { cell } else { 2 * slope + side };
        let shifts_odd = map.get("staggerindex") != Some("even");
        Ok(Self { axis, shifts_odd, is_hexagonal, size, step: slope + side })
    }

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
