//! A glTF file's animations. They are read from the JSON, since the gltf crate does not check the
//! nodes that they move.

use std::{
    collections::{HashMap, HashSet},
    ops::Range,
};

use framewright_source::Diagnostic;
use glam::Vec4;
use gltf::{
    Accessor, Node,
    json::{self, animation::Property, validation::Checked},
};
use indexmap::IndexSet;
use serde_json::Value;

use super::{
    Outcome, fault,
    file::GltfFile,
    materials::Untextured,
    pointers::{self, Runs},
};
use crate::model::{Channel, Clip, Curve, Interpolation, Nodes, Target};

#[derive(Default)]
pub(super) struct Animations {
    pub clips: Vec<Clip>,
    /// The weights at rest of every node whose morph targets are animated, among `runs`.
    pub weights: Vec<f32>,
    /// Each such node's share of `weights`.
    pub morphing: HashMap<usize, Range<usize>>,
    /// The rest of `weights`.
    pub runs: Runs,
    ignored_pointers: IndexSet<String>,
}

/// What a channel moves, and what its keys must be like.
pub(super) struct Aim {
    pub target: Target,
    /// The numbers in a key, and in each element of its accessor.
    pub width: usize,
    pub components: usize,
    pub is_boolean: bool,
}

impl Aim {
    fn at(target: Target, width: usize) -> Self {
        Self { target, width, components: width, is_boolean: false }
    }

    pub fn at_weights(first: usize, width: usize) -> Self {
        Self::at(Target::Weights(first), width)
    }
}

pub(super) fn rest_weights<'a>(node: &Node<'a>) -> &'a [f32] {
    node.weights().or_else(|| node.mesh()?.weights()).unwrap_or_default()
}

/// Notes in `materials` what the clips move of each.
pub(super) fn load(
    file: &GltfFile<'_>,
    nodes: &Nodes,
    materials: &mut [Untextured],
) -> Outcome<Animations> {
    let mut animations = Animations::default();
    let (mut moved, mut are_disjoint) = (HashSet::new(), true);
    for (index, source) in file.document.as_json().animations.iter().enumerate() {
        let blame = |error: Diagnostic| fault(format!("in animation {index}: {}", error.message));
        let mut channels = animations.channels(file, source, materials).map_err(blame)?;
        are_disjoint &= channels.iter().all(|channel| moved.insert(channel.target));
        let duration = channels.iter().map(|channel| channel.curve.end()).fold(0.0, f32::max);
        channels.retain(|channel| !stays_at_rest(channel, nodes));
        let name = source.name.clone().filter(|name| !name.is_empty());
        let name = name.unwrap_or_else(|| index.to_string());
        animations.clips.push(Clip { name, duration, channels });
    }
    // Blender writes a clip for each object that moves. Alternatives, such as a walk and a run, move
    // the same things.
    let parts = &animations.clips;
    if parts.len() > 1 && are_disjoint && parts.iter().all(|part| part.name != Clip::ALL) {
        let duration = parts.iter().map(|part| part.duration).fold(0.0, f32::max);
        let channels = parts.iter().flat_map(|part| &part.channels).cloned().collect();
        animations.clips.push(Clip { name: Clip::ALL.to_owned(), duration, channels });
    }
    Ok(animations)
}

impl Animations {
    pub fn warnings(&self) -> impl Iterator<Item = Diagnostic> {
        self.ignored_pointers.iter().map(|pointer| {
            Diagnostic::warning(format!("the animation pointer `{pointer}` is ignored"))
                .hint("the file lacks what it names, or clips cannot move that")
        })
    }

    fn channels(
        &mut self,
        file: &GltfFile<'_>,
        source: &json::Animation,
        materials: &mut [Untextured],
    ) -> Outcome<Vec<Channel>> {
        let mut channels = Vec::new();
        for json::animation::Channel { target, sampler, .. } in &source.channels {
            let node = file.document.nodes().nth(target.node.value());
            let node = node.ok_or_else(|| fault(format!("node {} does not exist", target.node)))?;
            if let Checked::Valid(property) = target.path
                && let Some(aim) = self.aim_at_node(&node, property)
            {
                channels.push(channel(file, &source.samplers[sampler.value()], aim)?);
            }
        }
        let pointing = source.extensions.as_ref().and_then(|it| it.others.get(pointers::EXTENSION));
        for written in pointing.and_then(Value::as_array).into_iter().flatten() {
            let pointer = &written["target"]["extensions"][pointers::EXTENSION]["pointer"];
            let (pointer, index) = (pointer.as_str().unwrap_or_default(), &written["sampler"]);
            let sampler = index.as_u64().and_then(|at| source.samplers.get(at as usize));
            let sampler =
                sampler.ok_or_else(|| fault(format!("sampler {index} does not exist")))?;
            let blame = |error: Diagnostic| fault(format!("for `{pointer}`, {}", error.message));
            match self.follow_pointer(&file.document, materials, pointer) {
                Some(aim) => channels.push(channel(file, sampler, aim).map_err(blame)?),
                None => _ = self.ignored_pointers.insert(pointer.to_owned()),
            }
        }
        Ok(channels)
    }

    /// `None` for the weights of a node that has no morph targets.
    pub fn aim_at_node(&mut self, node: &Node<'_>, property: Property) -> Option<Aim> {
        match property {
            Property::Translation => Some(Aim::at(Target::Translation(node.index()), 3)),
            Property::Rotation => Some(Aim::at(Target::Rotation(node.index()), 4)),
            Property::Scale => Some(Aim::at(Target::Scale(node.index()), 3)),
            Property::MorphTargetWeights => {
                let weights = Some(self.weights_of(node)).filter(|it| !it.is_empty())?;
                Some(Aim { components: 1, ..Aim::at_weights(weights.start, weights.len()) })
            }
        }
    }

    pub fn weights_of(&mut self, node: &Node<'_>) -> Range<usize> {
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

fn channel(
    file: &GltfFile<'_>,
    sampler: &json::animation::Sampler,
    Aim { target, width, components, is_boolean }: Aim,
) -> Outcome<Channel> {
    let accessor = |index: usize| {
        let found = file.document.accessors().nth(index);
        found.ok_or_else(|| fault(format!("accessor {index} does not exist")))
    };
    let (interpolation, runs_a_key) = match sampler.interpolation {
        Checked::Valid(json::animation::Interpolation::Step) => (Interpolation::Step, 1),
        Checked::Valid(json::animation::Interpolation::CubicSpline) => (Interpolation::Cubic, 3),
        _ if is_boolean => (Interpolation::Step, 1),
        _ => (Interpolation::Linear, 1),
    };
    let times = times(file, &accessor(sampler.input.value())?)?;
    let output = accessor(sampler.output.value())?;
    let found = output.dimensions().multiplicity();
    if matches!(target, Target::Weights(_)) && found != components {
        let index = output.index();
        return Err(fault(format!(
            "accessor {index} has {found} numbers a value, not {components}"
        )));
    }
    let mut values = match components {
        1 => file.floats(&output, [0.0])?.into_flattened(),
        2 => file.floats(&output, [0.0; 2])?.into_flattened(),
        3 => file.floats(&output, [0.0; 3])?.into_flattened(),
        _ => file.floats(&output, [0.0; 4])?.into_flattened(),
    };
    if times.is_empty() || values.len() != times.len() * runs_a_key * width {
        let (index, count, keys) = (output.index(), output.count(), times.len());
        return Err(fault(format!("accessor {index} has {count} values for {keys} keys")));
    }
    if matches!(target, Target::Rotation(_)) && interpolation != Interpolation::Cubic {
        let (rotations, _) = values.as_chunks_mut::<4>();
        rotations.iter_mut().for_each(|it| *it = Vec4::from(*it).normalize_or(Vec4::W).into());
    }
    if is_boolean {
        values.iter_mut().for_each(|value| *value = f32::from(*value != 0.0));
    }
    Ok(Channel { target, curve: Curve { times, values, width, interpolation } })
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
fn stays_at_rest(Channel { target, curve }: &Channel, nodes: &Nodes) -> bool {
    let rest: &[f32] = match *target {
        Target::Translation(node) => nodes.locals[node].translation.as_ref(),
        Target::Rotation(node) => nodes.locals[node].rotation.as_ref(),
        Target::Scale(node) => nodes.locals[node].scale.as_ref(),
        Target::Weights(_) => return false,
    };
    let is_same = |(number, rest): (&f32, &f32)| (number - rest).abs() <= 1e-6;
    curve.interpolation != Interpolation::Cubic
        && curve.values.iter().zip(rest.iter().cycle()).all(is_same)
}
