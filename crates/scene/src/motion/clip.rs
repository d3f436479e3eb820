//! A model's animation clips, and how an object plays one.

use super::curve::{Curve, wrapped};
use crate::model::NodePose;

/// Seconds. Frames often fall right on a step, where rounding could show either side of it.
const STEP_LEAD: f64 = 1e-4;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Target {
    Translation,
    Rotation,
    Scale,
    /// From this place in the model's list of morph weights.
    Weights(usize),
}

#[derive(Clone, Debug)]
pub(crate) struct Channel {
    pub node: usize,
    pub target: Target,
    pub curve: Curve,
}

#[derive(Debug)]
pub(crate) struct Clip {
    pub name: String,
    pub duration: f32,
    pub channels: Vec<Channel>,
}

impl Clip {
    /// The name of the clip that plays a model's others together.
    pub const ALL: &str = "all";

    /// Overwrites what the clip moves. With a `key_rate` it holds that many poses a second, or,
    /// at 0, each of its own keys.
    pub fn apply(
        &self,
        playback: &Playback,
        time: f64,
        key_rate: Option<f32>,
        nodes: &mut [NodePose],
        weights: &mut [f32],
    ) {
        let lead = key_rate.map_or(0.0, |_| STEP_LEAD);
        let time = wrapped(playback.played(time) + lead, self.duration, playback.looped);
        for Channel { node, target, curve } in &self.channels {
            let time = match key_rate {
                None => time,
                Some(0.0) => curve.last_key(time),
                Some(rate) => (time * rate).floor() / rate,
            };
            match *target {
                Target::Translation => nodes[*node].translation = curve.vector(time),
                Target::Rotation => nodes[*node].rotation = curve.rotation(time),
                Target::Scale => nodes[*node].scale = curve.vector(time),
                Target::Weights(first) => curve.sample(time, &mut weights[first..]),
            }
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Playback {
    pub clip: usize,
    /// The scene's time at which it starts.
    pub start: f64,
    /// The clip's time then.
    pub offset: f64,
    pub speed: f64,
    pub looped: bool,
}

impl Playback {
    pub fn new(clip: usize) -> Self {
        Self { clip, start: 0.0, offset: 0.0, speed: 1.0, looped: true }
    }

    /// Seconds into the clip, counting every loop.
    pub fn played(&self, time: f64) -> f64 {
        (time - self.start).max(0.0) * self.speed + self.offset
    }

    /// Equal for two that always give the same pose.
    pub fn key(self) -> [u64; 5] {
        let [start, offset, speed] = [self.start, self.offset, self.speed].map(f64::to_bits);
        [self.clip as u64, start, offset, speed, self.looped.into()]
    }
}
