//! A world's lights.

use framewright_model::fresh_revision;
use framewright_source::Diagnostic;

use crate::{
    handle::{Arena, Handle, LightId, Log, ObjectId, Parent},
    light::{LIGHT_COLUMNS, Light},
    values::{Params, Values, check_param},
};

#[derive(Clone, Debug)]
pub struct LightEntry {
    pub light: Light,
    /// In whose space its position and direction lie.
    pub parent: Option<Parent>,
    pub values: Values,
    /// Lights of one kind are listed from the least of these.
    pub order: u64,
    is_held: bool,
    holds_parent: bool,
    held_joint: Option<String>,
    is_retired: bool,
}

#[derive(Clone, Default)]
pub struct Lights {
    /// Its log is of what comes, goes or gets another parent.
    arena: Arena<LightId, LightEntry>,
    changed: Log,
    revalued: Log,
}

impl Lights {
    pub fn add(&mut self, light: Light) -> Result<LightId, Diagnostic> {
        Ok(self.define(light.checked()?, None, Params::NONE))
    }

    /// Adds a light that is known to be sound.
    pub fn define(&mut self, light: Light, parent: Option<Parent>, values: Params) -> LightId {
        let (values, order) = (Values::of(values), fresh_revision());
        let (is_held, holds_parent, held_joint, is_retired) = Default::default();
        let entry = LightEntry {
            light,
            parent,
            values,
            order,
            is_held,
            holds_parent,
            held_joint,
            is_retired,
        };
        self.arena.insert(entry)
    }

    /// Replaces all that is not held, unless the light has been removed.
    pub fn redefine(&mut self, id: LightId, light: Light, parent: Option<Parent>, values: Params) {
        let Some(entry) = self.arena.get_mut(id) else { return };
        entry.light = if entry.is_held { entry.light } else { light };
        entry.parent = if entry.holds_parent { entry.parent } else { parent };
        (entry.values.given, entry.is_retired) = (values, false);
        self.arena.log.note(id.slot());
    }

    /// Puts it out and refuses its handle, but keeps what is held until it is defined again.
    pub fn retire(&mut self, id: LightId) {
        self.arena.get_mut(id).into_iter().for_each(|entry| entry.is_retired = true);
        self.arena.log.note(id.slot());
    }

    /// Lists these before all others.
    pub(crate) fn put_first(&mut self, first: &[LightId]) {
        for (order, &id) in (0..).zip(first) {
            self.arena.get_mut(id).into_iter().for_each(|entry| entry.order = order);
        }
    }

    pub fn get(&self, id: LightId) -> Result<&LightEntry, Diagnostic> {
        self.arena.get(id).filter(|entry| !entry.is_retired).ok_or_else(LightId::stale)
    }

    fn get_mut(&mut self, id: LightId) -> Result<&mut LightEntry, Diagnostic> {
        self.arena.get_mut(id).filter(|entry| !entry.is_retired).ok_or_else(LightId::stale)
    }

    pub fn set(&mut self, id: LightId, light: Light) -> Result<(), Diagnostic> {
        let (light, entry) = (light.checked()?, self.get_mut(id)?);
        (entry.light, entry.is_held) = (light, true);
        self.changed.note(id.slot());
        Ok(())
    }

    pub fn set_value(&mut self, id: LightId, name: &str, value: &[f32]) -> Result<(), Diagnostic> {
        check_param(name, value, &LIGHT_COLUMNS)?;
        self.get_mut(id)?.values.held.set(name, value);
        self.revalued.note(id.slot());
        Ok(())
    }

    pub(crate) fn set_parent(
        &mut self,
        id: LightId,
        to: Option<Parent>,
        joint: Option<String>,
    ) -> Result<(), Diagnostic> {
        let entry = self.get_mut(id)?;
        (entry.parent, entry.holds_parent, entry.held_joint) = (to, true, joint);
        self.arena.log.note(id.slot());
        Ok(())
    }

    pub(crate) fn find_joints(&mut self, find: impl Fn(ObjectId, &str) -> Option<usize>) {
        let found = self.arena.iter().filter_map(|(id, entry)| {
            let object = entry.parent?.object;
            Some((id, Parent { object, joint: find(object, entry.held_joint.as_ref()?) }))
        });
        for (id, parent) in found.collect::<Vec<_>>() {
            self.arena.get_mut(id).into_iter().for_each(|entry| entry.parent = Some(parent));
            self.arena.log.note(id.slot());
        }
    }

    pub fn drive(&mut self, id: LightId, light: Light) {
        if let Some(entry) = self.arena.get_mut(id).filter(|it| !it.is_held && it.light != light) {
            entry.light = light;
            self.changed.note(id.slot());
        }
    }

    pub fn drive_value(&mut self, id: LightId, name: &str, value: &[f32]) {
        if self.arena.get_mut(id).is_some_and(|entry| entry.values.given.set(name, value)) {
            self.revalued.note(id.slot());
        }
    }

    pub fn remove(&mut self, id: LightId) -> Result<(), Diagnostic> {
        self.get(id)?;
        self.discard(id);
        Ok(())
    }

    /// Removes it if it is there, retired or not.
    pub fn discard(&mut self, id: LightId) {
        self.arena.remove(id);
    }

    pub(crate) fn remove_orphans(&mut self, is_gone: impl Fn(Parent) -> bool) {
        let orphans = self.arena.iter().filter(|(_, entry)| entry.parent.is_some_and(&is_gone));
        orphans.map(|(id, _)| id).collect::<Vec<_>>().into_iter().for_each(|id| self.discard(id));
    }

    pub fn iter(&self) -> impl Iterator<Item = (LightId, &LightEntry)> {
        self.arena.iter().filter(|(_, entry)| !entry.is_retired)
    }

    /// Whether any has come, gone or got another parent.
    pub fn is_relisted_since(&self, revision: u64) -> bool {
        self.arena.log.since(revision).next().is_some()
    }

    pub fn changed_since(&self, revision: u64) -> impl Iterator<Item = (LightId, &LightEntry)> {
        self.changed.since(revision).filter_map(|slot| self.arena.at(slot))
    }

    pub fn revalued_since(&self, revision: u64) -> impl Iterator<Item = (LightId, &LightEntry)> {
        self.revalued.since(revision).filter_map(|slot| self.arena.at(slot))
    }
}
