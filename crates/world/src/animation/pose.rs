//! The pose of a model at one moment.

use std::sync::Arc;

use framewright_assets::{Model, model::NodePose};
use framewright_model::Bounds;
use glam::Affine3A;

use super::{Fade, Playback, Playing};

#[derive(Clone)]
pub struct Pose {
    /// Each node within its parent.
    pub locals: Vec<NodePose>,
    /// As [`Model::weights`].
    pub weights: Vec<f32>,
    /// From each node's space into the model's.
    pub nodes: Vec<Affine3A>,
    /// Of all its skins, with their inverse bind matrices.
    pub joints: Vec<Affine3A>,
    /// For each part, in its own space.
    bounds: Vec<Bounds>,
}

/// Equal for two objects that always hold the same pose.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct PoseKey {
    model_address: usize,
    playback: Option<[u64; 5]>,
    fades: Vec<(Option<[u64; 5]>, [u64; 2])>,
    /// Joints that a host has set are its object's alone.
    joints_address: Option<usize>,
}

impl PoseKey {
    pub fn new(model: &Arc<Model>, playing: &Playing) -> Self {
        Self {
            model_address: Arc::as_ptr(model).addr(),
            playback: playing.playback.map(Playback::key),
            fades: playing.fades.iter().map(Fade::key).collect(),
            joints_address: (!playing.joints.is_empty()).then(|| playing.joints.as_ptr().addr()),
        }
    }
}

impl Pose {
    pub fn at_rest(model: &Model) -> Self {
        let joints = model.skins.iter().map(|skin| skin.joints.len()).sum();
        Self {
            locals: model.nodes.locals.clone(),
            weights: model.weights.clone(),
            nodes: model.nodes.rest_pose.clone(),
            joints: vec![Affine3A::IDENTITY; joints],
            bounds: model.parts.iter().map(|part| part.geometry.bounds).collect(),
        }
    }

    /// A part's transform into its model's space, and its bounds before that.
    #[inline]
    pub fn part(pose: Option<&Self>, model: &Model, index: usize) -> (Affine3A, Bounds) {
        let part = &model.parts[index];
        let Some(pose) = pose else { return (model.nodes.transform(part), part.geometry.bounds) };
        (part.transform(&pose.nodes), pose.bounds[index])
    }

    /// Finds `locals`, `weights` and `nodes`. With a `key_rate` it moves in that many steps a
    /// second, or at 0 from one of the clip's own keys to the next.
    pub fn sample(&mut self, model: &Model, playing: &Playing, time: f64, key_rate: Option<f32>) {
        let time_in_steps = match key_rate.map(f64::from) {
            Some(rate) if rate > 0.0 => (time * rate).floor() / rate,
            _ => time,
        };
        let finished = playing.fades.iter().rposition(|fade| fade.progress(time_in_steps) == 1.0);
        let fades = &playing.fades[finished.map_or(0, |last| last + 1)..];
        let playback_at = |index: usize| fades.get(index).map_or(playing.playback, |it| it.from);
        self.sample_clip(model, playback_at(0), time, key_rate);
        for (index, fade) in fades.iter().enumerate() {
            let (locals, weights) = (self.locals.clone(), self.weights.clone());
            self.sample_clip(model, playback_at(index + 1), time, key_rate);
            let share = fade.progress(time_in_steps);
            self.locals.iter_mut().zip(locals).for_each(|(new, old)| *new = old.lerp(*new, share));
            let mixed = self.weights.iter_mut().zip(weights);
            mixed.for_each(|(new, old)| *new = old + (*new - old) * share);
        }
        playing.joints.iter().for_each(|&(node, pose)| self.locals[node] = pose);
        for (node, at) in self.nodes.iter_mut().zip(&self.locals) {
            *node =
                Affine3A::from_scale_rotation_translation(at.scale, at.rotation, at.translation);
        }
        model.nodes.chain(&mut self.nodes);
    }

    fn sample_clip(&mut self, model: &Model, clip: Option<Playback>, time: f64, rate: Option<f32>) {
        self.locals.copy_from_slice(&model.nodes.locals);
        self.weights.copy_from_slice(&model.weights);
        if let Some(playback) = clip {
            let clip = &model.clips[playback.clip];
            let place = playback.place_in(clip, time, rate.is_some());
            clip.apply(place, rate, &mut self.locals, &mut self.weights);
        }
    }

    /// Derives `joints` and the parts' bounds from `nodes`.
    pub fn skin(&mut self, model: &Model) {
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
}
