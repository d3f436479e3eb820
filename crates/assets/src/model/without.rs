//! Leaving some nodes of a model out.

use framewright_model::{Mesh, fresh_revision};

use super::{BoundedMesh, Model, Part};

impl Model {
    /// Without the meshes and lights of the nodes that have these names, and of their descendants.
    /// The nodes themselves stay, so that what is attached to them still moves.
    pub fn without_nodes(&self, names: &[String]) -> Self {
        let mut hidden = vec![false; self.nodes.names.len()];
        for &node in &self.nodes.parents_first {
            hidden[node] = self.nodes.names[node].as_ref().is_some_and(|own| names.contains(own))
                || self.nodes.parents[node].is_some_and(|parent| hidden[parent]);
        }
        let mut model = self.clone();
        model.parts = self.parts.iter().filter_map(|part| part.without(&hidden)).collect();
        model.lights.retain(|light| !hidden[light.node]);
        model
    }
}

impl Part {
    fn without(&self, hidden: &[bool]) -> Option<Self> {
        let pieces: Vec<_> = self.pieces.iter().copied().filter(|it| !hidden[it.0]).collect();
        if pieces.len() == self.pieces.len() {
            return Some(self.clone());
        }
        let (whole, mut indices) = (&*self.geometry.mesh, Vec::new());
        let mut rest = &whole.indices[..];
        for &(node, count) in self.pieces.iter() {
            let own = rest.split_off(..count)?;
            indices.extend(own.iter().filter(|_| !hidden[node]));
        }
        (!pieces.is_empty()).then(|| {
            let mesh = Mesh { revision: fresh_revision(), indices, ..whole.clone() };
            Self { pieces: pieces.into(), geometry: BoundedMesh::new(mesh), ..self.clone() }
        })
    }
}
