//! Numbering the distinct materials, classes, texture sets and meshes that rows use. Each stays
//! for as long as anything holds what it came from, so that its next user finds it on the GPU.

use std::{
    collections::{BTreeSet, HashSet},
    sync::{Arc, Weak},
};

use framewright_assets::{Model, shapes};
use framewright_model::{
    DrawState, MaterialBatch, MaterialClass, Mesh, Queue, Sampler, SceneData, TextureSet, Topology,
    fresh_revision,
};
use framewright_world::{Material, MaterialId, Params, World, sprite::Page};
use indexmap::{IndexMap, IndexSet};

use super::{
    changes::Changes,
    material_rows::{MaterialRow, Overrides},
    shared_slots::{SharedSlots, put},
};

/// Each texture's name, image revision and sampler.
type TextureSetKey = Vec<(String, u64, Sampler)>;

/// The numbers by which a draw refers to a material.
#[derive(Clone, Copy)]
pub(super) struct MaterialNumbers {
    pub row: u32,
    pub class: u32,
    pub texture_set: u32,
    pub double_sided: bool,
    /// Metres by which its objects' bounds grow.
    pub reach: f32,
}

impl MaterialNumbers {
    pub fn state(&self, topology: Topology) -> DrawState {
        DrawState { class: self.class, double_sided: self.double_sided, mirrored: false, topology }
    }
}

#[derive(Clone, Copy)]
pub(super) enum Source<'a> {
    Plain,
    Named(MaterialId),
    OfModel(&'a Arc<Model>, usize),
}

/// A material, the page of a sheet that it shows, and whether a tint makes it see-through.
pub(super) type Wanted<'a> = (Source<'a>, Option<&'a Arc<Page>>, bool);

/// An object's slot, and the index of one of its model's materials.
type Owner = (usize, usize);

/// Its entry's weak pointers keep these addresses from being used again.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct MaterialKey {
    named: Option<MaterialId>,
    of_model: Option<(usize, usize)>,
    page: Option<usize>,
    fades: bool,
    owner: Option<Owner>,
}

impl MaterialKey {
    pub fn is_owned(&self) -> bool {
        self.owner.is_some()
    }
}

struct MaterialEntry {
    numbers: MaterialNumbers,
    row: MaterialRow,
    /// Its numbers, unless the world has them.
    material: Material,
    model: Option<Weak<Model>>,
    page: Option<Weak<Page>>,
}

#[derive(Default)]
pub(crate) struct Catalog {
    pub classes: IndexSet<MaterialClass>,
    pub(super) changes: Changes,
    materials: IndexMap<MaterialKey, MaterialEntry>,
    free_rows: BTreeSet<usize>,
    texture_sets: SharedSlots<TextureSetKey>,
    batches: SharedSlots<MaterialBatch>,
    /// By revision.
    meshes: SharedSlots<u64>,
    /// The mesh of each part, by its model's address.
    models: IndexMap<usize, (Weak<Model>, Arc<[u32]>)>,
    quad: Option<u32>,
    light_gain: Option<f32>,
}

impl Catalog {
    /// Forgets what has gone, and writes the values that have changed. Returns the new materials.
    pub(super) fn follow(
        &mut self,
        world: &World,
        seen: u64,
        data: &mut SceneData,
    ) -> Vec<MaterialNumbers> {
        self.release_unused(world, data);
        let revalued: HashSet<MaterialId> = world.materials.revalued_since(seen).collect();
        let is_dimmed =
            std::mem::replace(&mut self.light_gain, world.light_gain) != world.light_gain;
        let gain = self.light_gain.unwrap_or(1.0);
        for (key, entry) in self.materials.iter().take_while(|_| is_dimmed || !revalued.is_empty())
        {
            if is_dimmed || key.named.is_some_and(|id| revalued.contains(&id)) {
                let material = entry.current(key, world);
                entry.row.write(material, gain, &mut data.materials, Some(&mut self.changes));
            }
        }
        world.meshes.added_since(seen).for_each(|model| drop(self.meshes_of(model, data)));
        let added = world.materials.added_since(seen);
        added
            .map(|id| self.material(world, (Source::Named(id), None, false), None, data).1)
            .collect()
    }

    fn release_unused(&mut self, world: &World, data: &mut SceneData) {
        let gone = self.materials.iter().filter(|(key, entry)| {
            key.named.is_some_and(|id| world.materials.find(id).is_none())
                || entry.model.as_ref().is_some_and(|model| model.strong_count() == 0)
                || entry.page.as_ref().is_some_and(|page| page.strong_count() == 0)
        });
        let gone: Vec<MaterialKey> = gone.map(|(key, _)| *key).collect();
        gone.iter().for_each(|key| self.remove_material(key, data));
        self.models.retain(|_, (model, meshes)| {
            let is_held = model.strong_count() > 0;
            for &mesh in meshes.iter().filter(|&&mesh| !is_held && self.meshes.release(mesh)) {
                data.meshes[mesh as usize] = Arc::default();
                data.assets_revision = fresh_revision();
            }
            is_held
        });
    }

    pub(super) fn material(
        &mut self,
        world: &World,
        wanted @ (source, page, fades): Wanted<'_>,
        overrides: Option<(Owner, Overrides)>,
        data: &mut SceneData,
    ) -> (MaterialKey, MaterialNumbers) {
        let (owner, overrides) = overrides.unzip();
        let (named, of_model) = match source {
            Source::Plain => (None, None),
            Source::Named(id) => (Some(id), None),
            Source::OfModel(model, index) => (None, Some((Arc::as_ptr(model).addr(), index))),
        };
        let page = page.map(|page| Arc::as_ptr(page).addr());
        let key = MaterialKey { named, of_model, page, fades, owner };
        let known = self.materials.get_index_of(&key);
        let index = known.unwrap_or_else(|| {
            let entry = self.entry(world, wanted, data);
            self.materials.insert_full(key, entry).0
        });
        let entry = &mut self.materials[index];
        if known.is_none() || entry.row.overrides != overrides {
            entry.row.overrides = overrides;
            let (gain, changes) =
                (self.light_gain.unwrap_or(1.0), known.map(|_| &mut self.changes));
            entry.row.write(entry.current(&key, world), gain, &mut data.materials, changes);
        }
        (key, entry.numbers)
    }

    /// Gives a material that one object owns the values of that object's pose.
    pub(super) fn animate(
        &mut self,
        world: &World,
        key: &MaterialKey,
        weights: &[f32],
        data: &mut SceneData,
    ) {
        let Some(entry) = self.materials.get_mut(key) else { return };
        let mut has_changed = false;
        for column in &entry.material.pbr.animated {
            let value = column.value(weights);
            has_changed |= value.is_some_and(|value| entry.row.animated.set(&column.name, &value));
        }
        if has_changed {
            let (material, gain) = (entry.current(key, world), self.light_gain.unwrap_or(1.0));
            entry.row.write(material, gain, &mut data.materials, Some(&mut self.changes));
        }
    }

    fn entry(
        &mut self,
        world: &World,
        (source, page, fades): Wanted<'_>,
        data: &mut SceneData,
    ) -> MaterialEntry {
        let (material, model) = match source {
            Source::Plain => (Material::default(), None),
            Source::Named(id) => (world.materials.find(id).cloned().unwrap_or_default(), None),
            Source::OfModel(model, index) => {
                (Material::of_model(&model.materials[index]), Some(Arc::downgrade(model)))
            }
        };
        let mut material = match page {
            Some(page) => material.on_sheet(page, fades),
            None if fades => material.faded(),
            None => material,
        };
        let row = self.free_rows.pop_first().unwrap_or(data.materials.rows());
        data.materials.resize(data.materials.rows().max(row + 1));
        let (class, extra_taps) = (material.class(), material.pbr.extra_taps());
        self.classes.extend(class.blended_twin());
        let numbers = MaterialNumbers {
            row: row as u32,
            class: self.classes.insert_full(class).0 as u32,
            texture_set: self.texture_set(std::mem::take(&mut material.pbr.textures), data),
            double_sided: material.pbr.double_sided,
            reach: material.reach.unwrap_or(0.0),
        };
        let batch = self.batch(numbers.class, numbers.texture_set);
        if let (slot, true) = self.batches.acquire(batch) {
            put(&mut data.material_batches, slot, Some(batch));
            // Rays need a mask for it, even if its textures are known.
            if batch.queue == Queue::Cutout {
                data.assets_revision = fresh_revision();
            }
        }
        let shows_sheets_glow = page.is_some_and(|it| it.textures.contains_key("emissive_texture"));
        let row = MaterialRow {
            row,
            overrides: None,
            animated: Params::NONE,
            shows_sheets_glow,
            extra_taps,
        };
        MaterialEntry { numbers, row, material, model, page: page.map(Arc::downgrade) }
    }

    fn texture_set(&mut self, textures: TextureSet, data: &mut SceneData) -> u32 {
        let key =
            textures.iter().map(|(name, one)| (name.clone(), one.image.revision, one.sampler));
        let (slot, is_new) = self.texture_sets.acquire(key.collect());
        if is_new {
            put(&mut data.texture_sets, slot, Arc::new(textures));
            data.assets_revision = fresh_revision();
        }
        slot
    }

    pub(super) fn remove_material(&mut self, key: &MaterialKey, data: &mut SceneData) {
        let Some(MaterialEntry { numbers, .. }) = self.materials.swap_remove(key) else { return };
        data.materials.clear_row(numbers.row as usize);
        self.free_rows.insert(numbers.row as usize);
        let batch = self.batch_number(numbers.class, numbers.texture_set);
        if let Some(slot) = batch.filter(|&slot| self.batches.release(slot)) {
            data.material_batches[slot as usize] = None;
        }
        if self.texture_sets.release(numbers.texture_set) {
            data.texture_sets[numbers.texture_set as usize] = Arc::default();
            data.assets_revision = fresh_revision();
        }
    }

    fn batch(&self, class: u32, texture_set: u32) -> MaterialBatch {
        MaterialBatch { class, queue: self.classes[class as usize].queue, texture_set }
    }

    pub(super) fn batch_number(&self, class: u32, texture_set: u32) -> Option<u32> {
        self.batches.slot(&self.batch(class, texture_set))
    }

    pub fn blended_twin(&self, state: DrawState) -> Option<DrawState> {
        let twin = self.classes[state.class as usize].blended_twin()?;
        Some(DrawState { class: self.classes.get_index_of(&twin)? as u32, ..state })
    }

    pub(super) fn has_own_shader(&self, state: DrawState) -> bool {
        self.classes[state.class as usize].shader.is_some()
    }

    /// The mesh of every sprite and tile.
    pub(super) fn quad(&mut self, data: &mut SceneData) -> u32 {
        let meshes = &mut self.meshes;
        *self.quad.get_or_insert_with(|| acquire_mesh(meshes, &Arc::new(shapes::quad()), data))
    }

    /// One for each part.
    pub(super) fn meshes_of(&mut self, model: &Arc<Model>, data: &mut SceneData) -> Arc<[u32]> {
        let (_, meshes) = self.models.entry(Arc::as_ptr(model).addr()).or_insert_with(|| {
            let meshes = model.parts.iter().map(|part| &part.geometry.mesh);
            let meshes = meshes.map(|mesh| acquire_mesh(&mut self.meshes, mesh, data));
            (Arc::downgrade(model), meshes.collect())
        });
        meshes.clone()
    }
}

impl MaterialEntry {
    fn current<'a>(&'a self, key: &MaterialKey, world: &'a World) -> &'a Material {
        key.named.and_then(|id| world.materials.find(id)).unwrap_or(&self.material)
    }
}

fn acquire_mesh(slots: &mut SharedSlots<u64>, mesh: &Arc<Mesh>, data: &mut SceneData) -> u32 {
    let (slot, is_new) = slots.acquire(mesh.revision);
    if is_new {
        put(&mut data.meshes, slot, mesh.clone());
        data.assets_revision = fresh_revision();
    }
    slot
}
