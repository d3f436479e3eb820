//! A glTF file's animations. They are read from the JSON, since the gltf crate does not check the
//! nodes that they move.

use std::{
    collections::{HashMap, HashSet},
    ops::Range,
};

use glam::Vec4;
use gltf::{
    Accessor, Node,
    json::{self, animation::Property, validation::Checked},
};

use super::{Outcome, fault, file::GltfFile};
use crate::model::{Channel, Clip, Curve, Interpolation, Nodes, Target};

#[derive(Default)]
pub(super) struct Animations {
    pub clips: Vec<Clip>,
    /// The weights at rest of every node whose morph targets are animated.
    pub weights: Vec<f32>,
    /// Each such node's share of `weights`.
    pub morphing: HashMap<usize, Range<usize>>,
}

pub(super) fn rest_weights<'a>(node: &Node<'a>) -> &'a [f32] {
    node.weights().or_else(|| node.mesh()?.weights()).unwrap_or_default()
}

pub(super) fn load(file: &GltfFile<'_>, nodes: &Nodes) -> Outcome<Animations> {
    let mut animations = Animations::default();
    for (index, source) in file.document.as_json().animations.iter().enumerate() {
        let mut channels = Vec::new();
        for channel in &source.channels {
            let read = animations.channel(file, channel, &source.samplers[channel.sampler.value()]);
            let blame = |why: String| fault(format!("in animation {index}: {why}"));
            channels.extend(read.map_err(|error| blame(error.message))?);
        }
        let duration = channels.iter().map(|channel| channel.curve.end()).fold(0.0, f32::max);
        channels.retain(|channel| !stays_at_rest(channel, nodes));
        let name = source.name.clone().filter(|name| !name.is_empty());
        let name = name.unwrap_or_else(|| index.to_string());
        animations.clips.push(Clip { name, duration, channels });
    }
    if are_parts_of_one(&file.document.as_json().animations) {
        let parts = &animations.clips;
        let duration = parts.iter().map(|part| part.duration).fold(0.0, f32::max);
        let channels = parts.iter().flat_map(|part| &part.channels).cloned().collect();
        animations.clips.push(Clip { name: Clip::ALL.to_owned(), duration, channels });
    }
    Ok(animations)
}

/// Blender writes a clip for each object that moves. Alternatives, such as a walk and a run, move
/// the same things.
fn are_parts_of_one(clips: &[json::Animation]) -> bool {
    let mut moved = HashSet::new();
    let mut targets = clips.iter().flat_map(|clip| &clip.channels).map(|channel| &channel.target);
    clips.len() > 1
        && clips.iter().all(|clip| clip.name.as_deref() != Some(Clip::ALL))
        && targets.all(|target| match target.path {
            Checked::Valid(property) => moved.insert((target.node.value(), property as u8)),
            Checked::Invalid => true,
        })
}

impl Animations {
    fn channel(
        &mut self,
        file: &GltfFile<'_>,
        channel: &json::animation::Channel,
        sampler: &json::animation::Sampler,
    ) -> Outcome<Option<Channel>> {
        let index = channel.target.node.value();
        let node = file.document.nodes().nth(index);
        let node = node.ok_or_else(|| fault(format!("node {index} does not exist")))?;
        let (target, width) = match channel.target.path {
            Checked::Valid(Property::Translation) => (Target::Translation, 3),
            Checked::Valid(Property::Rotation) => (Target::Rotation, 4),
            Checked::Valid(Property::Scale) => (Target::Scale, 3),
            Checked::Valid(Property::MorphTargetWeights) => {
                let weights = self.weights_of(&node);
                (Target::Weights(weights.start), weights.len())
            }
            Checked::Invalid => return Ok(None),
        };
        if width == 0 {
            return Ok(None);
        }
        Ok(Some(Channel { node: index, target, curve: curve(file, sampler, target, width)? }))
    }

    fn weights_of(&mut self, node: &Node<'_>) -> Range<usize> {
        let entry = self.morphing.entry(node.index()).or_insert_with(|| {
            let primitives = node.mesh().into_iter().flat_map(|mesh| mesh.primitives());
            let count = primitives.map(|it| it.morph_targets().len()).max().unwrap_or(0);
            let (first, rest) = (self.weights.len(), rest_weights(node));
            self.weights.extend((0..count).map(|at| rest.get(at).copied().unwrap_or(0.0)));
            first..self.weights.len()
        });
        entry.clone()
    }
}

fn curve(
    file: &GltfFile<'_>,
    sampler: &json::animation::Sampler,
    target: Target,
    width: usize,
) -> Outcome<Curve> {
    let accessor = |index: usize| {
        let found = file.document.accessors().nth(index);
        found.ok_or_else(|| fault(format!("accessor {index} does not exist")))
    };
    let (interpolation, runs_a_key) = match sampler.interpolation {
        Checked::Valid(json::animation::Interpolation::Step) => (Interpolation::Step, 1),
        Checked::Valid(json::animation::Interpolation::CubicSpline) => (Interpolation::Cubic, 3),
        _ => (Interpolation::Linear, 1),
    };
    let times = times(file, &accessor(sampler.input.value())?)?;
    let output = accessor(sampler.output.value())?;
    let mut values = match target {
        Target::Translation | Target::Scale => file.floats(&output, [0.0; 3])?.into_flattened(),
        Target::Rotation => file.floats(&output, [0.0; 4])?.into_flattened(),
        Target::Weights(_) => file.floats(&output, [0.0])?.into_flattened(),
    };
    if times.is_empty() || values.len() != times.len() * runs_a_key * width {
        let (index, count, keys) = (output.index(), output.count(), times.len());
        return Err(fault(format!("accessor {index} has {count} values for {keys} keys")));
    }
    if target == Target::Rotation && interpolation != Interpolation::Cubic {
        let (rotations, _) = values.as_chunks_mut::<4>();
        rotations.iter_mut().for_each(|it| *it = Vec4::from(*it).normalize_or(Vec4::W).into());
    }
    Ok(Curve { times, values, width, interpolation })
}

/// Some exporters write times that repeat or step back. Such a key follows the last one at once.
fn times(file: &GltfFile<'_>, accessor: &Accessor<'_>) -> Outcome<Vec<f32>> {
    let mut latest = f32::MIN;
    let hold = |[time]: [f32; 1]| {
        latest = latest.max(time);
        latest
    };
    Ok(file.floats(accessor, [0.0])?.into_iter().map(hold).collect())
}

/// Exporters key every property of every joint, though few of them move.
fn stays_at_rest(Channel { node, target, curve }: &Channel, nodes: &Nodes) -> bool {
    let rest = &nodes.locals[*node];
    let rest: &[f32] = match target {
        Target::Translation => rest.translation.as_ref(),
        Target::Rotation => rest.rotation.as_ref(),
        Target::Scale => rest.scale.as_ref(),
        Target::Weights(_) => return false,
    };
    let is_same = |(number, rest): (&f32, &f32)| (number - rest).abs() <= 1e-6;
    curve.interpolation != Interpolation::Cubic
        && curve.values.iter().zip(rest.iter().cycle()).all(is_same)
}
