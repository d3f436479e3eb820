//! A world's materials.

use framewright_source::Diagnostic;

use crate::{
    handle::{Arena, Handle, Log, MaterialId},
    material::{Material, MaterialData, material_value},
};

#[derive(Clone)]
struct Entry {
    material: Material,
    is_retired: bool,
}

#[derive(Clone, Default)]
pub struct Materials {
    arena: Arena<MaterialId, Entry>,
    revalued: Log,
}

impl Materials {
    pub fn add(&mut self, material: MaterialData) -> Result<MaterialId, Diagnostic> {
        Ok(self.define(material.into_material()?))
    }

    pub fn define(&mut self, material: Material) -> MaterialId {
        self.arena.insert(Entry { material, is_retired: false })
    }

    /// Replaces all but the values that are held, unless it has been removed. Readers learn of
    /// this from [`World::put_first`](crate::World::put_first).
    pub fn redefine(&mut self, id: MaterialId, mut material: Material) {
        if let Some(entry) = self.arena.get_mut(id) {
            material.values.held = std::mem::take(&mut entry.material.values.held);
            *entry = Entry { material, is_retired: false };
        }
    }

    /// Refuses its handle, and keeps only the values that are held until it is defined again.
    pub fn retire(&mut self, id: MaterialId) {
        self.redefine(id, Material::default());
        self.arena.get_mut(id).into_iter().for_each(|entry| entry.is_retired = true);
    }

    pub(crate) fn discard(&mut self, id: MaterialId) {
        self.arena.remove(id);
    }

    /// Retired or not.
    pub(crate) fn holds(&self, id: MaterialId) -> bool {
        self.arena.get(id).is_some()
    }

    pub fn find(&self, id: MaterialId) -> Option<&Material> {
        self.arena.get(id).filter(|entry| !entry.is_retired).map(|entry| &entry.material)
    }

    pub fn get(&self, id: MaterialId) -> Result<&Material, Diagnostic> {
        self.find(id).ok_or_else(MaterialId::stale)
    }

    /// Sets a standard column or a free-form one, in place of any keyframes on it.
    pub fn set_value(
        &mut self,
        id: MaterialId,
        name: &str,
        value: &[f32],
    ) -> Result<(), Diagnostic> {
        self.get(id)?;
        let value = material_value(name, value)?;
        self.drive(id, |material| _ = material.values.held.set(name, &value));
        Ok(())
    }

    /// Changes numbers, and nothing that decides its class or its textures.
    pub fn drive(&mut self, id: MaterialId, change: impl FnOnce(&mut Material)) {
        if let Some(entry) = self.arena.get_mut(id) {
            change(&mut entry.material);
            self.revalued.note(id.slot());
        }
    }

    pub fn added_since(&self, revision: u64) -> impl Iterator<Item = MaterialId> {
        let added = self.arena.log.since(revision).filter_map(|slot| self.arena.at(slot));
        added.filter(|(_, entry)| !entry.is_retired).map(|(id, _)| id)
    }

    pub fn revalued_since(&self, revision: u64) -> impl Iterator<Item = MaterialId> {
        self.revalued.since(revision).filter_map(|slot| Some(self.arena.at(slot)?.0))
    }
}
