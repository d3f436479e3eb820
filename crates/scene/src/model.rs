//! A model: the meshes, materials and lights of a glTF file or a shape.

use std::sync::Arc;

use framewright_model::Mesh;
use framewright_source::Diagnostic;
use glam::{Affine3A, Vec3A};

use crate::{bounds::Bounds, camera::CameraRig, description::Light, material::Material};

#[derive(Debug, Default)]
pub(crate) struct Model {
    pub nodes: Nodes,
    pub parts: Vec<Part>,
    pub materials: Vec<Material>,
    /// In the model's space, as is the camera.
    pub lights: Vec<Light>,
    pub camera: Option<CameraRig>,
    pub warnings: Vec<Diagnostic>,
}

impl Model {
    pub fn of_mesh(mesh: Mesh) -> Self {
        let parts = vec![Part { node: None, geometry: Geometry::new(mesh), material: 0 }];
        Self { parts, materials: vec![Material::default()], ..Self::default() }
    }
}

/// A hierarchy of transforms, numbered as in its file.
#[derive(Debug, Default)]
pub(crate) struct Nodes {
    pub parents: Vec<Option<usize>>,
    pub parents_first: Vec<usize>,
    /// Each node's transform into the model's space.
    pub rest_pose: Vec<Affine3A>,
}

impl Nodes {
    /// From a part's space into the model's.
    pub fn transform(&self, part: &Part) -> Affine3A {
        part.node.map_or(Affine3A::IDENTITY, |node| self.rest_pose[node])
    }

    /// Turns each node's transform within its parent into one within the model.
    pub fn pose(&self, mut transforms: Vec<Affine3A>) -> Vec<Affine3A> {
        for &node in &self.parents_first {
            if let Some(parent) = self.parents[node] {
                transforms[node] = transforms[parent] * transforms[node];
            }
        }
        transforms
    }
}

/// One mesh with one material.
#[derive(Debug)]
pub(crate) struct Part {
    /// `None` if its vertices are in the model's space, as a skinned mesh's are.
    pub node: Option<usize>,
    pub geometry: Geometry,
    pub material: usize,
}

#[derive(Clone, Debug)]
pub(crate) struct Geometry {
    pub mesh: Arc<Mesh>,
    pub bounds: Bounds,
}

impl Geometry {
    pub fn new(mesh: Mesh) -> Self {
        let bounds = Bounds::around(mesh.positions.iter().copied().map(Vec3A::from));
        Self { mesh: Arc::new(mesh), bounds: bounds.unwrap_or_default() }
    }
}
