//! The objects table, which has a row for each drawn mesh, and what culling knows of each row.

use std::{collections::BTreeSet, mem, sync::Arc};

use framewright_model::{Bounds, DrawState, Table};
use glam::{Affine3A, Mat4, Vec3A};
use indexmap::IndexSet;
use rayon::prelude::*;

use super::{
    ROWS_A_SCAN,
    cells::Cells,
    changes::Changes,
    marks::{Marks, WORD, bits},
    objects::Objects,
    ordering::{SORT_INDEX, SORT_PLANE, SORT_SLICE},
    rigs::Rigs,
};
use crate::{description::Object, material::VALUES_CHANGED};

pub(super) const WORLD: &str = "world_from_object";
const PREVIOUS_WORLD: &str = "previous_world_from_object";
const ANCHOR: &str = "anchor";

pub(crate) const OBJECT_COLUMNS: [(&str, usize); 14] = [
    (VALUES_CHANGED, 1),
    (WORLD, 16),
    (PREVIOUS_WORLD, 16),
    (ANCHOR, 3),
    ("material", 1),
    ("id", 1),
    ("layer", 1),
    ("sprite", 1),
    ("billboard", 1),
    ("uv_rect", 4),
    ("tint", 4),
    (SORT_INDEX, 1),
    (SORT_SLICE, 1),
    (SORT_PLANE, 4),
];

/// What the row of a plain mesh holds.
pub(super) const USUAL_VALUES: [(&str, &[f32]); 9] = [
    (VALUES_CHANGED, &[0.0]),
    ("layer", &[0.0]),
    ("sprite", &[0.0]),
    ("billboard", &[0.0]),
    ("uv_rect", &[0.0, 0.0, 1.0, 1.0]),
    ("tint", &[1.0; 4]),
    (SORT_INDEX, &[0.0]),
    (SORT_SLICE, &[0.0]),
    (SORT_PLANE, &[0.0; 4]),
];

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
    pub hidden: bool,
    /// No pass draws it.
    pub is_absent: bool,
}

impl Traits {
    pub fn of(object: &Object) -> Self {
        Self {
            tags: object.tags.clone(),
            casts_shadows: !object.shadowless,
            hidden: object.hidden,
            is_absent: false,
        }
    }
}

/// Indices into [`Rows::buckets`] and [`Rows::traits`].
#[derive(Clone, Copy)]
pub(super) struct RowKeys {
    pub bucket: u32,
    pub traits: u32,
}

#[derive(Clone, Copy)]
struct RowSource {
    object: u32,
    part: u32,
    /// Metres by which its material may move it.
    reach: f32,
    mirrored: bool,
    /// It has no last frame, and its winding is not yet known.
    is_new: bool,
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
    pub cells: Cells,
    pub changes: Changes,
    /// The objects that moved in the last pose, and their rows.
    followed: Marks,
    moving: Marks,
    /// The rows that need a visit though their objects may not move: those that moved in the last
    /// pose, whose previous transforms have yet to catch up, and those that have changed shape.
    due: Marks,
    forgetful: bool,
}

impl Rows {
    /// A row for one part of an object. Its transform and winding come with the next pose.
    pub fn add(
        &mut self,
        (object, part): (usize, usize),
        bucket: Bucket,
        traits: u32,
        reach: f32,
        table: &mut Table,
    ) -> usize {
        let row = self.free.pop().map_or(self.keys.len(), |row| row as usize);
        if row == self.keys.len() {
            self.keys.push(None);
            self.sources.push(None);
            self.world_bounds.push(Bounds::default());
            table.resize(row + 1);
            for marks in [&mut self.moving, &mut self.due, &mut self.cells.loose] {
                marks.fit(row + 1);
            }
        }
        self.keys[row] =
            Some(RowKeys { bucket: self.buckets.insert_full(bucket).0 as u32, traits });
        let (object, part) = (object as u32, part as u32);
        self.sources[row] = Some(RowSource { object, part, reach, mirrored: false, is_new: true });
        self.due.set(row, true);
        self.moving.set(row, true);
        row
    }

    /// A pass that draws an instance for every row finds this one shrunk to nothing.
    pub fn remove(&mut self, row: u32, table: &mut Table) {
        self.free.push(row);
        let row = row as usize;
        (self.keys[row], self.sources[row]) = (None, None);
        self.moving.set(row, false);
        table.clear_row(row);
        for name in [WORLD, PREVIOUS_WORLD, ANCHOR, "material", "id"] {
            table.set(name, row, &[0.0]);
        }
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

    /// Gives a row's mesh another place within its object, which must not count as motion.
    pub fn reshape(&mut self, row: usize, old_from_new: Affine3A, table: &mut Table) {
        if let Some(world) = table.get(WORLD, row).map(Mat4::from_cols_slice) {
            table.set(WORLD, row, &(world * old_from_new).to_cols_array());
        }
        self.due.set(row, true);
    }

    /// Makes the current transforms the previous ones, and takes new ones from `objects`.
    pub fn follow(&mut self, objects: &Objects, rigs: &Rigs, table: &mut Table) {
        self.followed.fit(objects.slots.len());
        for object in self.followed.differences(&objects.moved) {
            let (rows, moved) = (&objects.slots[object].rows, objects.moved.has(object));
            rows.iter().for_each(|&row| self.moving.set(row as usize, moved));
        }
        self.followed.clone_from(&objects.moved);
        self.due.add_all(&self.moving);
        let forgetful = mem::take(&mut self.forgetful);
        for (row, mirrored) in self.visit_due(forgetful, objects, rigs, table) {
            self.rebucket(row, |bucket| bucket.state.mirrored = mirrored);
        }
        self.cells.loose.add_all(&self.due);
        self.due.clone_from(&self.moving);
        let restless = self.moving.count().max(objects.clocked.count());
        let rests = |row: usize| self.keys[row].is_some() && !self.moving.has(row);
        self.cells.tidy(&self.world_bounds, restless, rests);
    }

    /// Returns the rows whose winding is new, with that.
    fn visit_due(
        &mut self,
        forgetful: bool,
        objects: &Objects,
        rigs: &Rigs,
        table: &mut Table,
    ) -> Vec<(usize, bool)> {
        let count = self.due.count();
        let columns = table.columns_mut([WORLD, PREVIOUS_WORLD, ANCHOR]);
        let Some(mut columns) = columns.filter(|_| count > 0) else { return Vec::new() };
        columns.iter_mut().for_each(|column| column.mark(self.due.iter(), count));
        let [current, previous, anchors] = columns;
        let groups = (
            &self.due.words,
            self.sources.par_chunks_mut(WORD),
            current.values.as_chunks_mut().0.par_chunks_mut(WORD),
            previous.values.as_chunks_mut().0.par_chunks_mut(WORD),
            anchors.values.as_chunks_mut().0.par_chunks_mut(WORD),
            self.world_bounds.par_chunks_mut(WORD),
        );
        let groups = groups.into_par_iter().with_min_len(self.due.words_a_task()).enumerate();
        let rewound =
            groups.flat_map_iter(|(at, (&due, sources, now, before, anchors, bounds))| {
                bits(due).filter_map(move |bit| {
                    let source = sources[bit].as_mut()?;
                    let (world, anchor, mesh_bounds) = source.placed(objects, rigs)?;
                    let is_new = mem::take(&mut source.is_new);
                    let matrix = Mat4::from(world).to_cols_array();
                    before[bit] = if is_new || forgetful { matrix } else { now[bit] };
                    (now[bit], anchors[bit]) = (matrix, anchor.to_array());
                    bounds[bit] = mesh_bounds.transformed(&world).grown(source.reach);
                    let mirrored = world.matrix3.determinant() < 0.0;
                    let has_turned = mem::replace(&mut source.mirrored, mirrored) != mirrored;
                    (has_turned || is_new).then_some((at * WORD + bit, mirrored))
                })
            });
        rewound.collect()
    }

    /// Looks at the rows a share at a time, on several threads if there are many.
    fn scan<T: Send>(&self, look: impl Fn(&[Option<RowKeys>], &[Bounds]) -> T + Sync) -> Vec<T> {
        let shares =
            self.keys.par_chunks(ROWS_A_SCAN).zip(self.world_bounds.par_chunks(ROWS_A_SCAN));
        shares.map(|(keys, bounds)| look(keys, bounds)).collect()
    }

    pub fn bounds(&self) -> Option<Bounds> {
        let shares = self.scan(|keys, bounds| {
            Bounds::union(keys.iter().zip(bounds).filter_map(|(keys, one)| keys.and(Some(*one))))
        });
        Bounds::union(shares.into_iter().flatten())
    }

    /// The most that `measure` gives for the bounds of anything that casts a shadow.
    pub fn most_of_casters(&self, measure: impl Fn(&Bounds) -> f32 + Sync) -> f32 {
        let casts = |keys: RowKeys| {
            let traits = &self.traits[keys.traits as usize];
            traits.casts_shadows && !traits.is_absent
        };
        let shares = self.scan(|keys, bounds| {
            let mut most = f32::NEG_INFINITY;
            for (bounds, keys) in bounds.iter().zip(keys) {
                let measured = measure(bounds);
                if measured > most && keys.is_some_and(casts) {
                    most = measured;
                }
            }
            most
        });
        shares.into_iter().fold(f32::NEG_INFINITY, f32::max)
    }
}

impl RowSource {
    /// Its transform, its anchor, and the bounds of its mesh.
    #[inline]
    fn placed(&self, objects: &Objects, rigs: &Rigs) -> Option<(Affine3A, Vec3A, Bounds)> {
        let (slot, part) = (&objects.slots[self.object as usize], self.part as usize);
        let (object_from_mesh, bounds) = slot.part(part, rigs)?;
        let (space, anchor) = slot.stance(part, &objects.camera);
        Some((space * object_from_mesh, anchor, bounds))
    }
}
