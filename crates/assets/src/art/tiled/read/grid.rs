//! The grid of a map or a tileset.

use framewright_source::Diagnostic;
use glam::{IVec2, Vec2};

use super::{Element, FARTHEST};
use crate::art::map::{Grid, Layout, Stagger};

const ORIENTATIONS: [&str; 5] = ["orthogonal", "isometric", "staggered", "hexagonal", "oblique"];
/// Tiled before this made a cell even first, whatever its side's length. The artist placed things
/// by what their Tiled showed, so a map keeps the spacing of the version that saved it.
const FIRST_WITH_ODD_SIDES: [u32; 3] = [1, 10, 1];

impl Grid {
    pub(super) fn of_map(map: &Element) -> Result<Self, Diagnostic> {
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
    pub(super) fn of_isometric_tile(grid: &Element) -> Result<Option<Self>, Diagnostic> {
        let cell = grid.pair(["width", "height"], 0.0)?;
        let grid = Self { cell, count: IVec2::ONE, layout: Layout::Isometric };
        Ok((cell.min_element() > 0.0).then_some(grid))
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
}
