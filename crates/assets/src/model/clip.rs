//! A model's animation clips.

use super::{Curve, NodePose};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Target {
    Translation,
    Rotation,
    Scale,
    /// From this place in the model's list of morph weights.
    Weights(usize),
}

#[derive(Clone, Debug)]
pub struct Channel {
    pub node: usize,
    pub target: Target,
    pub curve: Curve,
}

#[derive(Debug)]
pub struct Clip {
    pub name: String,
    pub duration: f32,
    pub channels: Vec<Channel>,
}

impl Clip {
    /// The name of the clip that plays a model's others together.
    pub const ALL: &str = "all";

    /// Overwrites what it moves, as at `time` seconds into it. With a `key_rate` it holds that many poses a second, or,
    /// at 0, each of its own keys.
    pub fn apply(
        &self,
        time: f32,
        key_rate: Option<f32>,
        nodes: &mut [NodePose],
        weights: &mut [f32],
    ) {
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
