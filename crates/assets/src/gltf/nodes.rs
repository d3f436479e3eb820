//! A glTF file's nodes, and the lights and cameras on them.

use framewright_model::{Bounds, LightKind};
use glam::{Affine3A, Mat4, Quat};
use gltf::{
    Document, Node,
    json::{extensions::scene::khr_lights_punctual::Type, validation::Checked},
};

use super::{
    Outcome, fault,
    pointers::{Run, Runs},
    visibility::Visibility,
};
use crate::model::{ModelCamera, ModelLight, NodePose, Nodes, Part, parents_first};

pub(super) fn hierarchy(document: &Document) -> Outcome<Nodes> {
    let mut parents = vec![None; document.nodes().len()];
    for node in document.nodes() {
        for child in node.children() {
            if parents[child.index()].replace(node.index()).is_some() {
                return Err(fault(format!("node {} has two parents", child.index())));
            }
        }
    }
    let parents_first = parents_first(&parents)
        .map_err(|node| fault(format!("node {node} is its own ancestor")))?;
    let local =
        |node: Node<'_>| Affine3A::from_mat4(Mat4::from_cols_array_2d(&node.transform().matrix()));
    let mut rest_pose: Vec<Affine3A> = document.nodes().map(local).collect();
    let locals = document.nodes().zip(&rest_pose).map(|(node, at)| local_pose(&node, at)).collect();
    let names = document.nodes().map(|node| node.name().map(str::to_owned)).collect();
    let nodes = Nodes { names, parents, parents_first, locals, rest_pose: Vec::new() };
    nodes.chain(&mut rest_pose);
    match rest_pose.iter().position(|transform| !transform.is_finite()) {
        Some(node) => Err(fault(format!("node {node} has a transform that is not finite"))),
        None => Ok(Nodes { rest_pose, ..nodes }),
    }
}

fn local_pose(node: &Node<'_>, matrix: &Affine3A) -> NodePose {
    let (scale, rotation, translation) = match node.transform() {
        gltf::scene::Transform::Matrix { .. } => matrix.to_scale_rotation_translation(),
        gltf::scene::Transform::Decomposed { translation, rotation, scale } => {
            (scale.into(), Quat::from_array(rotation), translation.into())
        }
    };
    // A matrix that flattens an axis has no rotation to find.
    let rotation = if rotation.is_finite() { rotation } else { Quat::IDENTITY };
    NodePose { translation, rotation, scale }
}

/// The nodes of the default scene, or of the first; all of them in a file without scenes.
pub(super) fn shown<'a>(document: &'a Document, nodes: &Nodes) -> Vec<Node<'a>> {
    let Some(scene) = document.default_scene().or_else(|| document.scenes().next()) else {
        return document.nodes().collect();
    };
    let mut is_shown = vec![false; nodes.parents.len()];
    scene.nodes().for_each(|root| is_shown[root.index()] = true);
    for &node in &nodes.parents_first {
        is_shown[node] |= nodes.parents[node].is_some_and(|parent| is_shown[parent]);
    }
    document.nodes().filter(|node| is_shown[node.index()]).collect()
}

// Lights and cameras are read from the JSON, since the gltf crate's wrappers panic on one that
// lacks the table for its type.
pub(super) fn light(
    document: &Document,
    node: usize,
    runs: &Runs,
    visibility: &Visibility,
) -> Option<ModelLight> {
    let extensions = document.as_json().nodes[node].extensions.as_ref()?;
    let index = extensions.khr_lights_punctual.as_ref()?.light.value();
    let (switch, first_weight) =
        (visibility.switch_of[node], runs.get(&Run::Light(index)).copied());
    Some(ModelLight { node, switch, first_weight, ..punctual_light(document, index)? })
}

/// One of the file's lights, before a node has it.
pub(super) fn punctual_light(document: &Document, index: usize) -> Option<ModelLight> {
    let lights = &document.as_json().extensions.as_ref()?.khr_lights_punctual.as_ref()?.lights;
    let light = lights.get(index)?;
    Some(ModelLight {
        node: 0,
        switch: None,
        first_weight: None,
        kind: match light.type_ {
            Checked::Valid(Type::Directional) => LightKind::Sun,
            Checked::Valid(Type::Point) => LightKind::Point,
            Checked::Valid(Type::Spot) => LightKind::Spot,
            Checked::Invalid => return None,
        },
        color: light.color,
        intensity: light.intensity.max(0.0),
        range: light.range.filter(|&range| range > 0.0),
        cone: light.spot.as_ref().map(|spot| [spot.inner_cone_angle, spot.outer_cone_angle]),
    })
}

pub(super) fn cameras(
    document: &Document,
    shown: &[Node<'_>],
    nodes: &Nodes,
    parts: &[Part],
    runs: &Runs,
) -> Vec<ModelCamera> {
    let bounds = parts.iter().map(|part| part.geometry.bounds.transformed(&nodes.transform(part)));
    let center = Bounds::union(bounds).unwrap_or_default().center;
    let holders = shown.iter().filter_map(|node| Some((node, node.camera()?)));
    let cameras = holders.enumerate().map(|(place, (node, camera))| {
        let Affine3A { matrix3, translation } = nodes.rest_pose[node.index()];
        let (backwards, unit) = matrix3.z_axis.normalize_and_length();
        let focus = (translation - center).dot(backwards).max(1.0) / unit.max(f32::EPSILON);
        let name = node.name().or(camera.name()).map_or_else(|| place.to_string(), str::to_owned);
        let placed = ModelCamera { node: node.index(), name, focus, ..ModelCamera::default() };
        let Some((orthographic, lens)) = lens(&document.as_json().cameras[camera.index()]) else {
            return placed;
        };
        let first_weight = runs.get(&Run::Camera(camera.index())).copied();
        ModelCamera { orthographic, first_weight, ..placed }.with_lens(lens)
    });
    cameras.collect()
}

/// Whether it is orthographic, and its numbers for [`ModelCamera::with_lens`].
pub(super) fn lens(camera: &gltf::json::Camera) -> Option<(bool, [f32; 3])> {
    match (&camera.perspective, &camera.orthographic) {
        (Some(lens), _) => Some((false, [lens.yfov, lens.znear, lens.zfar.unwrap_or(0.0)])),
        (None, lens) => lens.as_ref().map(|lens| (true, [lens.ymag, lens.znear, lens.zfar])),
    }
}
