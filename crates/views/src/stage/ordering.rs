//! Keeping the objects' order up to date, and writing it into their rows.

use std::collections::HashMap;

use framewright_model::{Bounds, Table};
use framewright_world as world;
use glam::{Mat3, Vec3A, Vec4};

use super::{
    objects::Objects,
    rows::{Rows, SORT_INDEX, SORT_PLANE, SORT_SLICE},
};
use crate::staging::{SortBox, StillOrder};

/// Metres by which a box may waver, as snapping is added and taken off, and still stand still.
const AT_REST: f32 = 5e-4;
/// Sorting the still boxes again takes long, so objects that a host adds wait until they are many.
const MOST_NEWCOMERS: usize = 256;
/// Metres in front of and behind an object's bounds that its depth also covers, for `displace`.
const DEPTH_MARGIN: f32 = 0.25;
/// The depths of a shared place are rounded out to this many metres, so that they seldom change.
const SHARED_DEPTH_STEP: f32 = 4.0;

#[derive(Clone, Copy, PartialEq)]
enum Standing {
    Still,
    Newcomer,
    Mover,
}

/// Objects that take one place in the order: an owner, and what belongs to it.
struct Unit {
    owner: usize,
    id: Option<world::ObjectId>,
    rows: Vec<u32>,
    bounds: Bounds,
    /// How far towards the camera it starts and ends.
    depths: [f32; 2],
    /// What its rows hold.
    written: Option<Written>,
    sorts_last: bool,
    is_loose: bool,
    standing: Standing,
    is_placed: bool,
}

#[derive(Clone, Copy, PartialEq)]
struct Written {
    place: u32,
    slice: f32,
    plane: Vec4,
}

#[derive(Default)]
pub(super) struct Ordering {
    /// The [`Objects::census`] that the units were formed at.
    census: Option<u64>,
    units: Vec<Unit>,
    /// For each object that belongs to one, or owns one.
    unit_of: Vec<Option<u32>>,
    still: Option<(Mat3, StillOrder)>,
}

impl Ordering {
    /// Without `axes`, nothing is ordered.
    pub fn follow(
        &mut self,
        axes: Option<Mat3>,
        world: &world::Objects,
        objects: &Objects,
        rows: &Rows,
        table: &mut Table,
    ) {
        let Some(axes) = axes else {
            if std::mem::take(self).census.is_some() {
                for name in [SORT_INDEX, SORT_SLICE] {
                    table.column_mut(name, 1).values.fill(0.0);
                }
            }
            return;
        };
        let regrouped = self.census.replace(objects.census) != Some(objects.census);
        let mut due: Vec<u32> = if regrouped {
            self.regroup(world, objects);
            (0..self.units.len() as u32).collect()
        } else {
            objects.moved.iter().filter_map(|object| *self.unit_of.get(object)?).collect()
        };
        due.sort_unstable();
        due.dedup();
        self.still.take_if(|(seen_along, _)| *seen_along != axes);
        if due.is_empty() && self.still.is_some() {
            return;
        }
        for unit in due {
            let unit = &mut self.units[unit as usize];
            let was_still = unit.standing == Standing::Still;
            unit.measure(axes.z_axis.into(), objects, rows);
            self.still.take_if(|_| was_still && unit.standing != Standing::Still);
        }
        self.sort(axes, objects, table);
    }

    fn regroup(&mut self, world: &world::Objects, objects: &Objects) {
        let mut owners: Vec<usize> = (0..objects.slots.len()).collect();
        let is_keyframed =
            |at: usize| world.at(at).is_some_and(|(_, it)| it.placement.is_keyframed);
        let clocked = owners.iter().map(|&at| objects.clocked.has(at) || is_keyframed(at));
        let mut clocked: Vec<bool> = clocked.collect();
        for [child, parent] in objects.children.iter().map(|pair| pair.map(|at| at as usize)) {
            clocked[child] |= clocked[parent];
            if objects.slots[child].object.sorts_with_parent() {
                owners[child] = owners[parent];
            }
        }
        let old = std::mem::take(&mut self.units).into_iter();
        let mut old: HashMap<_, Unit> = old.map(|unit| (unit.id, unit)).collect();
        self.unit_of = vec![None; owners.len()];
        let drawn = objects.slots.iter().enumerate();
        for (index, slot) in drawn.filter(|(_, slot)| {
            !slot.rows.is_empty() && !slot.object.is_invisible && !slot.inherited.is_absent
        }) {
            let owner = owners[index];
            let number = *self.unit_of[owner].get_or_insert_with(|| {
                let standing = if clocked[index] { Standing::Mover } else { Standing::Newcomer };
                let new = Unit {
                    owner,
                    id: objects.slots[owner].id,
                    rows: Vec::new(),
                    bounds: Bounds::default(),
                    sorts_last: false,
                    standing,
                    depths: [0.0; 2],
                    written: None,
                    is_loose: false,
                    is_placed: false,
                };
                self.units.push(Unit {
                    rows: Vec::new(),
                    written: None,
                    ..old.remove(&new.id).unwrap_or(new)
                });
                self.units.len() as u32 - 1
            });
            self.units[number as usize].rows.extend(&slot.rows);
            self.unit_of[index] = Some(number);
        }
        let newcomers =
            self.units.iter().filter(|unit| unit.standing == Standing::Newcomer).count();
        let mut is_rekeyed = false;
        for unit in &mut self.units {
            let keys = objects.slots[unit.owner].object.staging();
            let now = (keys.sorts_last, keys.sort_box.is_none());
            is_rekeyed |=
                (unit.sorts_last, unit.is_loose) != now && unit.standing == Standing::Still;
            (unit.sorts_last, unit.is_loose) = now;
        }
        let lost_still = old.values().any(|unit| unit.standing == Standing::Still);
        self.still.take_if(|_| lost_still || is_rekeyed || newcomers > MOST_NEWCOMERS);
    }

    fn sort(&mut self, axes: Mat3, objects: &Objects, table: &mut Table) {
        if self.still.is_none() {
            let newcomers =
                self.units.iter_mut().filter(|unit| unit.standing == Standing::Newcomer);
            newcomers.for_each(|unit| unit.standing = Standing::Still);
        }
        let boxes = |still: bool| -> Vec<SortBox> {
            let units =
                self.units.iter().filter(|unit| (unit.standing == Standing::Still) == still);
            let sort_box = |&Unit { owner, bounds, sorts_last, is_loose, .. }| SortBox {
                is_loose,
                bounds,
                last: sorts_last,
                order: objects.slots[owner].order,
                owner: owner as u32,
            };
            units.map(sort_box).collect()
        };
        let (_, still) =
            self.still.get_or_insert_with(|| (axes, StillOrder::new(&boxes(true), axes)));
        let order = still.with_movers(&boxes(false));
        let places = order.last().map_or(0, |(_, place)| place + 1);
        // A power of two, so that a change of place moves an object's depths by an exact amount.
        let slice = 1.0 / (places + 2).next_power_of_two() as f32;
        for sharers in order.chunk_by(|one, next| one.1 == next.1) {
            let units = sharers.iter().filter_map(|(owner, _)| self.unit_of[*owner as usize]);
            let depths = units.clone().map(|unit| self.units[unit as usize].depths);
            let Some([mut far, mut near]) = depths.reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])])
            else {
                continue;
            };
            if sharers.len() > 1 {
                far = (far / SHARED_DEPTH_STEP).floor() * SHARED_DEPTH_STEP;
                near = (near / SHARED_DEPTH_STEP).ceil() * SHARED_DEPTH_STEP;
            }
            let plane = axes.z_axis.extend(-far) / (near - far);
            let written = Written { place: sharers[0].1, slice, plane };
            units.for_each(|unit| self.units[unit as usize].write(written, table));
        }
    }
}

impl Unit {
    /// Finds its box, without snapping, and its depths.
    fn measure(&mut self, back: Vec3A, objects: &Objects, rows: &Rows) {
        let drawn = self.rows.iter().map(|&row| rows.world_bounds[row as usize]);
        let (drawn, slot) = (Bounds::union(drawn).unwrap_or_default(), &objects.slots[self.owner]);
        self.depths = [-drawn.reach(-back) - DEPTH_MARGIN, drawn.reach(back) + DEPTH_MARGIN];

        let written = slot.object.staging().sort_box;
        let mut bounds = written
            .map_or(drawn, |own| Bounds { center: own.center + slot.world.translation, ..own });
        bounds.center -= Vec3A::from(slot.snapped_by);
        let is_in_place = bounds.center.abs_diff_eq(self.bounds.center, AT_REST)
            && bounds.half_size.abs_diff_eq(self.bounds.half_size, AT_REST);
        if !is_in_place {
            self.bounds = bounds;
            self.standing = if self.is_placed { Standing::Mover } else { self.standing };
        }
    }

    fn write(&mut self, now: Written, table: &mut Table) {
        let old = self.written.replace(now);
        let mut set = |name: &str, value: &[f32]| {
            self.rows.iter().for_each(|&row| table.set(name, row as usize, value));
        };
        if old.is_none_or(|old| old.place != now.place) {
            set(SORT_INDEX, &[now.place as f32]);
        }
        if old.is_none_or(|old| (old.slice, old.plane) != (now.slice, now.plane)) {
            set(SORT_SLICE, &[now.slice]);
            set(SORT_PLANE, &now.plane.to_array());
        }
        self.is_placed = true;
    }
}
