//! The poses of the models that have clips. Objects in the same pose share a rig.

use std::{collections::HashMap, sync::Arc};

use framewright_assets::{Model, model::NodePose};
use framewright_model::{Bounds, Deformation, Poses, SceneData, fresh_revision};
use glam::Affine3A;
use rayon::prelude::*;

use super::{ITEMS_A_TASK, catalog::Catalog};
use crate::{
    description::Object,
    motion::{Fade, Playback},
    staging::{JointGrid, steady_rotations},
};

/// How staging changes a pose.
#[derive(Clone, Copy, Default)]
pub(super) struct Style {
    /// Poses a second, if it moves in steps; at 0 it holds the clip's own keys.
    pub key_rate: Option<f32>,
    /// The object whose joints snap. That depends on how it stands, so it shares no rig.
    pub only_for: Option<usize>,
}

/// One pose of a model, and its share of [`Poses`].
#[derive(Clone)]
pub(super) struct Rig {
    model: Arc<Model>,
    playback: Option<Playback>,
    fades: Arc<[Fade]>,
    style: Style,
    users: usize,
    stale: bool,
    /// [`Poses`] lacks its latest pose.
    unpublished: bool,
    first_joint: usize,
    first_weight: usize,
    locals: Vec<NodePose>,
    /// `nodes` before snapping, if it snaps.
    unsnapped: Vec<Affine3A>,
    joints: Vec<Affine3A>,
    weights: Vec<f32>,
    /// From each node's space into the model's.
    pub nodes: Vec<Affine3A>,
    /// For each part, in its own space.
    pub bounds: Vec<Bounds>,
    /// For each part.
    pub deformations: Vec<Option<u32>>,
}

/// Equal for two rigs that always hold the same pose.
#[derive(Clone, PartialEq, Eq, Hash)]
struct PoseKey {
    model_address: usize,
    playback: Option<[u64; 5]>,
    fades: Vec<(Option<[u64; 5]>, [u64; 2])>,
    key_rate: Option<u32>,
    only_for: Option<usize>,
}

impl PoseKey {
    fn new(model: &Arc<Model>, playback: Option<Playback>, fades: &[Fade], style: Style) -> Self {
        Self {
            model_address: Arc::as_ptr(model).addr(),
            playback: playback.map(Playback::key),
            fades: fades.iter().map(Fade::key).collect(),
            key_rate: style.key_rate.map(f32::to_bits),
            only_for: style.only_for,
        }
    }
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
        object: &Object,
        style: Style,
        catalog: &mut Catalog,
        data: &mut SceneData,
    ) -> usize {
        let (playback, fades) = (object.playback, object.fades.clone().unwrap_or_default());
        let key = PoseKey::new(model, playback, &fades, style);
        let address = key.model_address;
        let index = *self.by_pose.entry(key).or_insert_with(|| {
            self.idle.get_mut(&address).and_then(Vec::pop).unwrap_or_else(|| {
                self.all.push(Rig::new(model, catalog, data));
                self.all.len() - 1
            })
        });
        let rig = &mut self.all[index];
        (rig.playback, rig.fades, rig.style, rig.stale) = (playback, fades, style, true);
        rig.users += 1;
        index
    }

    pub fn release(&mut self, index: usize) {
        let rig = &mut self.all[index];
        rig.users -= 1;
        if rig.users == 0 {
            let key = PoseKey::new(&rig.model, rig.playback, &rig.fades, rig.style);
            self.by_pose.remove(&key);
            self.idle.entry(key.model_address).or_default().push(index);
        }
    }

    pub fn pose(&mut self, time: f64, time_passed: bool) {
        let is_due = |rig: &&mut Rig| {
            let moves = rig.playback.is_some() || !rig.fades.is_empty();
            rig.users > 0 && (rig.stale || (time_passed && moves))
        };
        let mut due: Vec<&mut Rig> = self.all.iter_mut().filter(is_due).collect();
        let Some(first) = due.first() else { return };
        // A node samples three curves and is then chained, which is about four items' work.
        let rigs_a_task = ITEMS_A_TASK.div_ceil(4 * first.nodes.len().max(1));
        due.par_iter_mut().with_min_len(rigs_a_task).for_each(|rig| rig.pose(time));
    }

    /// The seconds that the longest clip now playing takes.
    pub fn longest_playback(&self) -> Option<f64> {
        let seconds = self.all.iter().filter(|rig| rig.users > 0).filter_map(|rig| {
            let playback = rig.playback?;
            Some(f64::from(rig.model.clips[playback.clip].duration) / playback.speed.abs())
        });
        seconds.filter(|it| it.is_normal()).reduce(f64::max)
    }

    /// Finishes the pose of a rig that waits to learn how its object stands.
    pub fn snap_joints(&mut self, index: usize, grid: Option<JointGrid>, planted: &[usize]) {
        let rig = &mut self.all[index];
        if rig.style.only_for.is_some() {
            rig.nodes.clone_from(&rig.unsnapped);
            grid.iter().for_each(|grid| grid.snap(&rig.model.nodes, planted, &mut rig.nodes));
            rig.skin();
        }
    }

    pub fn publish(&mut self, poses: &mut Poses) {
        if self.all.iter().any(|rig| rig.unpublished) {
            self.all.iter_mut().filter(|rig| rig.unpublished).for_each(|rig| rig.publish(poses));
            poses.revision = fresh_revision();
        }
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
            fades: Arc::default(),
            style: Style::default(),
            users: 0,
            stale: true,
            unpublished: false,
            first_joint,
            first_weight,
            locals: model.nodes.locals.clone(),
            unsnapped: Vec::new(),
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

    /// Sets `locals` and `weights` by one clip alone.
    fn sample(&mut self, playback: Option<Playback>, time: f64) {
        self.locals.copy_from_slice(&self.model.nodes.locals);
        self.weights.copy_from_slice(&self.model.weights);
        if let Some(playback) = playback {
            let (clip, rate) = (&self.model.clips[playback.clip], self.style.key_rate);
            let place = playback.place_in(clip, time, rate.is_some());
            clip.apply(place, rate, &mut self.locals, &mut self.weights);
        }
    }

    /// Sets them by its clip, mixed with those that are still fading out.
    fn mix_clips(&mut self, time: f64) {
        let fades = self.fades.clone();
        let time_in_steps = match self.style.key_rate.map(f64::from) {
            Some(rate) if rate > 0.0 => (time * rate).floor() / rate,
            _ => time,
        };
        let finished = fades.iter().rposition(|fade| fade.progress(time_in_steps) == 1.0);
        let fades = &fades[finished.map_or(0, |last| last + 1)..];
        let playback = self.playback;
        let playback_at = |index: usize| fades.get(index).map_or(playback, |fade| fade.from);
        self.sample(playback_at(0), time);
        for (index, fade) in fades.iter().enumerate() {
            let (locals, weights) = (self.locals.clone(), self.weights.clone());
            self.sample(playback_at(index + 1), time);
            let share = fade.progress(time_in_steps);
            self.locals.iter_mut().zip(locals).for_each(|(new, old)| *new = old.lerp(*new, share));
            self.weights
                .iter_mut()
                .zip(weights)
                .for_each(|(new, old)| *new = old + (*new - old) * share);
        }
    }

    fn pose(&mut self, time: f64) {
        self.stale = false;
        self.mix_clips(time);
        let model = &*self.model;
        for (node, at) in self.nodes.iter_mut().zip(&self.locals) {
            *node =
                Affine3A::from_scale_rotation_translation(at.scale, at.rotation, at.translation);
        }
        model.nodes.chain(&mut self.nodes);
        if self.style.key_rate.is_some() {
            steady_rotations(&mut self.nodes);
        }
        match self.style.only_for {
            Some(_) => self.unsnapped.clone_from(&self.nodes),
            None => self.skin(),
        }
    }

    /// Derives the joints' matrices and the parts' bounds from `nodes`.
    fn skin(&mut self) {
        let model = &*self.model;
        self.unpublished = true;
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

    fn publish(&mut self, poses: &mut Poses) {
        self.unpublished = false;
        for (rows, joint) in poses.joints[self.first_joint..].iter_mut().zip(&self.joints) {
            rows.copy_from_slice(&glam::Mat4::from(*joint).transpose().to_cols_array()[..12]);
        }
        poses.weights[self.first_weight..][..self.weights.len()].copy_from_slice(&self.weights);
    }
}
