//! Where each of a scene's objects is.

use std::collections::{BTreeMap, HashMap};

use framewright_model::{Bounds, Staging};
use glam::{Affine3A, Vec2, Vec3, Vec3A};
use rayon::prelude::*;

use super::{
    marks::{Marks, WORD, bits},
    rigs::Rigs,
    stage::Stage,
};
use crate::{
    Camera, ObjectId,
    description::{Object, Parent},
    motion::Moment,
    sprite::{Billboard, CameraAxes, QUAD_BOUNDS, Shown},
};

/// One object. Its index, and so its `id`, stays while it lives.
#[derive(Clone, Default)]
pub(super) struct Slot {
    pub object: Object,
    pub handle: Option<ObjectId>,
    /// Its row of the objects table for each part of its model, or each of its quads.
    pub rows: Vec<u32>,
    /// For each of its quads.
    pub shown: Vec<Shown>,
    pub rig: Option<usize>,
    pub world: Affine3A,
    /// How far snapping has moved it and its ancestors.
    pub snapped_by: Vec3,
    /// For a map with parallax: the point of it that the camera looks at.
    pub focus: Vec2,
    /// A host has hidden it.
    pub is_switched_off: bool,
    /// It or an ancestor is switched off.
    pub is_absent: bool,
}

impl Slot {
    /// A part's transform into the object's space, and its bounds before that.
    #[inline]
    pub fn part(&self, index: usize, rigs: &Rigs) -> Option<(Affine3A, Bounds)> {
        let Some(model) = &self.object.model else {
            let sprites = self.object.sprites.as_ref()?;
            let transform = sprites.quads[index].transform(&sprites.sheet, self.shown[index]);
            return Some((transform, QUAD_BOUNDS));
        };
        let part = &model.parts[index];
        let Some(rig) = self.rig.map(|rig| &rigs.all[rig]) else {
            return Some((model.nodes.transform(part), part.geometry.bounds));
        };
        Some((part.node.map_or(Affine3A::IDENTITY, |node| rig.nodes[node]), rig.bounds[index]))
    }

    /// From the space of one of its model's nodes, or else its own, into its own.
    pub fn joint(&self, joint: Option<usize>, rigs: &Rigs) -> Affine3A {
        match (joint, self.rig, &self.object.model) {
            (Some(joint), Some(rig), _) => rigs.all[rig].nodes[joint],
            (Some(joint), None, Some(model)) => model.nodes.rest_pose[joint],
            _ => Affine3A::IDENTITY,
        }
    }

    /// The space in which its parts are drawn, and the point in the world that a part stands on.
    #[inline]
    pub fn stance(&self, part: usize, camera: &CameraAxes) -> (Affine3A, Vec3A) {
        let Some(sprites) = &self.object.sprites else {
            return (self.world, self.world.translation);
        };
        let mut space = sprites.billboard.turn(self.world, camera);
        if let Some(parallax) = sprites.parallax {
            let shift = parallax.shift(sprites.quads[part].lag, self.focus);
            space.translation += space.transform_vector3a(shift.extend(0.0).into());
        }
        (space, space.transform_point3a(sprites.quads[part].anchor))
    }
}

#[derive(Clone, Default)]
pub(super) struct Objects {
    pub slots: Vec<Slot>,
    pub by_handle: HashMap<ObjectId, usize>,
    free: Vec<usize>,
    /// The objects that have parents, each after its own, and with it.
    pub children: Vec<[u32; 2]>,
    /// The last pose moved them, or their parts.
    pub moved: Marks,
    /// They follow the clock.
    pub clocked: Marks,
    /// They have been changed since the last pose.
    stale: Marks,
    billboards: Marks,
    parallax_maps: Marks,
    /// What the billboards are turned to.
    pub camera: CameraAxes,
    /// Changes whenever an object comes, goes or gets another parent.
    pub census: u64,
}

impl Objects {
    pub fn insert(&mut self, slot: Slot) -> usize {
        let index = self.free.pop().unwrap_or_else(|| {
            self.slots.push(Slot::default());
            let count = self.slots.len();
            self.marks().into_iter().for_each(|marks| marks.fit(count));
            count - 1
        });
        self.census += 1;
        self.by_handle.extend(slot.handle.map(|handle| (handle, index)));
        let billboard = slot.object.sprites.as_ref().map(|sprites| sprites.billboard);
        self.billboards.set(index, billboard.unwrap_or_default() != Billboard::None);
        self.parallax_maps
            .set(index, slot.object.sprites.as_ref().is_some_and(|it| it.parallax.is_some()));
        *self.change(index) = slot;
        index
    }

    fn marks(&mut self) -> [&mut Marks; 5] {
        [
            &mut self.moved,
            &mut self.clocked,
            &mut self.stale,
            &mut self.billboards,
            &mut self.parallax_maps,
        ]
    }

    pub fn change(&mut self, index: usize) -> &mut Slot {
        self.stale.set(index, true);
        &mut self.slots[index]
    }

    /// Has all that follows the clock placed again, though no time may pass.
    pub fn wake_clocked(&mut self) {
        self.stale.add_all(&self.clocked);
    }

    /// Takes out an object and its descendants.
    pub fn remove(&mut self, index: usize) -> BTreeMap<usize, Slot> {
        let mut removed = BTreeMap::from([(index, std::mem::take(&mut self.slots[index]))]);
        self.free.push(index);
        self.census += 1;
        self.children.retain(|pair| {
            let [child, parent] = pair.map(|index| index as usize);
            if removed.contains_key(&parent) {
                removed.insert(child, std::mem::take(&mut self.slots[child]));
                self.free.push(child);
            }
            !removed.contains_key(&child)
        });
        for (&index, slot) in &removed {
            slot.handle.iter().for_each(|handle| _ = self.by_handle.remove(handle));
            self.marks().into_iter().for_each(|marks| marks.set(index, false));
        }
        removed
    }

    /// From the space of a parent, or of one of its joints, into the world's.
    pub fn space(&self, parent: Parent, rigs: &Rigs) -> Affine3A {
        let slot = &self.slots[parent.object];
        parent.joint.map_or(slot.world, |_| slot.world * slot.joint(parent.joint, rigs))
    }

    /// Where its keyframes and those of its ancestors put an object, leaving joints aside.
    pub fn keyed_place(&self, index: usize, time: f64) -> Vec3A {
        let parent = |object: &&Object| Some(&self.slots[object.parent?.object].object);
        let line = std::iter::successors(Some(&self.slots[index].object), parent);
        line.fold(Vec3A::ZERO, |place, object| {
            object.local(Moment::at(time)).transform_point3a(place)
        })
    }

    /// Finds the transforms of what has been changed or follows the clock, and of its descendants.
    pub fn pose(&mut self, now: Moment<'_>, time_passed: bool, stage: &Stage, rigs: &mut Rigs) {
        self.moved.clone_from(&self.stale);
        if time_passed {
            self.moved.add_all(&self.clocked);
        }
        self.stale.clear();
        if self.moved.count() == 0 {
            return;
        }
        let groups = (self.slots.par_chunks_mut(WORD), &self.moved.words, &mut self.clocked.words);
        let groups = groups.into_par_iter().with_min_len(self.moved.words_a_task());
        groups.for_each(|(slots, &moved, clocked)| {
            *clocked &= !moved;
            for bit in bits(moved) {
                let slot = &mut slots[bit];
                *clocked |= u64::from(slot.object.follows_clock()) << bit;
                if slot.object.parent.is_none() {
                    slot.world = slot.object.local(now);
                }
            }
        });
        let is_staged = stage.rules != Staging::NONE;
        if is_staged {
            for index in self.moved.iter() {
                if self.slots[index].object.parent.is_none() {
                    stage.arrange(&mut self.slots[index], Vec3A::ZERO, rigs);
                }
            }
        }
        for [child, parent] in self.children.iter().map(|pair| pair.map(|index| index as usize)) {
            if (self.moved.has(child) || self.moved.has(parent))
                && let Some(parent) = self.slots[child].object.parent
            {
                let space = self.space(parent, rigs);
                self.slots[child].world = space * self.slots[child].object.local(now);
                self.moved.set(child, true);
                if is_staged {
                    let inherited = self.slots[parent.object].snapped_by.into();
                    stage.arrange(&mut self.slots[child], inherited, rigs);
                }
            }
        }
    }

    /// Counts the billboards as moved if the camera has turned, and maps with parallax if it has
    /// travelled. Their children stay as they are.
    pub fn face(&mut self, camera: &Camera) {
        for index in self.parallax_maps.iter() {
            let slot = &mut self.slots[index];
            let focus = slot.world.inverse().transform_point3(camera.look_at.into()).truncate();
            if focus.is_finite() && std::mem::replace(&mut slot.focus, focus) != focus {
                self.moved.set(index, true);
            }
        }
        let camera = CameraAxes::of(camera);
        if camera.differ_from(&self.camera) {
            self.camera = camera;
            self.moved.add_all(&self.billboards);
        }
    }
}
