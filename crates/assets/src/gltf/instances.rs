//! `EXT_mesh_gpu_instancing`: many copies of one node's mesh.

use std::collections::HashMap;

use glam::{Affine3A, Quat, Vec4};
use gltf::{Accessor, Node};

use super::{Outcome, fault, file::GltfFile};
use crate::model::{Instance, Part};

const EXTENSION: &str = "EXT_mesh_gpu_instancing";
/// As many as a scene can draw. Each primitive of a mesh counts.
const MOST_INSTANCES: usize = 1 << 20;

/// Each instance's place within its node, by node.
pub(super) type Instances = HashMap<usize, Vec<Affine3A>>;

pub(super) fn load(file: &GltfFile<'_>, shown: &[Node<'_>]) -> Outcome<Instances> {
    let (mut instances, mut total) = (Instances::new(), 0_usize);
    for node in shown {
        let blame =
            |why: String| fault(format!("in the instances of node {}: {why}", node.index()));
        let attributes = attributes(file, node).map_err(|error| blame(error.message))?;
        let Some((mesh, (_, first))) = node.mesh().zip(attributes.first()) else { continue };
        let count = first.count();
        if let Some((name, other)) = attributes.iter().find(|it| it.1.count() != count) {
            return Err(blame(format!("`{name}` has {} values, not {count}", other.count())));
        }
        total = total.saturating_add(count.saturating_mul(mesh.primitives().len().max(1)));
        if total > MOST_INSTANCES {
            return Err(fault(format!("it has more than {MOST_INSTANCES} instances of meshes")));
        }
        let places = places(file, &attributes, count).map_err(|error| blame(error.message))?;
        instances.insert(node.index(), places);
    }
    Ok(instances)
}

fn attributes<'a>(file: &'a GltfFile<'_>, node: &Node<'_>) -> Outcome<Vec<(String, Accessor<'a>)>> {
    let written = node.extension_value(EXTENSION).and_then(|it| it["attributes"].as_object());
    let attributes = written.into_iter().flatten().map(|(name, index)| {
        let found = index.as_u64().and_then(|at| file.document.accessors().nth(at as usize));
        Ok((name.clone(), found.ok_or_else(|| fault(format!("accessor {index} does not exist")))?))
    });
    attributes.collect()
}

fn places(
    file: &GltfFile<'_>,
    attributes: &[(String, Accessor<'_>)],
    count: usize,
) -> Outcome<Vec<Affine3A>> {
    let read = |name: &str, blank: [f32; 4]| match attributes.iter().find(|it| it.0 == name) {
        Some((_, accessor)) => file.floats(accessor, blank),
        None => Ok(vec![blank; count]),
    };
    let (translations, scales) = (read("TRANSLATION", [0.0; 4])?, read("SCALE", [1.0; 4])?);
    let rotations = read("ROTATION", Vec4::W.into())?;
    let place = |at: usize| {
        let [scale, translation] =
            [scales[at], translations[at]].map(|it| Vec4::from(it).truncate());
        let rotation = Quat::from_vec4(Vec4::from(rotations[at]).normalize_or(Vec4::W));
        Affine3A::from_scale_rotation_translation(scale, rotation, translation)
    };
    Ok((0..count).map(place).collect())
}

/// Puts a part for each instance in the place of each part of an instanced node.
pub(super) fn spread(parts: Vec<Part>, instances: &Instances) -> Vec<Part> {
    let mut all = Vec::with_capacity(parts.len());
    for part in parts {
        let Some(places) = instances.get(&part.pieces[0].0) else {
            all.push(part);
            continue;
        };
        all.extend(places.iter().enumerate().map(|(at, &node_from_mesh)| Part {
            instance: Some(Instance { node_from_mesh, is_first: at == 0 }),
            ..part.clone()
        }));
    }
    all
}
