//! The objects table, which has a row for each drawn mesh, and what culling knows of each row.

use std::{collections::BTreeSet, mem, sync::Arc};

use framewright_model::{BitSet, Bounds, DrawState, ITEMS_A_TASK, Table, Topology, WORD, bits};
use framewright_threads::prelude::*;
use framewright_world::{
    Pose, VALUES_CHANGED,
    sprite::{QUAD_BOUNDS, Quad, Sheet, Shown},
};
use glam::{Affine3A, Mat4, Vec3A};
use indexmap::IndexSet;

use super::{
    catalog::MaterialNumbers,
    cells::Cells,
    changes::Changes,
    objects::{Objects, Slot},
    rigs::Rigs,
};

pub(crate) const WORLD: &str = "world_from_object";
const PREVIOUS_WORLD: &str = "previous_world_from_object";
pub(super) const ANCHOR: &str = "anchor";
pub(crate) const SORT_INDEX: &str = "sort_index";
pub(super) const SORT_SLICE: &str = "sort_slice";
pub(super) const SORT_PLANE: &str = "sort_plane";

/// Fewer rows than this are quicker to look over than to hand to another thread.
pub(crate) const ROWS_A_SCAN: usize = 2 * ITEMS_A_TASK;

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
pub(crate) struct Bucket {
    pub state: DrawState,
    pub texture_set: u32,
    pub mesh: u32,
    pub deformation: Option<u32>,
}

/// What filters and views ask of an object, so that they ask once for all that are alike.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Traits {
    pub tags: Arc<[String]>,
    pub casts_shadows: bool,
    pub is_invisible: bool,
    /// No pass draws it.
    pub is_absent: bool,
}

impl Traits {
    pub(super) fn of(Slot { object, inherited, .. }: &Slot) -> Self {
        Self {
            tags: object.tags.clone(),
            casts_shadows: !object.shadowless,
            is_invisible: object.is_invisible,
            is_absent: inherited.is_absent,
        }
    }
}

/// Of rows that tie, the one with the lower of these is drawn first, whichever row it was given.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct DrawOrder {
    pub object: u64,
    pub part: PartOrder,
}

/// The index of a model's part; or that of a map's layer, and a cell's place in its order.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct PartOrder(pub u32, pub [i32; 2]);

/// What the row of a sprite or a tile shows.
pub(super) struct QuadRow {
    pub sheet: Arc<Sheet>,
    pub quad: Quad,
    pub shown: Shown,
}

/// Indices into [`Rows::buckets`] and [`Rows::traits`].
#[derive(Clone, Copy)]
pub(crate) struct RowKeys {
    pub bucket: u32,
    pub traits: u32,
}

struct RowSource {
    object: u32,
    part: u32,
    quad: Option<Box<QuadRow>>,
    /// Metres by which its material may move it.
    reach: f32,
    mirrored: bool,
    /// It has no last frame, and its winding is not yet known.
    is_new: bool,
}

/// A free row has no keys and no source.
#[derive(Default)]
pub(crate) struct Rows {
    pub keys: Vec<Option<RowKeys>>,
    pub world_bounds: Vec<Bounds>,
    pub order: Vec<DrawOrder>,
    /// Some row comes before one that is drawn before it.
    pub is_shuffled: bool,
    pub buckets: IndexSet<Bucket>,
    pub traits: IndexSet<Traits>,
    pub states: BTreeSet<DrawState>,
    sources: Vec<Option<RowSource>>,
    /// The lowest is used first, so that rows tend to stay in order.
    free: BTreeSet<u32>,
    pub cells: Cells,
    pub(super) changes: Changes,
    /// The objects that moved in the last pose, and their rows.
    followed: BitSet,
    pub(super) moving: BitSet,
    /// Those that have come, gone or changed their keys, until another takes note.
    pub(super) restyled: Vec<u32>,
    /// Since the last step.
    added: Vec<u32>,
    /// The rows that need a visit though their objects may not move: those that moved in the last
    /// pose, whose previous transforms have yet to catch up, and those that have changed shape.
    due: BitSet,
}

impl Rows {
    /// A row for one part of an object. Its transform and winding come with the next step.
    pub(super) fn add(
        &mut self,
        object: usize,
        order: DrawOrder,
        quad: Option<QuadRow>,
        table: &mut Table,
    ) -> u32 {
        let row = self.free.pop_first().map_or(self.keys.len(), |row| row as usize);
        if row == self.keys.len() {
            self.keys.push(None);
            self.sources.push(None);
            self.world_bounds.push(Bounds::default());
            self.order.push(order);
            table.resize(row + 1);
            for set in [&mut self.moving, &mut self.due, &mut self.cells.loose] {
                set.resize(row + 1);
            }
        }
        self.order[row] = order;
        self.is_shuffled |= !self.order[row.saturating_sub(1)..].iter().take(3).is_sorted();
        let (object, part, quad) = (object as u32, order.part.0, quad.map(Box::new));
        let source = RowSource { object, part, quad, reach: 0.0, mirrored: false, is_new: true };
        self.sources[row] = Some(source);
        self.due.set(row, true);
        self.added.push(row as u32);
        row as u32
    }

    pub(super) fn style(
        &mut self,
        row: usize,
        (mesh, topology): (u32, Topology),
        material: MaterialNumbers,
        traits: u32,
    ) {
        let deformation = self.bucket(row).and_then(|bucket| bucket.deformation);
        let Some(source) = &mut self.sources[row] else { return };
        let state = DrawState { mirrored: source.mirrored, ..material.state(topology) };
        let bucket = Bucket { state, texture_set: material.texture_set, mesh, deformation };
        let bucket = self.buckets.insert_full(bucket).0 as u32;
        self.keys[row] = Some(RowKeys { bucket, traits });
        self.restyled.push(row as u32);
        self.states.extend((!source.is_new).then_some(state));
        if mem::replace(&mut source.reach, material.reach) != material.reach {
            self.due.set(row, true);
        }
    }

    pub(super) fn set_traits(&mut self, row: u32, traits: u32) {
        if let Some(keys) = self.keys[row as usize].as_mut().filter(|keys| keys.traits != traits) {
            keys.traits = traits;
            self.restyled.push(row);
        }
    }

    /// A pass that draws an instance for every row finds this one shrunk to nothing.
    pub(super) fn remove(&mut self, row: u32, table: &mut Table) {
        self.free.insert(row);
        self.restyled.push(row);
        let row = row as usize;
        (self.keys[row], self.sources[row]) = (None, None);
        self.moving.set(row, false);
        table.clear_row(row);
        for name in [WORLD, PREVIOUS_WORLD, ANCHOR, "material", "id"] {
            table.set(name, row, &[0.0]);
        }
    }

    pub fn bucket(&self, row: usize) -> Option<Bucket> {
        Some(self.buckets[self.keys[row]?.bucket as usize])
    }

    /// The slot of a row's object.
    pub fn object(&self, row: usize) -> Option<usize> {
        Some(self.sources[row].as_ref()?.object as usize)
    }

    pub(super) fn reach(&self, row: usize) -> f32 {
        self.sources[row].as_ref().map_or(0.0, |source| source.reach)
    }

    pub(super) fn is_new(&self, row: usize) -> bool {
        self.sources[row].as_ref().is_some_and(|source| source.is_new)
    }

    pub(super) fn quad(&self, row: usize) -> Option<&QuadRow> {
        self.sources[row].as_ref()?.quad.as_deref()
    }

    pub(super) fn quad_mut(&mut self, row: usize) -> Option<&mut QuadRow> {
        self.sources[row].as_mut()?.quad.as_deref_mut()
    }

    /// A row's transform into its object's space, and its bounds before that.
    pub(super) fn part(&self, row: u32, slot: &Slot, rigs: &Rigs) -> Option<(Affine3A, Bounds)> {
        self.sources[row as usize].as_ref()?.part(slot, rigs)
    }

    pub fn rebucket(&mut self, row: usize, change: impl FnOnce(&mut Bucket)) {
        if let Some(keys) = &mut self.keys[row] {
            let mut bucket = self.buckets[keys.bucket as usize];
            change(&mut bucket);
            self.states.insert(bucket.state);
            keys.bucket = self.buckets.insert_full(bucket).0 as u32;
            self.restyled.push(row as u32);
        }
    }

    /// Gives a row's mesh another place within its object, which must not count as motion.
    pub fn reshape(&mut self, row: usize, old_from_new: Affine3A, table: &mut Table) {
        if let Some(world) = table.get(WORLD, row).map(Mat4::from_cols_slice) {
            table.set(WORLD, row, &(world * old_from_new).to_cols_array());
        }
        self.due.set(row, true);
    }

    /// Makes the current transforms the previous ones, and takes new ones from `objects`.
    pub(super) fn follow(&mut self, objects: &Objects, rigs: &Rigs, table: &mut Table) {
        self.followed.resize(objects.slots.len());
        for object in self.followed.differences(&objects.moved) {
            let (rows, moved) = (&objects.slots[object].rows, objects.moved.has(object));
            rows.iter().for_each(|&row| self.moving.set(row as usize, moved));
        }
        self.followed.clone_from(&objects.moved);
        for row in mem::take(&mut self.added) {
            let moves = self.object(row as usize).is_some_and(|object| objects.moved.has(object));
            self.moving.set(row as usize, moves);
        }
        self.due.add_all(&self.moving);
        for (row, mirrored) in self.visit_due(objects, rigs, table) {
            self.rebucket(row, |bucket| bucket.state.mirrored = mirrored);
        }
        self.cells.loose.add_all(&self.due);
        self.due.clone_from(&self.moving);
        let restless = self.moving.count().max(objects.clocked.count());
        let rests = |row: usize| self.keys[row].is_some() && !self.moving.has(row);
        self.cells.regroup(&self.world_bounds, restless, rests);
    }

    /// Logs the rows that now draw something else as moved, for readers of the table's log.
    pub(super) fn mark_restyled(&self, table: &mut Table) {
        if let Some([column]) = table.columns_mut([WORLD]).filter(|_| !self.restyled.is_empty()) {
            column.mark(self.restyled.iter().map(|&row| row as usize), self.restyled.len());
        }
    }

    /// Returns the rows whose winding is new, with that.
    fn visit_due(
        &mut self,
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
                    before[bit] = if is_new { matrix } else { now[bit] };
                    (now[bit], anchors[bit]) = (matrix, anchor.to_array());
                    bounds[bit] = mesh_bounds.transformed(&world).grown(source.reach);
                    let mirrored = world.matrix3.determinant() < 0.0;
                    let has_turned = mem::replace(&mut source.mirrored, mirrored) != mirrored;
                    (has_turned || is_new).then_some((at * WORD + bit, mirrored))
                })
            });
        rewound.collect()
    }

    pub fn bounds(&self) -> Option<Bounds> {
        self.survey(|_| f32::NEG_INFINITY).0
    }

    /// The most that `measure` gives for the bounds of anything that casts a shadow.
    pub fn most_of_casters(&self, measure: impl Fn(&Bounds) -> f32 + Sync) -> f32 {
        self.survey(measure).1
    }

    /// Both of those. Reading the rows costs more than either, so it is done once.
    pub fn survey(&self, measure: impl Fn(&Bounds) -> f32 + Sync) -> (Option<Bounds>, f32) {
        let shares =
            self.keys.par_chunks(ROWS_A_SCAN).zip(self.world_bounds.par_chunks(ROWS_A_SCAN));
        let shares = shares.map(|(keys, bounds)| {
            let (mut low, mut high) = (Vec3A::INFINITY, Vec3A::NEG_INFINITY);
            let mut most = f32::NEG_INFINITY;
            for (bounds, keys) in bounds.iter().zip(keys) {
                let Some(keys) = keys else { continue };
                low = low.min(bounds.center - bounds.half_size);
                high = high.max(bounds.center + bounds.half_size);
                let (measured, traits) = (measure(bounds), &self.traits[keys.traits as usize]);
                if measured > most && traits.casts_shadows && !traits.is_absent {
                    most = measured;
                }
            }
            (low.cmple(high).all().then_some([low, high]), most)
        });
        let shares: Vec<_> = shares.collect();
        let bounds = Bounds::around(shares.iter().filter_map(|share| share.0).flatten());
        (bounds, shares.iter().map(|share| share.1).fold(f32::NEG_INFINITY, f32::max))
    }
}

impl RowSource {
    #[inline]
    fn part(&self, slot: &Slot, rigs: &Rigs) -> Option<(Affine3A, Bounds)> {
        if let Some(QuadRow { sheet, quad, shown }) = self.quad.as_deref() {
            return Some((quad.transform(sheet, *shown), QUAD_BOUNDS));
        }
        let pose = slot.rig.map(|rig| &rigs.all[rig].pose);
        Some(Pose::part(pose, slot.model.as_ref()?, self.part as usize))
    }

    /// Its transform, its anchor, and the bounds of its mesh.
    #[inline]
    fn placed(&self, objects: &Objects, rigs: &Rigs) -> Option<(Affine3A, Vec3A, Bounds)> {
        let slot = &objects.slots[self.object as usize];
        let (object_from_mesh, bounds) = self.part(slot, rigs)?;
        let Some(QuadRow { quad, .. }) = self.quad.as_deref() else {
            return Some((slot.world * object_from_mesh, slot.world.translation, bounds));
        };
        let space = slot.quad_space(quad, &objects.camera);
        Some((space * object_from_mesh, space.transform_point3a(quad.anchor), bounds))
    }
}
