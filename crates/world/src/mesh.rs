//! A host's meshes.

use std::sync::Arc;

use framewright_assets::{
    Model,
    surface::{self, BLANK_VERTEX},
};
use framewright_model::{Attributes, Mesh, fresh_revision};
use framewright_source::Diagnostic;

use crate::{
    handle::{Arena, Handle, MeshId},
    values::{finite, require},
};

#[derive(Clone, Default)]
pub struct Meshes(Arena<MeshId, Arc<Model>>);

impl Meshes {
    pub fn add(&mut self, mesh: MeshData) -> Result<MeshId, Diagnostic> {
        Ok(self.0.insert(Arc::new(Model::of_mesh(mesh.into_mesh()?))))
    }

    /// It lasts as long as the objects that have it.
    pub fn remove(&mut self, id: MeshId) -> Result<(), Diagnostic> {
        self.0.remove(id).map(drop).ok_or_else(MeshId::stale)
    }

    pub fn get(&self, id: MeshId) -> Result<Arc<Model>, Diagnostic> {
        self.0.get(id).cloned().ok_or_else(MeshId::stale)
    }

    pub fn added_since(&self, revision: u64) -> impl Iterator<Item = &Arc<Model>> {
        self.0.log.since(revision).filter_map(|slot| Some(self.0.at(slot)?.1))
    }
}

/// Triangles, anticlockwise from the front. All but `positions` may be empty.
#[derive(Clone, Debug, Default)]
pub struct MeshData {
    pub positions: Vec<[f32; 3]>,
    /// Three a triangle. Without any, each three vertices are one.
    pub indices: Vec<u32>,
    /// Without any, it is shaded flat.
    pub normals: Vec<[f32; 3]>,
    pub uvs: Vec<[f32; 2]>,
    /// Linear.
    pub colors: Vec<[f32; 4]>,
}

impl MeshData {
    fn into_mesh(self) -> Result<Mesh, Diagnostic> {
        let Self { positions, indices, normals, uvs, colors } = self;
        require(!positions.is_empty(), "a mesh needs `positions`")?;
        finite("positions", positions.as_flattened())?;
        let indices = triangles(indices, positions.len())?;
        let mut attributes = vec![BLANK_VERTEX; positions.len()];
        fill("normals", &normals, &mut attributes, |vertex| &mut vertex.normal)?;
        fill("uvs", &uvs, &mut attributes, |vertex| &mut vertex.uv)?;
        fill("colors", &colors, &mut attributes, |vertex| &mut vertex.color)?;
        let revision = fresh_revision();
        let mut mesh = Mesh { revision, indices, positions, attributes, ..Mesh::default() };
        if normals.is_empty() {
            surface::add_flat_normals(&mut mesh);
        }
        surface::make_unit(&mut mesh);
        if !uvs.is_empty() {
            surface::add_tangents(&mut mesh, false);
        }
        Ok(mesh)
    }
}

fn triangles(indices: Vec<u32>, vertices: usize) -> Result<Vec<u32>, Diagnostic> {
    let indices = if indices.is_empty() { (0..vertices as u32).collect() } else { indices };
    if !indices.len().is_multiple_of(3) {
        let count = indices.len();
        return Err(Diagnostic::error(format!("{count} corners do not make whole triangles")));
    }
    match indices.iter().find(|&&index| index as usize >= vertices) {
        Some(index) => {
            Err(Diagnostic::error(format!("index {index} is beyond the {vertices} vertices")))
        }
        None => Ok(indices),
    }
}

fn fill<const N: usize>(
    name: &str,
    values: &[[f32; N]],
    vertices: &mut [Attributes],
    field: impl Fn(&mut Attributes) -> &mut [f32; N],
) -> Result<(), Diagnostic> {
    let (count, wanted) = (values.len(), vertices.len());
    if count != 0 && count != wanted {
        return Err(Diagnostic::error(format!("there are {count} `{name}` for {wanted} vertices")));
    }
    finite(name, values.as_flattened())?;
    vertices.iter_mut().zip(values).for_each(|(vertex, value)| *field(vertex) = *value);
    Ok(())
}
