//! Importing glTF files as models.

mod accessor;
mod deform;
mod file;
mod materials;
mod mesh;
mod nodes;

use framewright_source::{Diagnostic, Files, display_path};
use gltf::Node;
use indexmap::IndexMap;
use rayon::prelude::*;

use self::{
    file::GltfFile,
    mesh::{Primitive, Recipe},
};
use crate::{
    assets::ModelRequest,
    images::Images,
    material::Material,
    model::{Model, Nodes, Part},
};

type Outcome<T> = Result<T, Diagnostic>;

fn fault(message: impl Into<String>) -> Diagnostic {
    Diagnostic::error(message)
}

pub(crate) fn load(files: &Files, images: &Images, request: &ModelRequest) -> Outcome<Model> {
    let name = display_path(&request.path);
    let mut model = import(files, images, request).map_err(|error| Diagnostic {
        message: format!("cannot load `{name}`: {}", error.message),
        ..error
    })?;
    for warning in &mut model.warnings {
        warning.message = format!("in `{name}`: {}", warning.message);
    }
    Ok(model)
}

fn import(files: &Files, images: &Images, request: &ModelRequest) -> Outcome<Model> {
    let file = GltfFile::open(files, &request.path)?;
    let nodes = nodes::hierarchy(&file.document)?;
    let shown = nodes::shown(&file.document, &nodes);
    let (materials, primitives) = rayon::join(
        || materials::load(&file, images),
        || primitives(&file, &nodes, &shown, request.all_tangents),
    );
    let ((mut materials, warnings), primitives) = (materials?, primitives?);
    let mut parts = Vec::new();
    for node in &shown {
        for primitive in mesh_key(node).iter().flat_map(|key| &primitives[key]) {
            let node = node.skin().is_none().then(|| node.index());
            let material = material_of(primitive, &file, &mut materials);
            parts.push(Part {
                node,
                geometry: primitive.geometry.clone(),
                material,
                skin: None,
                weights: 0..0,
            });
        }
    }
    let lights = shown.iter().filter_map(|node| nodes::light(&file.document, node));
    let cameras = nodes::cameras(&file.document, &shown, &nodes, &parts);
    Ok(Model {
        lights: lights.collect(),
        nodes,
        parts,
        materials,
        cameras,
        warnings,
        ..Model::default()
    })
}

/// A mesh's index, and that of its node if the node deforms it in its own way.
type MeshKey = (usize, Option<usize>);

fn mesh_key(node: &Node<'_>) -> Option<MeshKey> {
    let deforms = node.skin().is_some() || node.weights().is_some();
    Some((node.mesh()?.index(), deforms.then(|| node.index())))
}

/// Reads each distinct mesh once.
fn primitives(
    file: &GltfFile<'_>,
    nodes: &Nodes,
    shown: &[Node<'_>],
    all_tangents: bool,
) -> Outcome<IndexMap<MeshKey, Vec<Primitive>>> {
    let users: IndexMap<MeshKey, &Node<'_>> =
        shown.iter().filter_map(|node| Some((mesh_key(node)?, node))).collect();
    let read = |(key, node): (MeshKey, &Node<'_>)| {
        let primitives = Recipe::new(file, nodes, node, all_tangents).and_then(|it| it.read_all());
        let blame = |error: Diagnostic| fault(format!("in mesh {}: {}", key.0, error.message));
        Ok((key, primitives.map_err(blame)?))
    };
    // Collected in order first, so that the same error is reported on every run.
    let meshes: Vec<_> = Vec::from_iter(users).into_par_iter().map(read).collect();
    meshes.into_iter().collect()
}

fn material_of(primitive: &Primitive, file: &GltfFile<'_>, materials: &mut Vec<Material>) -> usize {
    let index = primitive.material.unwrap_or(file.document.materials().len());
    if !primitive.unlit {
        return index;
    }
    materials.push(Material { unlit: true, ..materials[index].clone() });
    materials.len() - 1
}
