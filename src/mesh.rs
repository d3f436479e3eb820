//! Your own meshes.

use framewright_engine::world::MeshData;

use crate::{MeshId, Renderer, Result};

/// Triangles to [add](Renderer::add_mesh), anticlockwise from the front.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Mesh {
    /// One for each vertex.
    pub positions: Vec<[f32; 3]>,
    /// Three for each triangle. With none, each three vertices are one.
    pub indices: Vec<u32>,
    /// With none, it is shaded flat.
    pub normals: Vec<[f32; 3]>,
    /// May be empty.
    pub uvs: Vec<[f32; 2]>,
    /// Linear RGBA; may be empty.
    pub colors: Vec<[f32; 4]>,
}

impl Mesh {
    /// A mesh with no other attributes yet.
    pub fn new(positions: Vec<[f32; 3]>, indices: Vec<u32>) -> Self {
        Self { positions, indices, normals: Vec::new(), uvs: Vec::new(), colors: Vec::new() }
    }
}

/// Meshes.
impl Renderer {
    /// Copies a mesh in, for any number of objects to use.
    pub fn add_mesh(&mut self, mesh: Mesh) -> Result<MeshId> {
        let Mesh { positions, indices, normals, uvs, colors } = mesh;
        let mesh = MeshData { positions, indices, normals, uvs, colors };
        self.in_world(|world| world.meshes.add(mesh)).map(MeshId)
    }

    /// Frees a mesh, as soon as the objects that have it are gone.
    pub fn remove_mesh(&mut self, mesh: MeshId) -> Result<()> {
        self.in_world(|world| world.meshes.remove(mesh.0))
    }
}
