//! The poses of the models that can move. Objects in the same pose share a rig.

use std::{
    collections::HashMap,
    sync::{Arc, Weak},
};

use framewright_assets::Model;
use framewright_model::{Deformation, ITEMS_A_TASK, Poses, SceneData, fresh_revision};
use framewright_threads::prelude::*;
use framewright_world::{Playing, Pose, PoseKey};
use glam::Affine3A;

use super::{catalog::Catalog, shared_slots::put};
use crate::staging::{JointGrid, steady_rotations};

/// How staging changes a pose.
#[derive(Clone, Default)]
pub(super) struct Style {
    /// Poses a second, if it moves in steps; at 0 it holds the clip's own keys.
    pub key_rate: Option<f32>,
    /// The object whose joints snap. That depends on how it stands, so it shares no rig.
    pub only_for: Option<usize>,
    /// The nodes that do not take on their parents' snapping.
    pub planted: Vec<usize>,
}

/// Equal for two rigs that always hold the same pose.
type RigKey = (PoseKey, Option<u32>, Option<usize>);

/// One pose of a model, and its share of [`Poses`].
pub(crate) struct Rig {
    pub pose: Pose,
    /// For each part. The instances of a mesh share theirs.
    pub deformations: Vec<Option<u32>>,
    /// Its users hold it.
    model: Weak<Model>,
    playing: Playing,
    style: Style,
    /// `None` while it has no users.
    key: Option<RigKey>,
    users: usize,
    stale: bool,
    /// [`Poses`] lacks its latest pose.
    unpublished: bool,
    first_joint: usize,
    first_weight: usize,
    /// Its nodes before snapping, if it snaps.
    unsnapped: Vec<Affine3A>,
}

#[derive(Default)]
pub(crate) struct Rigs {
    pub all: Vec<Rig>,
    by_pose: HashMap<RigKey, usize>,
    /// By a model's address. They are used again, so that the list of deformations seldom changes.
    idle: HashMap<usize, Vec<usize>>,
    /// Those whose models have gone, and their deformations.
    free: Vec<usize>,
    free_deformations: Vec<u32>,
}

impl Rigs {
    pub(super) fn acquire(
        &mut self,
        model: &Arc<Model>,
        playing: &Playing,
        style: Style,
        catalog: &mut Catalog,
        data: &mut SceneData,
    ) -> usize {
        let key = (PoseKey::new(model, playing), style.key_rate.map(f32::to_bits), style.only_for);
        let idle = self.idle.get_mut(&Arc::as_ptr(model).addr());
        let found = self.by_pose.get(&key).copied().or_else(|| idle?.pop());
        let index = found.unwrap_or_else(|| self.add(model, &catalog.meshes_of(model, data), data));
        self.by_pose.insert(key.clone(), index);
        let rig = &mut self.all[index];
        (rig.playing, rig.style, rig.key, rig.stale) = (playing.clone(), style, Some(key), true);
        rig.users += 1;
        index
    }

    fn add(&mut self, model: &Arc<Model>, meshes: &[u32], data: &mut SceneData) -> usize {
        let poses = &mut data.poses;
        let mut last = None;
        let deformations = model.parts.iter().zip(meshes).map(|(part, &mesh)| {
            if part.repeats_last() {
                return last;
            }
            last = part.deforms().then(|| {
                let slot = self.free_deformations.pop().unwrap_or(poses.deformations.len() as u32);
                let unplaced = Deformation { mesh, first_joint: None, first_weight: 0 };
                put(&mut poses.deformations, slot, Some(unplaced));
                data.assets_revision = fresh_revision();
                slot
            });
            last
        });
        let (playing, style, key, unsnapped) = Default::default();
        let mut rig = Rig {
            pose: Pose::at_rest(model),
            deformations: deformations.collect(),
            model: Arc::downgrade(model),
            playing,
            style,
            key,
            users: 0,
            stale: true,
            unpublished: true,
            first_joint: 0,
            first_weight: 0,
            unsnapped,
        };
        rig.take_room(model, poses);
        let index = self.free.pop().unwrap_or(self.all.len());
        put(&mut self.all, index as u32, rig);
        index
    }

    pub(super) fn release(&mut self, index: usize) {
        let rig = &mut self.all[index];
        rig.users -= 1;
        if let Some(key) = rig.key.take_if(|_| rig.users == 0) {
            self.by_pose.remove(&key);
            self.idle.entry(rig.model.as_ptr().addr()).or_default().push(index);
        }
    }

    /// Frees the rigs of models that have gone, and closes the gaps among the joints.
    pub(super) fn release_unused(&mut self, data: &mut SceneData) {
        let is_gone = |&index: &usize| self.all[index].model.strong_count() == 0;
        let gone = self.idle.extract_if(|_, idle| idle.first().is_none_or(is_gone));
        let mut gone: Vec<usize> = gone.flat_map(|(_, idle)| idle).collect();
        if gone.is_empty() {
            return;
        }
        gone.sort_unstable();
        for index in gone {
            let rig = &mut self.all[index];
            rig.deformations.dedup();
            for slot in std::mem::take(&mut rig.deformations).into_iter().flatten() {
                data.poses.deformations[slot as usize] = None;
                self.free_deformations.push(slot);
            }
            (rig.model, rig.pose, rig.unpublished) =
                (Weak::new(), Pose::at_rest(&Model::default()), false);
            self.free.push(index);
        }
        (data.poses.joints, data.poses.weights) = Default::default();
        for rig in &mut self.all {
            rig.model
                .upgrade()
                .into_iter()
                .for_each(|model| rig.take_room(&model, &mut data.poses));
        }
        data.assets_revision = fresh_revision();
    }

    pub(super) fn pose(&mut self, time: f64, time_passed: bool) {
        let is_due = |rig: &&mut Rig| {
            rig.users > 0 && (rig.stale || (time_passed && rig.playing.follows_clock()))
        };
        let mut due: Vec<&mut Rig> = self.all.iter_mut().filter(is_due).collect();
        let Some(first) = due.first() else { return };
        // A node samples three curves and is then chained, which is about four items' work.
        let rigs_a_task = ITEMS_A_TASK.div_ceil(4 * first.pose.nodes.len().max(1));
        due.par_iter_mut().with_min_len(rigs_a_task).for_each(|rig| rig.pose(time));
    }

    /// Finishes the pose of a rig that waits to learn how its object stands.
    pub(super) fn snap_joints(&mut self, index: usize, grid: Option<JointGrid>) {
        let rig = &mut self.all[index];
        if let Some(model) = rig.style.only_for.and_then(|_| rig.model.upgrade()) {
            rig.pose.nodes.clone_from(&rig.unsnapped);
            grid.iter()
                .for_each(|it| it.snap(&model.nodes, &rig.style.planted, &mut rig.pose.nodes));
            rig.pose.skin(&model);
            rig.unpublished = true;
        }
    }

    pub(super) fn publish(&mut self, poses: &mut Poses) {
        if self.all.iter().any(|rig| rig.unpublished) {
            self.all.iter_mut().filter(|rig| rig.unpublished).for_each(|rig| rig.publish(poses));
            poses.revision = fresh_revision();
        }
    }
}

impl Rig {
    /// At the end of the joints and the weights.
    fn take_room(&mut self, model: &Model, poses: &mut Poses) {
        (self.first_joint, self.first_weight) = (poses.joints.len(), poses.weights.len());
        poses.joints.resize(self.first_joint + self.pose.joints.len(), [0.0; 12]);
        poses.weights.extend(&model.weights);
        for (part, slot) in model.parts.iter().zip(&self.deformations) {
            if let Some(it) = slot.and_then(|slot| poses.deformations[slot as usize].as_mut()) {
                let skin = part.skin.map(|at| self.first_joint + model.skins[at].first_joint);
                it.first_joint = skin.map(|first| first as u32);
                it.first_weight = (self.first_weight + part.weights.start) as u32;
            }
        }
        self.unpublished = true;
    }

    fn pose(&mut self, time: f64) {
        let Some(model) = self.model.upgrade() else { return };
        self.stale = false;
        self.pose.sample(&model, &self.playing, time, self.style.key_rate);
        if self.style.key_rate.is_some() {
            steady_rotations(&mut self.pose.nodes);
        }
        if self.style.only_for.is_some() {
            return self.unsnapped.clone_from(&self.pose.nodes);
        }
        self.pose.skin(&model);
        self.unpublished = true;
    }

    fn publish(&mut self, poses: &mut Poses) {
        self.unpublished = false;
        for (rows, joint) in poses.joints[self.first_joint..].iter_mut().zip(&self.pose.joints) {
            rows.copy_from_slice(&glam::Mat4::from(*joint).transpose().to_cols_array()[..12]);
        }
        let weights = &self.pose.weights;
        poses.weights[self.first_weight..][..weights.len()].copy_from_slice(weights);
    }
}
