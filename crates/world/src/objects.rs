//! A world's objects: their hierarchy, their places and their values.

use std::{
    collections::HashMap,
    sync::{Arc, Weak},
};

use framewright_assets::Model;
use framewright_model::fresh_revision;
use framewright_source::Diagnostic;
use glam::Vec3;

use crate::{
    animation::AnimationData,
    handle::{Arena, Handle, Log, ObjectId, Parent},
    object::{Geometry, NewObject, OBJECT_COLUMNS, Object, Placement, Transform},
    values::{Values, check_param, check_value},
};

#[derive(Clone)]
pub struct ObjectEntry {
    pub placement: Placement,
    /// A reader may keep this, to see later what has changed.
    pub object: Arc<Object>,
    pub values: Values,
    /// The step that its keyframes are about to take it, if it faces the way that it moves.
    pub course: Vec3,
    /// Of things that tie, the one with the lower of these is drawn first.
    pub order: u64,
    pub children: Vec<ObjectId>,
    holds_placement: bool,
}

/// By a whole model's address and the nodes that it loses. Holding the first keeps the address.
type TrimmedModels = HashMap<(usize, Arc<[String]>), [Weak<Model>; 2]>;

#[derive(Clone, Default)]
pub struct Objects {
    /// Its log is also of each change to an [`Object`].
    arena: Arena<ObjectId, ObjectEntry>,
    moved: Log,
    revalued: Log,
    /// What shaders see as each slot's `id`.
    numbers: Vec<u32>,
    trimmed_models: TrimmedModels,
    /// A model has brought lights.
    pub(crate) has_model_lights: bool,
    /// Spins, clips and sprites' animations are functions of it.
    pub time: f64,
}

impl Objects {
    /// It starts without a parent.
    pub fn add(&mut self, NewObject { mut object, placement, values }: NewObject) -> ObjectId {
        object.parent = None;
        self.has_model_lights |= trim_model(&mut object, &mut self.trimmed_models);
        let id = self.arena.insert(ObjectEntry {
            placement,
            object: Arc::new(object),
            values: Values::of(values),
            course: Vec3::ZERO,
            order: fresh_revision(),
            children: Vec::new(),
            holds_placement: false,
        });
        let slots = self.arena.slots() as u32;
        self.numbers.extend(self.numbers.len() as u32 + 1..=slots);
        id
    }

    /// Replaces all that is not held, and sets it free unless its parent is. Returns false if it
    /// has been removed.
    pub fn redefine(&mut self, id: ObjectId, new: NewObject) -> bool {
        let NewObject { mut object, placement, values } = new;
        let Some(old) = self.arena.get(id).map(|entry| entry.object.clone()) else { return false };
        object.keep_held(&old);
        self.has_model_lights |= trim_model(&mut object, &mut self.trimmed_models);
        for child in self.arena.get(id).map(|entry| entry.children.clone()).unwrap_or_default() {
            self.change(child, |child| {
                let joint = match &child.held.joint {
                    Some(name) => object.node("joint", name).ok(),
                    None => child.parent.and_then(|it| object.same_node(&old, it.joint?)),
                };
                child.parent = Some(Parent { object: id, joint });
            });
        }
        self.change(id, |own| *own = Object { parent: old.parent, ..object });
        self.drive_parent(id, None);
        self.drive_placement(id, placement);
        self.arena.get_mut(id).into_iter().for_each(|entry| entry.values.given = values.clone());
        self.revalued.note(id.slot());
        true
    }

    /// Has it draw nothing and refuses its handle, but keeps what is held until it is defined again.
    pub fn retire(&mut self, id: ObjectId) {
        self.drive_parent(id, None);
        self.change(id, |object| object.is_retired = true);
    }

    /// Takes out those that are there, retired or not, with their descendants.
    pub(crate) fn remove(&mut self, roots: &[ObjectId]) {
        let (mut waiting, mut parents) = (roots.to_vec(), Vec::new());
        while let Some(id) = waiting.pop() {
            let Some(entry) = self.arena.remove(id) else { continue };
            parents.extend(entry.object.parent.map(|parent| parent.object));
            waiting.extend(entry.children);
        }
        self.prune_children(parents);
    }

    /// Draws and numbers these first, and the others after them as before.
    pub(crate) fn put_first(&mut self, first: &[ObjectId]) {
        for (order, &id) in (0..).zip(first) {
            self.arena.get_mut(id).into_iter().for_each(|entry| entry.order = order);
        }
        let mut slots: Vec<usize> = (0..self.numbers.len()).collect();
        let shown = |slot: usize| self.arena.at(slot).filter(|(_, it)| !it.object.is_retired);
        slots.sort_by_key(|&slot| shown(slot).map_or(u64::MAX, |(_, entry)| entry.order));
        (1..).zip(slots).for_each(|(number, slot)| self.numbers[slot] = number);
    }

    pub fn get(&self, id: ObjectId) -> Result<&ObjectEntry, Diagnostic> {
        self.arena.get(id).filter(|entry| !entry.object.is_retired).ok_or_else(ObjectId::stale)
    }

    /// Retired or not.
    #[inline]
    pub fn find(&self, id: ObjectId) -> Option<&ObjectEntry> {
        self.arena.get(id)
    }

    #[inline]
    pub fn at(&self, slot: usize) -> Option<(ObjectId, &ObjectEntry)> {
        self.arena.at(slot)
    }

    pub fn iter(&self) -> impl Iterator<Item = (ObjectId, &ObjectEntry)> {
        self.arena.iter()
    }

    pub fn slots(&self) -> usize {
        self.arena.slots()
    }

    pub fn number(&self, slot: usize) -> u32 {
        self.numbers[slot]
    }

    /// The slots whose objects have come, gone or changed.
    pub fn redefined_since(&self, revision: u64) -> impl Iterator<Item = usize> {
        self.arena.log.since(revision)
    }

    pub fn moved_since(&self, revision: u64) -> impl Iterator<Item = usize> {
        self.moved.since(revision)
    }

    pub fn revalued_since(&self, revision: u64) -> impl Iterator<Item = usize> {
        self.revalued.since(revision)
    }

    pub(crate) fn change<T>(
        &mut self,
        id: ObjectId,
        change: impl FnOnce(&mut Object) -> T,
    ) -> Option<T> {
        let outcome = change(Arc::make_mut(&mut self.arena.get_mut(id)?.object));
        self.arena.log.note(id.slot());
        Some(outcome)
    }

    /// Makes one of [`Object`]'s own changes.
    pub fn edit(
        &mut self,
        id: ObjectId,
        edit: impl FnOnce(&mut Object) -> Result<(), Diagnostic>,
    ) -> Result<(), Diagnostic> {
        let entry = self.arena.get_mut(id).filter(|entry| !entry.object.is_retired);
        let object = Arc::make_mut(&mut entry.ok_or_else(ObjectId::stale)?.object);
        edit(object)?;
        self.has_model_lights |= trim_model(object, &mut self.trimmed_models);
        self.arena.log.note(id.slot());
        Ok(())
    }

    pub fn animate(
        &mut self,
        id: ObjectId,
        animation: &AnimationData,
        start: f64,
    ) -> Result<(), Diagnostic> {
        let now = self.time;
        self.edit(id, |object| object.animate(animation, start, now))
    }

    pub fn set_shown(&mut self, id: ObjectId, shown: bool) -> Result<(), Diagnostic> {
        self.get(id)?;
        self.change(id, |object| object.is_hidden = !shown);
        Ok(())
    }

    /// Places it within its parent, in place of its spin and its keyframes.
    pub fn set_transform(&mut self, id: ObjectId, transform: Transform) -> Result<(), Diagnostic> {
        let placement = transform.placement()?;
        self.get(id)?;
        if let Some(entry) = self.arena.get_mut(id) {
            (entry.placement, entry.holds_placement) = (placement, true);
            self.moved.note(id.slot());
        }
        Ok(())
    }

    #[inline]
    pub fn drive_placement(&mut self, id: ObjectId, placement: Placement) {
        let entry = self.arena.get_mut(id);
        if let Some(entry) = entry.filter(|it| !it.holds_placement && it.placement != placement) {
            entry.placement = placement;
            self.moved.note(id.slot());
        }
    }

    pub fn drive_course(&mut self, id: ObjectId, step: Vec3) {
        self.arena.get_mut(id).into_iter().for_each(|entry| entry.course = step);
    }

    /// Sets `tint`, `layer` or a free-form column, in place of any keyframes on it.
    pub fn set_value(&mut self, id: ObjectId, name: &str, value: &[f32]) -> Result<(), Diagnostic> {
        match (name, value.len()) {
            ("tint", 3 | 4) | ("layer", 1) => check_value(name, value)?,
            ("tint", count) => {
                return Err(Diagnostic::error(format!("`tint` has 3 or 4 numbers, not {count}")));
            }
            _ => check_param(name, value, &OBJECT_COLUMNS)?,
        }
        self.get(id)?;
        if self.arena.get_mut(id).is_some_and(|entry| entry.values.held.set(name, value)) {
            self.revalued.note(id.slot());
        }
        Ok(())
    }

    pub fn drive_value(&mut self, id: ObjectId, name: &str, value: &[f32]) {
        if self.arena.get_mut(id).is_some_and(|entry| entry.values.given.set(name, value)) {
            self.revalued.note(id.slot());
        }
    }

    /// An object, or the node of its model that has a name.
    pub fn parent(&self, object: ObjectId, joint: Option<&str>) -> Result<Parent, Diagnostic> {
        let own = &self.get(object)?.object;
        Ok(Parent { object, joint: joint.map(|name| own.node("joint", name)).transpose()? })
    }

    pub(crate) fn joint_name(&self, Parent { object, joint }: Parent) -> Option<String> {
        self.find(object)?.object.model()?.nodes.names[joint?].clone()
    }

    /// Its transform stays, and from now on lies within the parent.
    pub fn set_parent(&mut self, id: ObjectId, parent: Option<Parent>) -> Result<(), Diagnostic> {
        self.get(id)?;
        self.link(id, parent)?;
        let joint = parent.and_then(|parent| self.joint_name(parent));
        self.change(id, |object| (object.held.parent, object.held.joint) = (true, joint));
        Ok(())
    }

    /// Does nothing where what a host holds stands in the way.
    pub fn drive_parent(&mut self, id: ObjectId, parent: Option<Parent>) {
        let is_free = |it: &ObjectEntry| !it.object.held.parent && it.object.parent != parent;
        if self.find(id).is_some_and(is_free) {
            _ = self.link(id, parent);
        }
    }

    /// From an object's parent to its root.
    pub fn ancestors(&self, id: ObjectId) -> impl Iterator<Item = Parent> {
        let parent = |id: ObjectId| self.find(id)?.object.parent;
        std::iter::successors(parent(id), move |below| parent(below.object))
    }

    fn link(&mut self, id: ObjectId, parent: Option<Parent>) -> Result<(), Diagnostic> {
        let entry = self.find(id).ok_or_else(ObjectId::stale)?;
        let (old, is_leaf) = (entry.object.parent, entry.children.is_empty());
        if let Some(Parent { object, .. }) = parent {
            self.find(object).ok_or_else(ObjectId::stale)?;
            if object == id || !is_leaf && self.ancestors(object).any(|it| it.object == id) {
                return Err(Diagnostic::error("an object cannot be its own ancestor"));
            }
        }
        if let Some(old) = old.and_then(|old| self.arena.get_mut(old.object)) {
            old.children.retain(|&child| child != id);
        }
        if let Some(new) = parent.and_then(|new| self.arena.get_mut(new.object)) {
            new.children.push(id);
        }
        self.change(id, |object| object.parent = parent);
        Ok(())
    }

    /// Sets free each of these whose parent is not held, in one pass over their parents.
    pub fn release_all(&mut self, ids: &[ObjectId]) {
        let mut parents = Vec::new();
        for &id in ids {
            let free = self.find(id).map(|entry| &entry.object).filter(|it| !it.held.parent);
            if let Some(parent) = free.and_then(|object| object.parent) {
                parents.push(parent.object);
                self.change(id, |object| object.parent = None);
            }
        }
        self.prune_children(parents);
    }

    /// Drops from these objects' lists the children that have gone or left.
    fn prune_children(&mut self, mut parents: Vec<ObjectId>) {
        parents.sort_unstable_by_key(|parent| parent.slot());
        parents.dedup();
        for parent in parents {
            let Some(entry) = self.find(parent) else { continue };
            let stays =
                |&child: &ObjectId| self.find(child).is_some_and(|it| it.object.parent.is_some());
            let children = entry.children.iter().copied().filter(stays).collect();
            if let Some(entry) = self.arena.get_mut(parent) {
                entry.children = children;
            }
        }
    }
}

/// Gives an object its trimmed model, and returns whether that has lights.
fn trim_model(object: &mut Object, known: &mut TrimmedModels) -> bool {
    object.trimmed_model = match &object.geometry {
        Geometry::Model(whole) if !object.hidden_nodes.is_empty() => {
            let key = (Arc::as_ptr(whole).addr(), object.hidden_nodes.clone());
            known.get(&key).and_then(|[_, trimmed]| trimmed.upgrade()).or_else(|| {
                let trimmed = Arc::new(whole.without_nodes(&object.hidden_nodes));
                known.retain(|_, [_, other]| other.strong_count() > 0);
                known.insert(key, [whole, &trimmed].map(Arc::downgrade));
                Some(trimmed)
            })
        }
        _ => None,
    };
    object.model().is_some_and(|model| !model.lights.is_empty())
}
