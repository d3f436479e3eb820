//! A model's animation clips.

use super::{Curve, NodePose};

/// The first three are of the node with this index.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Target {
    Translation(usize),
    Rotation(usize),
    Scale(usize),
    /// From this place in the model's list of weights.
    Weights(usize),
}

#[derive(Clone, Debug)]
pub struct Channel {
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
        for Channel { target, curve } in &self.channels {
            let time = match key_rate {
                None => time,
                Some(0.0) => curve.last_key(time),
                Some(rate) => (time * rate).floor() / rate,
            };
            match *target {
                Target::Translation(node) => nodes[node].translation = curve.vector(time),
                Target::Rotation(node) => nodes[node].rotation = curve.rotation(time),
                Target::Scale(node) => nodes[node].scale = curve.vector(time),
                Target::Weights(first) => curve.sample(time, &mut weights[first..]),
            }
        }
    }
}
