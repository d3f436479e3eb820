//! Ordering world-aligned boxes from back to front, as sprites in an isometric game are.

mod bvh;
mod cycles;
mod outline;
mod places;
#[cfg(test)]
mod tests;
mod walk;

use framewright_model::Bounds;
use glam::{Mat3, Vec3A};

use self::{
    bvh::Bvh,
    cycles::Edge,
    outline::{Outline, Projector},
    walk::Covered,
};

/// Overlaps past this many are left to the keys, so that a heap of boxes cannot take all memory.
const MOST_OVERLAPS: usize = 1 << 20;
/// Places that differ by less than this many metres count as equal in a key.
const KEY_STEP: f32 = 1.0 / 512.0;
/// A box holds another if it is this many times as long, and this share of the other is inside it
/// along each axis. So figures of one size that brush against each other still overlap whole.
const HOLDER_LENGTH: f32 = 1.5;
const HELD_SHARE: f32 = 0.05;

#[derive(Clone, Copy, Debug)]
pub(crate) struct SortBox {
    pub bounds: Bounds,
    /// It goes in front of all that do not say so.
    pub last: bool,
    /// It is only the bounds of its object, which may be hollow, and so have others inside.
    pub is_loose: bool,
    /// Of boxes in one place, that with the lower of these goes behind.
    pub order: u64,
    /// What the order calls it.
    pub owner: u32,
}

impl SortBox {
    /// Whether it may be both behind `other` and in front of it, as a room or a boat is.
    fn holds(&self, other: &Self) -> bool {
        let length = |it: &Self| it.bounds.half_size.x.max(it.bounds.half_size.z);
        self.is_loose
            && length(self) >= HOLDER_LENGTH * length(other)
            && self.depths(other).cmpgt(other.bounds.half_size * 2.0 * HELD_SHARE + KEY_STEP).all()
    }

    /// Whether scenery may be sunk in other scenery, where drawing it whole would dig it up.
    fn is_sunk_with(&self, other: &Self) -> bool {
        self.is_loose && other.is_loose && self.depths(other).min_element() > KEY_STEP
    }

    /// How far the two reach into each other along each axis.
    fn depths(&self, other: &Self) -> Vec3A {
        let (own, other) = (&self.bounds, &other.bounds);
        own.half_size + other.half_size - (own.center - other.center).abs()
    }
}

/// What the boxes that overlap on the screen say of one another.
#[derive(Clone, Default)]
struct Links {
    /// The first covers the second.
    covering: Vec<Edge>,
    /// One holds the other, so neither is wholly in front.
    holding: Vec<Edge>,
}

/// Of boxes that do not overlap, the lower goes behind; then the farther; then the one on the left.
type Key = (bool, [i32; 3], u64);

#[derive(Clone)]
struct Seen {
    sort_box: SortBox,
    is_still: bool,
    outline: Outline,
    key: Key,
}

/// Boxes in the order of their keys, which the order of the input cannot change.
#[derive(Clone)]
struct Set {
    boxes: Vec<Seen>,
    bvh: Bvh,
}

impl Set {
    fn new(boxes: &[SortBox], is_still: bool, projector: &Projector) -> Self {
        let see = |&sort_box: &SortBox| {
            let SortBox { bounds, last, order, .. } = sort_box;
            let along = |axis| bounds.center.dot(Vec3A::from(axis));
            let place = [
                bounds.reach(Vec3A::Y),
                along(projector.axes.z_axis),
                along(projector.axes.x_axis),
            ];
            let key = (last, place.map(|it| (it / KEY_STEP).round() as i32), order);
            Seen { sort_box, is_still, outline: projector.outline(&bounds), key }
        };
        let mut boxes: Vec<Seen> = boxes.iter().map(see).collect();
        boxes.sort_unstable_by_key(|seen| seen.key);
        Self { bvh: Bvh::new(boxes.iter().map(|seen| seen.outline)), boxes }
    }

    /// Adds a link between `seen`, whose number is `own`, and each box here that it overlaps and
    /// that has a lower number. The numbers here start at `first`.
    fn link(
        &self,
        first: u32,
        (own, seen): (u32, &Seen),
        projector: &Projector,
        links: &mut Links,
    ) {
        if links.covering.len() + links.holding.len() >= MOST_OVERLAPS {
            return;
        }
        self.bvh.overlapping(&seen.outline, &mut |index| {
            let (number, other) = (first + index, &self.boxes[index as usize]);
            if number >= own || other.sort_box.last != seen.sort_box.last {
                return;
            }
            let (one, two) = (&seen.sort_box, &other.sort_box);
            if one.holds(two) || two.holds(one) || (seen.is_still && one.is_sunk_with(two)) {
                links.holding.push((own, number));
            } else {
                let covers = projector.covers(&seen.sort_box.bounds, &other.sort_box.bounds);
                let covers = covers.unwrap_or(seen.key > other.key);
                links.covering.push(if covers { (own, number) } else { (number, own) });
            }
        });
    }
}

/// Which of the boxes that stand still cover which. Only turning the camera changes that.
pub(crate) struct StillOrder {
    projector: Projector,
    still: Set,
    covered: Covered,
    holding: Vec<Edge>,
}

impl StillOrder {
    /// `axes` are the camera's: right, up and backwards.
    pub fn new(boxes: &[SortBox], axes: Mat3) -> Self {
        let projector = Projector::new(axes);
        let (still, mut links) = (Set::new(boxes, true, &projector), Links::default());
        (0..).zip(&still.boxes).for_each(|own| still.link(0, own, &projector, &mut links));
        let outline = |number: u32| &still.boxes[number as usize].outline;
        let overlap = |(a, b): Edge| projector.shared_area(outline(a), outline(b));
        let covered =
            Covered::new(boxes.len(), cycles::without_cycles(boxes.len(), links.covering, overlap));
        Self { projector, still, covered, holding: links.holding }
    }

    /// Every box's owner and place, from back to front. A mover never changes which still box covers which.
    pub fn with_movers(&self, movers: &[SortBox]) -> Vec<(u32, u32)> {
        let Self { projector, still, covered, holding } = self;
        let (movers, first, mut links) =
            (Set::new(movers, false, projector), still.boxes.len() as u32, Links::default());
        for own in (first..).zip(&movers.boxes) {
            still.link(0, own, projector, &mut links);
            movers.link(first, own, projector, &mut links);
        }
        let seen = |number: u32| match number.checked_sub(first) {
            Some(index) => &movers.boxes[index as usize],
            None => &still.boxes[number as usize],
        };
        let mut preferred: Vec<u32> = (0..first + movers.boxes.len() as u32).collect();
        // A stable sort merges two sorted runs in one pass.
        preferred.sort_by_key(|&number| seen(number).key);
        let loose = Covered::new(preferred.len(), links.covering);
        let overlap = |(a, b): Edge| projector.shared_area(&seen(a).outline, &seen(b).outline);
        let order = walk::back_to_front(&preferred, [covered, &loose], overlap);
        let placed =
            places::places(order, [covered, &loose], &[&holding[..], &links.holding].concat());
        placed.into_iter().map(|(number, place)| (seen(number).sort_box.owner, place)).collect()
    }
}
