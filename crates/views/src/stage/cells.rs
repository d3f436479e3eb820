//! Groups of neighbouring rows that stand still, so that culling can pass over most of a world.

use framewright_model::{BitSet, Bounds, Frustum, ITEMS_A_TASK};
use glam::Vec3A;

const ROWS_A_CELL: usize = 64;
/// Fewer rows than this are quicker to test one by one.
const FEWEST_WORTH_GROUPING: usize = 1024;
/// Rows that have moved may well move again, so they rest this many frames before regrouping.
const FRAMES_OF_REST: u32 = 240;

/// It only narrows the search, so a row that has moved or gone may stay in its old cell.
#[derive(Default)]
pub(crate) struct Cells {
    /// Each cell's rows, end to end.
    rows: Vec<u32>,
    bounds: Vec<Bounds>,
    /// The rows that may lie outside every cell.
    pub loose: BitSet,
    frames_rested: u32,
}

impl Cells {
    /// Groups the rows again once enough loose ones have come to rest. About `restless` never do.
    pub fn regroup(&mut self, bounds: &[Bounds], restless: usize, rests: impl Fn(usize) -> bool) {
        let resting = self.loose.count().saturating_sub(restless);
        let is_worthwhile = resting >= FEWEST_WORTH_GROUPING.max(bounds.len() / 16);
        self.frames_rested = if is_worthwhile { self.frames_rested + 1 } else { 0 };
        if !is_worthwhile || (self.frames_rested < FRAMES_OF_REST && !self.rows.is_empty()) {
            return;
        }
        let still = (0..bounds.len()).filter(|&row| rests(row));
        let mut placed: Vec<_> = still.map(|row| (bounds[row].center, row as u32)).collect();
        split(&mut placed);
        self.rows = placed.into_iter().map(|(_, row)| row).collect();
        self.rows.iter().for_each(|&row| self.loose.set(row as usize, false));
        let around = |rows: &[u32]| Bounds::union(rows.iter().map(|&row| bounds[row as usize]));
        self.bounds = self.rows.chunks(ROWS_A_CELL).filter_map(around).map(padded).collect();
    }

    /// At least the rows that the frustum holds, or `None` if that would be most of them.
    pub fn near(&self, frustum: &Frustum) -> Option<BitSet> {
        let cells = self.bounds.iter().zip(self.rows.chunks(ROWS_A_CELL));
        let seen: Vec<_> = cells.filter(|(bounds, _)| frustum.may_hold(bounds)).collect();
        (seen.len() * 3 < self.bounds.len()).then(|| {
            let mut near = self.loose.clone();
            let rows = seen.into_iter().flat_map(|(_, rows)| rows);
            rows.for_each(|&row| near.set(row as usize, true));
            near
        })
    }
}

/// Orders rows so that each cell's worth lies close together.
fn split(placed: &mut [(Vec3A, u32)]) {
    let extent = Bounds::around(placed.iter().map(|(center, _)| *center));
    let Some(extent) = extent.filter(|_| placed.len() > ROWS_A_CELL) else { return };
    let axis = extent.half_size.max_position();
    let middle = (placed.len() / 2).next_multiple_of(ROWS_A_CELL);
    placed.select_nth_unstable_by(middle, |one, other| one.0[axis].total_cmp(&other.0[axis]));
    let (low, high) = placed.split_at_mut(middle);
    if low.len() > ITEMS_A_TASK {
        framewright_threads::join(|| split(low), || split(high));
    } else {
        split(low);
        split(high);
    }
}

/// Rounding must not leave a row poking out of its cell.
fn padded(bounds: Bounds) -> Bounds {
    let slack = (bounds.center.abs() + bounds.half_size) * 1e-5;
    Bounds { half_size: bounds.half_size + slack, ..bounds }
}
