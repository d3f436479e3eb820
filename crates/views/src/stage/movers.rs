//! Telling what moves from the scenery, for passes that draw only one of the two.

use std::{collections::HashMap, sync::Arc};

use framewright_model::{BitSet, fresh_revision};

use super::{objects::Objects, rows::Rows};

/// What a host has moved is scenery again after one to two of these seconds at rest.
const REST_SECONDS: f64 = 1.0;

#[derive(Default)]
pub(crate) struct Movers {
    /// The objects that were moved in this period, and in the one before.
    moved: [BitSet; 2],
    period_start: f64,
    /// The objects that move as a whole, those that are posed, and the census of both.
    sorted: (BitSet, BitSet, u64),
    /// With the descendants of the former, and those on joints of the latter.
    whole: BitSet,
    /// The rows that poses move.
    parts: BitSet,
}

impl Movers {
    /// Call it before [`note_move`](Self::note_move) in each step.
    pub(super) fn age(&mut self, time: f64, objects: usize) {
        if (time - self.period_start).abs() >= REST_SECONDS {
            self.period_start = time;
            self.moved.swap(0, 1);
            self.moved[0].clear();
        }
        self.moved.iter_mut().for_each(|set| set.resize(objects));
    }

    #[inline]
    pub(super) fn note_move(&mut self, object: usize) {
        self.moved[0].set(object, true);
    }

    /// Returns a fresh revision if something has started or stopped moving.
    pub(super) fn sort(&mut self, objects: &Objects, rows: &Rows) -> Option<u64> {
        let mut whole = objects.restless.clone();
        self.moved.iter().for_each(|set| whole.add_all(set));
        let sorted = (whole.clone(), objects.posed.clone(), objects.census);
        if self.sorted == sorted {
            return None;
        }
        self.sorted = sorted;
        for [child, parent] in objects.children.iter().map(|pair| pair.map(|at| at as usize)) {
            let is_on_joint = objects.slots[child].parent.is_some_and(|it| it.joint.is_some());
            if whole.has(parent) || (is_on_joint && objects.posed.has(parent)) {
                whole.set(child, true);
            }
        }
        let parts = posed_rows(objects, rows);
        let is_same = whole.iter().eq(self.whole.iter()) && parts.iter().eq(self.parts.iter());
        (self.whole, self.parts) = (whole, parts);
        (!is_same).then(fresh_revision)
    }

    pub fn moves(&self, row: usize, rows: &Rows) -> bool {
        let has = |set: &BitSet, index: usize| set.covers(index) && set.has(index);
        has(&self.parts, row) || rows.object(row).is_some_and(|object| has(&self.whole, object))
    }
}

/// A town with a tram in it is one model, and only the tram moves.
fn posed_rows(objects: &Objects, rows: &Rows) -> BitSet {
    let (mut posed, mut animated) = (BitSet::default(), HashMap::new());
    posed.resize(rows.keys.len());
    for slot in objects.posed.iter().map(|object| &objects.slots[object]) {
        let model = slot.model.as_ref().filter(|_| slot.object.playing.joints.is_empty());
        let parts = model
            .map(|it| &*animated.entry(Arc::as_ptr(it)).or_insert_with(|| it.animated_parts()));
        for (part, &row) in slot.rows.iter().enumerate() {
            posed.set(row as usize, parts.is_none_or(|parts| parts[part]));
        }
    }
    posed
}
