//! The objects table, which has a row for each drawn mesh, and what culling knows of each row.

use std::{collections::BTreeSet, mem, sync::Arc};

use framewright_model::{DrawState, Table};
use glam::{Mat4, Vec3A};
use indexmap::IndexSet;
use rayon::prelude::*;

use super::{ITEMS_A_TASK, objects::Objects, rigs::Rigs};
use crate::bounds::Bounds;

const WORLD: &str = "world_from_object";
const PREVIOUS_WORLD: &str = "previous_world_from_object";

pub(crate) const OBJECT_COLUMNS: [(&str, usize); 4] =
    [(WORLD, 16), (PREVIOUS_WORLD, 16), ("material", 1), ("id", 1)];

/// Rows that one instanced draw can cover.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Bucket {
    pub state: DrawState,
    pub texture_set: u32,
    pub mesh: u32,
    pub deformation: Option<u32>,
}

/// What filters and views ask of an object, so that they ask once for all that are alike.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Traits {
    pub tags: Arc<[String]>,
    pub casts_shadows: bool,
}

/// Indices into [`Rows::buckets`] and [`Rows::traits`].
#[derive(Clone, Copy)]
pub(super) struct RowKeys {
    pub bucket: u32,
    pub traits: u32,
}

#[derive(Clone, Copy, PartialEq)]
enum Past {
    /// It has no last frame.
    New,
    Moved,
    /// Its two transforms are equal.
    Rested,
}

#[derive(Clone, Copy)]
struct RowSource {
    object: u32,
    part: u32,
    mirrored: bool,
    past: Past,
}

/// A free row has no keys and no source.
#[derive(Clone, Default)]
pub(super) struct Rows {
    pub keys: Vec<Option<RowKeys>>,
    pub world_bounds: Vec<Bounds>,
    pub buckets: IndexSet<Bucket>,
    pub traits: IndexSet<Traits>,
    pub states: BTreeSet<DrawState>,
    sources: Vec<Option<RowSource>>,
    free: Vec<u32>,
    /// Some rows' previous transforms have yet to catch up.
    settling: bool,
    forgetful: bool,
}

impl Rows {
    /// A row for one part of an object. Its transform and winding come with the next pose.
    pub fn add(
        &mut self,
        (object, part): (usize, usize),
        bucket: Bucket,
        traits: u32,
        table: &mut Table,
    ) -> usize {
        let row = self.free.pop().map_or(self.keys.len(), |row| row as usize);
        if row == self.keys.len() {
            self.keys.push(None);
            self.sources.push(None);
            self.world_bounds.push(Bounds::default());
            table.resize(row + 1);
        }
        self.keys[row] =
            Some(RowKeys { bucket: self.buckets.insert_full(bucket).0 as u32, traits });
        let (object, part) = (object as u32, part as u32);
        self.sources[row] = Some(RowSource { object, part, mirrored: false, past: Past::New });
        row
    }

    /// A pass that draws an instance for every row finds this one shrunk to nothing.
    pub fn remove(&mut self, row: u32, table: &mut Table) {
        self.free.push(row);
        let row = row as usize;
        (self.keys[row], self.sources[row]) = (None, None);
        table.clear_row(row);
        OBJECT_COLUMNS.iter().for_each(|(name, _)| table.set(name, row, &[0.0]));
    }

    pub fn rebucket(&mut self, row: usize, change: impl FnOnce(&mut Bucket)) {
        if let Some(keys) = &mut self.keys[row] {
            let mut bucket = self.buckets[keys.bucket as usize];
            change(&mut bucket);
            self.states.insert(bucket.state);
            keys.bucket = self.buckets.insert_full(bucket).0 as u32;
        }
    }

    /// Makes the next pose the first of every row.
    pub fn forget_the_past(&mut self) {
        self.forgetful = true;
    }

    /// Makes the current transforms the previous ones, and takes new ones from `objects`.
    pub fn follow(&mut self, any_moved: bool, objects: &Objects, rigs: &Rigs, table: &mut Table) {
        let forgetful = mem::take(&mut self.forgetful);
        if !mem::replace(&mut self.settling, any_moved) && !any_moved {
            return;
        }
        let mut previous = mem::take(&mut table.column_mut(PREVIOUS_WORLD, 16).values);
        let (current, _) = table.column_mut(WORLD, 16).values.as_chunks_mut::<16>();
        let rows = (current, previous.as_chunks_mut().0, &mut self.world_bounds, &mut self.sources);
        let rows = rows.into_par_iter().with_min_len(ITEMS_A_TASK).enumerate();
        let to_rebucket = rows.filter_map(|(row, (current, previous, bounds, source))| {
            let source = source.as_mut()?;
            if forgetful {
                source.past = Past::New;
            }
            let needs_bucket = source.follow(objects, rigs, [current, previous], bounds);
            needs_bucket.then_some((row, source.mirrored))
        });
        for (row, mirrored) in to_rebucket.collect::<Vec<_>>() {
            self.rebucket(row, |bucket| bucket.state.mirrored = mirrored);
        }
        table.column_mut(PREVIOUS_WORLD, 16).values = previous;
    }

    pub fn bounds(&self) -> Option<Bounds> {
        Bounds::union(
            self.keys
                .iter()
                .zip(&self.world_bounds)
                .filter_map(|(keys, bounds)| keys.and(Some(*bounds))),
        )
    }

    pub fn caster_reach(&self, direction: Vec3A) -> f32 {
        let casts = |keys: RowKeys| self.traits[keys.traits as usize].casts_shadows;
        let mut farthest = f32::NEG_INFINITY;
        for (bounds, keys) in self.world_bounds.iter().zip(&self.keys) {
            let reach = bounds.reach(direction);
            if reach > farthest && keys.is_some_and(casts) {
                farthest = reach;
            }
        }
        farthest
    }
}

impl RowSource {
    /// Returns whether its winding is new.
    #[inline]
    fn follow(
        &mut self,
        objects: &Objects,
        rigs: &Rigs,
        [current, previous]: [&mut [f32; 16]; 2],
        bounds: &mut Bounds,
    ) -> bool {
        let slot = &objects.slots[self.object as usize];
        let past =
            mem::replace(&mut self.past, if slot.moved { Past::Moved } else { Past::Rested });
        if past != Past::Rested {
            *previous = *current;
        }
        let part = if slot.moved { slot.part(self.part as usize, rigs) } else { None };
        let Some((object_from_mesh, mesh_bounds)) = part else { return false };
        let world = slot.world * object_from_mesh;
        *current = Mat4::from(world).to_cols_array();
        *bounds = mesh_bounds.transformed(&world);
        if past == Past::New {
            *previous = *current;
        }
        let mirrored = world.matrix3.determinant() < 0.0;
        mem::replace(&mut self.mirrored, mirrored) != mirrored || past == Past::New
    }
}
