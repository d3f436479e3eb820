//! Turning the meshes on a glTF file's nodes into a model's parts.

use framewright_model::{Mesh, fresh_revision};
use framewright_source::Diagnostic;
use framewright_threads::prelude::*;
use gltf::Node;
use indexmap::IndexMap;

use super::{
    Outcome, fault,
    instances::{self, Instances},
    materials::Untextured,
    mesh::{Primitive, Recipe, Source},
    visibility::Visibility,
};
use crate::model::{BoundedMesh, Part, Pbr};

/// A mesh's index, and that of its node if the node deforms it in its own way.
type MeshKey = (usize, Option<usize>);

pub(super) type Primitives = IndexMap<MeshKey, Vec<Primitive>>;

impl Source<'_> {
    fn mesh_key(&self, node: &Node<'_>) -> Option<MeshKey> {
        let morphs =
            node.weights().is_some() || self.animations.morphing.contains_key(&node.index());
        Some((node.mesh()?.index(), (morphs || node.skin().is_some()).then(|| node.index())))
    }

    /// Reads each distinct mesh once.
    pub fn primitives(&self, shown: &[Node<'_>]) -> Outcome<Primitives> {
        let users: IndexMap<MeshKey, &Node<'_>> =
            shown.iter().filter_map(|node| Some((self.mesh_key(node)?, node))).collect();
        let read = |(key, node): (MeshKey, &Node<'_>)| {
            let blame = |error: Diagnostic| fault(format!("in mesh {}: {}", key.0, error.message));
            Ok((key, Recipe::new(self, node).read_all().map_err(blame)?))
        };
        // Collected in order first, so that the same error is reported on every run.
        let meshes: Vec<_> = Vec::from_iter(users).into_par_iter().map(read).collect();
        meshes.into_iter().collect()
    }

    pub fn parts(
        &self,
        shown: &[Node<'_>],
        primitives: &Primitives,
        instances: &Instances,
        visibility: &Visibility,
        materials: &mut Vec<Untextured>,
    ) -> Vec<Part> {
        let mut parts = Vec::new();
        for node in shown {
            let skin = node.skin().map(|skin| skin.index());
            let first_weight = self.animations.morphing.get(&node.index()).map_or(0, |it| it.start);
            for primitive in self.mesh_key(node).iter().flat_map(|key| &primitives[key]) {
                let mesh = &primitive.geometry.mesh;
                let mut material_of = |own| self.material_of(own, primitive.unlit, materials);
                parts.push(Part {
                    node: (!primitive.is_skinned).then(|| node.index()),
                    pieces: [(node.index(), mesh.indices.len())].into(),
                    geometry: primitive.geometry.clone(),
                    material: material_of(primitive.material),
                    variants: primitive
                        .variants
                        .iter()
                        .map(|it| (it.0, material_of(it.1)))
                        .collect(),
                    instance: None,
                    switch: visibility.switch_of[node.index()],
                    skin: skin.filter(|_| !mesh.influences.is_empty()),
                    weights: first_weight..first_weight + mesh.morphs.len(),
                });
            }
        }
        instances::spread(merge_skinned(parts, instances), instances)
    }

    fn material_of(
        &self,
        own: Option<usize>,
        unlit: bool,
        materials: &mut Vec<Untextured>,
    ) -> usize {
        let index = own.unwrap_or(self.file.document.materials().len());
        if !unlit {
            return index;
        }
        materials.push(Untextured {
            pbr: Pbr { unlit: true, ..materials[index].pbr.clone() },
            ..materials[index].clone()
        });
        materials.len() - 1
    }
}

/// A posed mesh cannot be instanced, so each costs a draw for every character that has it.
fn merge_skinned(parts: Vec<Part>, instances: &Instances) -> Vec<Part> {
    let mut alike = IndexMap::<_, Vec<Part>>::new();
    for (index, part) in parts.into_iter().enumerate() {
        let mesh = &part.geometry.mesh;
        let is_instanced = instances.contains_key(&part.pieces[0].0);
        let alone =
            (part.skin.is_none() || is_instanced || !mesh.morphs.is_empty()).then_some(index);
        let attributes: Vec<String> = mesh.custom.keys().cloned().collect();
        let layout = (mesh.topology, attributes, mesh.influences_a_vertex());
        let key = (alone, part.skin, part.material, part.variants.clone(), part.switch, layout);
        alike.entry(key).or_default().push(part);
    }
    let merge = |mut parts: Vec<Part>| {
        if parts.len() > 1 {
            parts[0].geometry = BoundedMesh::new(joined(&parts));
            parts[0].pieces = parts.iter().flat_map(|part| part.pieces.iter().copied()).collect();
        }
        parts.swap_remove(0)
    };
    alike.into_values().map(merge).collect()
}

fn joined(parts: &[Part]) -> Mesh {
    let topology = parts[0].geometry.mesh.topology;
    let mut all = Mesh { revision: fresh_revision(), topology, ..Mesh::default() };
    for mesh in parts.iter().map(|part| &part.geometry.mesh) {
        let first = all.positions.len() as u32;
        all.indices.extend(mesh.indices.iter().map(|index| first + index));
        all.positions.extend(&mesh.positions);
        all.attributes.extend(&mesh.attributes);
        all.influences.extend(&mesh.influences);
        for (name, values) in &mesh.custom {
            all.custom.entry(name.clone()).or_default().extend(values);
        }
    }
    all
}
