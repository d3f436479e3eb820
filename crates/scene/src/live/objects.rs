//! Where each of a scene's objects is.

use std::collections::HashMap;

use glam::Affine3A;
use rayon::prelude::*;

use super::{ITEMS_A_TASK, rigs::Rigs};
use crate::{
    ObjectId,
    bounds::Bounds,
    description::{Object, Parent},
};

/// One object. Its index, and so its `id`, stays while it lives.
#[derive(Clone, Default)]
pub(super) struct Slot {
    pub object: Object,
    pub handle: Option<ObjectId>,
    /// Its row of the objects table for each part of its model.
    pub rows: Vec<u32>,
    pub rig: Option<usize>,
    pub world: Affine3A,
    /// It has been changed since the last pose.
    pub stale: bool,
    /// The last pose moved it, or its parts.
    pub moved: bool,
}

impl Slot {
    /// A part's transform into the object's space, and its bounds before that.
    #[inline]
    pub fn part(&self, index: usize, rigs: &Rigs) -> Option<(Affine3A, Bounds)> {
        let model = self.object.model.as_ref()?;
        let part = &model.parts[index];
        let Some(rig) = self.rig.map(|rig| &rigs.all[rig]) else {
            return Some((model.nodes.transform(part), part.geometry.bounds));
        };
        Some((part.node.map_or(Affine3A::IDENTITY, |node| rig.nodes[node]), rig.bounds[index]))
    }
}

#[derive(Clone, Default)]
pub(super) struct Objects {
    pub slots: Vec<Slot>,
    pub by_handle: HashMap<ObjectId, usize>,
    free: Vec<usize>,
    /// The objects that have parents, each after its own.
    pub children: Vec<usize>,
    /// Whether any slot may be stale or moved; whatever follows the clock always counts as moved.
    restless: bool,
}

impl Objects {
    pub fn insert(&mut self, slot: Slot) -> usize {
        let index = self.free.pop().unwrap_or_else(|| {
            self.slots.push(Slot::default());
            self.slots.len() - 1
        });
        self.by_handle.extend(slot.handle.map(|handle| (handle, index)));
        *self.change(index) = Slot { stale: true, ..slot };
        index
    }

    pub fn change(&mut self, index: usize) -> &mut Slot {
        self.restless = true;
        self.slots[index].stale = true;
        &mut self.slots[index]
    }

    /// Takes out an object and its descendants.
    pub fn remove(&mut self, index: usize) -> HashMap<usize, Slot> {
        let mut removed = HashMap::from([(index, std::mem::take(&mut self.slots[index]))]);
        self.free.push(index);
        self.children.retain(|&child| {
            let parent = self.slots[child].object.parent;
            if parent.is_some_and(|parent| removed.contains_key(&parent.object)) {
                removed.insert(child, std::mem::take(&mut self.slots[child]));
                self.free.push(child);
            }
            !removed.contains_key(&child)
        });
        for handle in removed.values().filter_map(|slot| slot.handle) {
            self.by_handle.remove(&handle);
        }
        removed
    }

    /// From the space of a parent, or of one of its joints, into the world's.
    pub fn space(&self, parent: Parent, rigs: &Rigs) -> Affine3A {
        let slot = &self.slots[parent.object];
        match (parent.joint, slot.rig, &slot.object.model) {
            (Some(joint), Some(rig), _) => slot.world * rigs.all[rig].nodes[joint],
            (Some(joint), None, Some(model)) => slot.world * model.nodes.rest_pose[joint],
            _ => slot.world,
        }
    }

    /// Returns whether anything that is drawn moved.
    pub fn pose(&mut self, time: f64, time_passed: bool, rigs: &Rigs) -> bool {
        if !self.restless {
            return false;
        }
        let pose = |slot: &mut Slot| {
            let follows_clock = slot.object.follows_clock();
            slot.moved = std::mem::take(&mut slot.stale) || (follows_clock && time_passed);
            if slot.moved && slot.object.parent.is_none() {
                slot.world = slot.object.local(time);
            }
            (slot.moved || follows_clock, slot.moved && !slot.rows.is_empty())
        };
        let slots = self.slots.par_iter_mut().with_min_len(ITEMS_A_TASK).map(pose);
        let (restless, mut shows) = slots.reduce(|| (false, false), |a, b| (a.0 | b.0, a.1 | b.1));
        self.restless = restless;
        for &child in &self.children {
            let Some(parent) = self.slots[child].object.parent else { continue };
            if self.slots[child].moved || self.slots[parent.object].moved {
                let space = self.space(parent, rigs);
                let slot = &mut self.slots[child];
                (slot.world, slot.moved) = (space * slot.object.local(time), true);
                shows |= !slot.rows.is_empty();
            }
        }
        shows
    }
}
