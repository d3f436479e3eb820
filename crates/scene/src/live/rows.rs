//! The objects table, which has a row for each drawn mesh, and what culling knows of each row.

use std::{collections::BTreeSet, mem, ops::Range};

use framewright_model::{DrawState, Table};
use glam::{Affine3A, Mat4, Vec3A};
use indexmap::IndexSet;
use rayon::prelude::*;

use super::{ITEMS_A_TASK, catalog::Catalog, objects::Objects, table_with};
use crate::{SceneDescription, bounds::Bounds};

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
}

/// What filters and views ask of an object, so that they ask once for all that are alike.
#[derive(PartialEq, Eq, Hash)]
pub(super) struct Traits {
    pub tags: Vec<String>,
    pub casts_shadows: bool,
}

/// Indices into [`Rows::buckets`] and [`Rows::traits`].
#[derive(Clone, Copy)]
pub(super) struct RowKeys {
    pub bucket: u32,
    pub traits: u32,
}

/// A mesh's place within its object, shared by all the objects that use its model.
struct Mount {
    object_from_mesh: Affine3A,
    mesh_bounds: Bounds,
}

#[derive(Clone, Copy)]
struct RowSource {
    object: u32,
    mount: u32,
    moves: bool,
}

#[derive(Default)]
pub(super) struct Rows {
    pub keys: Vec<RowKeys>,
    pub world_bounds: Vec<Bounds>,
    pub buckets: IndexSet<Bucket>,
    pub traits: IndexSet<Traits>,
    sources: Vec<RowSource>,
    /// By the address of the model's part.
    mounts: indexmap::IndexMap<usize, Mount>,
    any_moves: bool,
}

impl Rows {
    pub fn new<'a>(
        description: &'a SceneDescription,
        objects: &mut Objects,
        catalog: &mut Catalog<'a>,
    ) -> (Self, Table) {
        let models = description.objects.iter().filter_map(|object| object.model.as_ref());
        let mut table = table_with(models.map(|model| model.parts.len()).sum(), &OBJECT_COLUMNS);
        let mut rows = Self::default();
        for index in 0..description.objects.len() {
            let first = rows.keys.len();
            rows.add_object(description, index, objects, catalog, &mut table);
            objects.slots[index].rows = first..rows.keys.len();
        }
        rows.place(objects, &mut table, |_| true);
        table.column_mut(PREVIOUS_WORLD, 16).values = table.column_mut(WORLD, 16).values.clone();
        (rows, table)
    }

    fn add_object<'a>(
        &mut self,
        description: &'a SceneDescription,
        index: usize,
        objects: &Objects,
        catalog: &mut Catalog<'a>,
        table: &mut Table,
    ) {
        let object = &description.objects[index];
        let Some(model) = &object.model else { return };
        let traits = Traits { tags: object.tags.clone(), casts_shadows: !object.shadowless };
        let traits = self.traits.insert_full(traits).0 as u32;
        let moves = objects.slots[index].moves;
        for part in &model.parts {
            let own = &model.materials[part.material];
            let material = object.material.map_or(own, |named| &description.materials[named]);
            let numbers = catalog.material(material);
            let object_from_mesh = model.nodes.transform(part);
            let state = DrawState {
                class: numbers.class,
                double_sided: material.double_sided,
                mirrored: (objects.world[index] * object_from_mesh).matrix3.determinant() < 0.0,
                topology: part.geometry.mesh.topology,
            };
            let mesh = catalog.mesh(&part.geometry.mesh);
            let bucket = Bucket { state, texture_set: numbers.texture_set, mesh };
            let mount = Mount { object_from_mesh, mesh_bounds: part.geometry.bounds };
            let mount = self.mounts.insert_full(std::ptr::from_ref(part).addr(), mount).0 as u32;

            let row = self.keys.len();
            self.keys.push(RowKeys { bucket: self.buckets.insert_full(bucket).0 as u32, traits });
            self.sources.push(RowSource { object: index as u32, mount, moves });
            self.world_bounds.push(Bounds::default());
            self.any_moves |= moves;
            table.set("material", row, &[numbers.row as f32]);
            table.set("id", row, &[(index + 1) as f32]);
            object.params.iter().for_each(|(name, value)| table.set(name, row, value));
        }
    }

    /// Makes the current transforms the previous ones, and takes new ones from `objects`.
    pub fn follow(&mut self, objects: &Objects, table: &mut Table) {
        if self.any_moves {
            // Rows at rest are equal in both columns, so swapping them spares a copy.
            let current = mem::take(&mut table.column_mut(WORLD, 16).values);
            let stale = mem::replace(&mut table.column_mut(PREVIOUS_WORLD, 16).values, current);
            table.column_mut(WORLD, 16).values = stale;
            self.place(objects, table, |source| source.moves);
        }
    }

    fn place(&mut self, objects: &Objects, table: &mut Table, is_due: fn(&RowSource) -> bool) {
        let (matrices, _) = table.column_mut(WORLD, 16).values.as_chunks_mut::<16>();
        let rows = (matrices, &mut self.world_bounds, &self.sources).into_par_iter();
        rows.with_min_len(ITEMS_A_TASK).for_each(|(matrix, bounds, source)| {
            if is_due(source) {
                let mount = &self.mounts[source.mount as usize];
                let world = objects.world[source.object as usize] * mount.object_from_mesh;
                *matrix = Mat4::from(world).to_cols_array();
                *bounds = mount.mesh_bounds.transformed(&world);
            }
        });
    }

    pub fn states(&self) -> Vec<DrawState> {
        let states: BTreeSet<DrawState> = self.buckets.iter().map(|bucket| bucket.state).collect();
        states.into_iter().collect()
    }

    pub fn bounds_within_object(&self, rows: Range<usize>) -> Option<Bounds> {
        let mounts = self.sources[rows].iter().map(|source| &self.mounts[source.mount as usize]);
        Bounds::union(mounts.map(|mount| mount.mesh_bounds.transformed(&mount.object_from_mesh)))
    }

    pub fn caster_reach(&self, direction: Vec3A) -> f32 {
        let mut farthest = f32::NEG_INFINITY;
        for (bounds, keys) in self.world_bounds.iter().zip(&self.keys) {
            let reach = bounds.reach(direction);
            if reach > farthest && self.traits[keys.traits as usize].casts_shadows {
                farthest = reach;
            }
        }
        farthest
    }
}
