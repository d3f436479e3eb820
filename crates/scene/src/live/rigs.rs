//! The poses of the models that have clips. Objects in the same pose share a rig.

use std::{collections::HashMap, sync::Arc};

use framewright_model::{Deformation, Poses, SceneData, fresh_revision};
use glam::Affine3A;
use rayon::prelude::*;

use super::{ITEMS_A_TASK, catalog::Catalog};
use crate::{Model, bounds::Bounds, model::NodePose, motion::Playback};

/// One pose of a model, and its share of [`Poses`].
#[derive(Clone)]
pub(super) struct Rig {
    model: Arc<Model>,
    playback: Option<Playback>,
    users: usize,
    stale: bool,
    first_joint: usize,
    first_weight: usize,
    locals: Vec<NodePose>,
    joints: Vec<Affine3A>,
    weights: Vec<f32>,
    /// From each node's space into the model's.
    pub nodes: Vec<Affine3A>,
    /// For each part, in its own space.
    pub bounds: Vec<Bounds>,
    /// For each part.
    pub deformations: Vec<Option<u32>>,
}

/// A model's address, and how it is played.
type PoseKey = (usize, Option<[u64; 5]>);

fn pose_key(model: &Arc<Model>, playback: Option<Playback>) -> PoseKey {
    (Arc::as_ptr(model).addr(), playback.map(Playback::key))
}

#[derive(Clone, Default)]
pub(super) struct Rigs {
    pub all: Vec<Rig>,
    by_pose: HashMap<PoseKey, usize>,
    /// By a model's address. They are used again, so that the list of deformations seldom changes.
    idle: HashMap<usize, Vec<usize>>,
}

impl Rigs {
    pub fn acquire(
        &mut self,
        model: &Arc<Model>,
        playback: Option<Playback>,
        catalog: &mut Catalog,
        data: &mut SceneData,
    ) -> usize {
        let key = pose_key(model, playback);
        let index = *self.by_pose.entry(key).or_insert_with(|| {
            self.idle.get_mut(&key.0).and_then(Vec::pop).unwrap_or_else(|| {
                self.all.push(Rig::new(model, catalog, data));
                self.all.len() - 1
            })
        });
        let rig = &mut self.all[index];
        (rig.playback, rig.stale) = (playback, true);
        rig.users += 1;
        index
    }

    pub fn release(&mut self, index: usize) {
        let rig = &mut self.all[index];
        rig.users -= 1;
        if rig.users == 0 {
            let key = pose_key(&rig.model, rig.playback);
            self.by_pose.remove(&key);
            self.idle.entry(key.0).or_default().push(index);
        }
    }

    pub fn pose(&mut self, time: f64, time_passed: bool, poses: &mut Poses) {
        let is_due = |rig: &&mut Rig| {
            rig.users > 0 && (rig.stale || (time_passed && rig.playback.is_some()))
        };
        let mut due: Vec<&mut Rig> = self.all.iter_mut().filter(is_due).collect();
        let Some(first) = due.first() else { return };
        // A node samples three curves and is then chained, which is about four items' work.
        let rigs_a_task = ITEMS_A_TASK.div_ceil(4 * first.nodes.len().max(1));
        due.par_iter_mut().with_min_len(rigs_a_task).for_each(|rig| rig.pose(time));
        due.iter().for_each(|rig| rig.publish(poses));
        poses.revision = fresh_revision();
    }
}

impl Rig {
    fn new(model: &Arc<Model>, catalog: &mut Catalog, data: &mut SceneData) -> Self {
        let (first_joint, first_weight) = (data.poses.joints.len(), data.poses.weights.len());
        let joints = model.skins.iter().map(|skin| skin.joints.len()).sum();
        data.poses.joints.resize(first_joint + joints, [0.0; 12]);
        data.poses.weights.extend(&model.weights);
        let mut deformations = vec![None; model.parts.len()];
        for (index, part) in model.parts.iter().enumerate().filter(|(_, part)| part.deforms()) {
            let mesh = catalog.mesh(&part.geometry.mesh, data);
            let first_joint =
                part.skin.map(|at| (first_joint + model.skins[at].first_joint) as u32);
            let first_weight = (first_weight + part.weights.start) as u32;
            deformations[index] = Some(data.poses.deformations.len() as u32);
            data.poses.deformations.push(Deformation { mesh, first_joint, first_weight });
            data.assets_revision = fresh_revision();
        }
        let mut rig = Self {
            model: model.clone(),
            playback: None,
            users: 0,
            stale: true,
            first_joint,
            first_weight,
            locals: model.nodes.locals.clone(),
            joints: vec![Affine3A::IDENTITY; joints],
            weights: model.weights.clone(),
            nodes: model.nodes.rest_pose.clone(),
            bounds: model.parts.iter().map(|part| part.geometry.bounds).collect(),
            deformations,
        };
        // Its deformations are listed from now on, even if its object is removed before a frame.
        rig.pose(0.0);
        rig.publish(&mut data.poses);
        rig
    }

    fn pose(&mut self, time: f64) {
        let model = &*self.model;
        self.stale = false;
        self.locals.copy_from_slice(&model.nodes.locals);
        self.weights.copy_from_slice(&model.weights);
        if let Some(playback) = &self.playback {
            model.clips[playback.clip].apply(playback, time, &mut self.locals, &mut self.weights);
        }
        for (node, at) in self.nodes.iter_mut().zip(&self.locals) {
            *node =
                Affine3A::from_scale_rotation_translation(at.scale, at.rotation, at.translation);
        }
        model.nodes.chain(&mut self.nodes);
        let bound = model.skins.iter().flat_map(|skin| &skin.joints);
        for (joint, (node, inverse_bind)) in self.joints.iter_mut().zip(bound) {
            *joint = self.nodes[*node] * *inverse_bind;
        }
        let parts = model.parts.iter().zip(&mut self.bounds);
        for (part, bounds) in parts.filter(|(part, _)| part.deforms()) {
            let joints = &self.joints[part.skin.map_or(0, |at| model.skins[at].first_joint)..];
            *bounds = part.geometry.posed_bounds(joints, &self.weights[part.weights.clone()]);
        }
    }

    fn publish(&self, poses: &mut Poses) {
        for (rows, joint) in poses.joints[self.first_joint..].iter_mut().zip(&self.joints) {
            rows.copy_from_slice(&glam::Mat4::from(*joint).transpose().to_cols_array()[..12]);
        }
        poses.weights[self.first_weight..][..self.weights.len()].copy_from_slice(&self.weights);
    }
}
