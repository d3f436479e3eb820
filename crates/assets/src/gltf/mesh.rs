//! Reading a glTF mesh's primitives.

use framewright_model::{Attributes, Mesh, Topology, fresh_revision};
use framewright_threads::prelude::*;
use gltf::{Accessor, Node, Semantic, mesh::Mode};

use super::{
    Outcome,
    clips::{Animations, rest_weights},
    fault,
    file::GltfFile,
    materials::tangent_uv_set,
    variants,
};
use crate::{
    model::{BoundedMesh, Nodes, Skin},
    surface::{self, BLANK_VERTEX},
};

pub(super) struct Primitive {
    pub geometry: BoundedMesh,
    pub material: Option<usize>,
    /// Each variant that gives it another material, and that material.
    pub variants: Vec<(usize, Option<usize>)>,
    /// glTF draws points and lines that have no normals without lighting.
    pub unlit: bool,
    /// Joints place it, and not its node.
    pub is_skinned: bool,
}

/// All of a file that reading its meshes depends on.
pub(super) struct Source<'a> {
    pub file: &'a GltfFile<'a>,
    pub nodes: Nodes,
    pub skins: Vec<Skin>,
    pub animations: Animations,
    pub all_tangents: bool,
}

/// How one node wants its mesh read.
pub(super) struct Recipe<'a> {
    pub source: &'a Source<'a>,
    primitives: Vec<gltf::Primitive<'a>>,
    pub morph_weights: &'a [f32],
    /// A clip moves its weights, so its morph targets cannot be baked.
    pub keeps_morphs: bool,
    pub skin: Option<&'a Skin>,
    /// A skinned mesh leaves its node's transform behind, but keeps the winding that it implies.
    is_mirrored: bool,
}

impl<'a> Recipe<'a> {
    pub fn new(source: &'a Source<'a>, node: &Node<'a>) -> Self {
        let skin = node.skin().map(|skin| &source.skins[skin.index()]);
        let is_mirrored = source.nodes.rest_pose[node.index()].matrix3.determinant() < 0.0;
        Self {
            source,
            primitives: node.mesh().iter().flat_map(gltf::Mesh::primitives).collect(),
            morph_weights: rest_weights(node),
            keeps_morphs: source.animations.morphing.contains_key(&node.index()),
            skin,
            is_mirrored,
        }
    }

    /// Leaves out primitives that draw nothing.
    pub fn read_all(&self) -> Outcome<Vec<Primitive>> {
        let all: Vec<_> = self.primitives.par_iter().map(|source| self.read(source)).collect();
        let mut all: Vec<Primitive> = all.into_iter().collect::<Outcome<_>>()?;
        all.retain(|primitive| !primitive.geometry.mesh.indices.is_empty());
        Ok(all)
    }

    fn read(&self, source: &gltf::Primitive<'_>) -> Outcome<Primitive> {
        let mut mesh = self.vertices(source)?;
        (mesh.topology, mesh.indices) = assemble(source.mode(), self.indices(source, &mesh)?);
        self.morph(source, &mut mesh)?;
        let is_skinned = self.skin(source, &mut mesh)?;
        let has_normals = source.get(&Semantic::Normals).is_some();
        let has_tangents = has_normals && source.get(&Semantic::Tangents).is_some();
        let is_surface = mesh.topology == Topology::Triangles;
        if is_surface && is_skinned && self.is_mirrored {
            mesh.indices.reverse();
        }
        if is_surface && !has_normals {
            surface::add_flat_normals(&mut mesh);
        }
        surface::make_unit(&mut mesh);
        let document = &self.source.file.document;
        let variants = variants::mappings(document, source)?;
        let own_map = || {
            let mut others = variants.iter().map(|(_, material)| material);
            tangent_uv_set(document, &source.material())
                .or_else(|| others.find_map(|material| tangent_uv_set(document, material)))
        };
        let uv_set = self.source.all_tangents.then_some(0).or_else(own_map);
        if let Some(uv_set) = uv_set.filter(|_| is_surface && !has_tangents) {
            surface::add_tangents(&mut mesh, uv_set == 1);
        }
        let (material, unlit) = (source.material().index(), !is_surface && !has_normals);
        let variants = variants.iter().map(|(variant, it)| (*variant, it.index())).collect();
        Ok(Primitive { geometry: BoundedMesh::new(mesh), material, variants, unlit, is_skinned })
    }

    /// An attribute, which must have a value for each of the mesh's vertices.
    pub fn attribute<const N: usize>(
        &self,
        accessor: &Accessor<'_>,
        vertices: usize,
        blank: [f32; N],
    ) -> Outcome<Vec<[f32; N]>> {
        if accessor.count() != vertices {
            let (index, count) = (accessor.index(), accessor.count());
            return Err(fault(format!(
                "accessor {index} has {count} values for {vertices} vertices"
            )));
        }
        self.source.file.floats(accessor, blank)
    }

    fn vertices(&self, source: &gltf::Primitive<'_>) -> Outcome<Mesh> {
        let positions = source.get(&Semantic::Positions);
        let positions = positions.ok_or_else(|| fault("a primitive has no positions"))?;
        let positions = self.source.file.floats(&positions, [0.0; 3])?;
        let attributes = vec![BLANK_VERTEX; positions.len()];
        let mut mesh =
            Mesh { revision: fresh_revision(), positions, attributes, ..Mesh::default() };
        for (semantic, accessor) in source.attributes() {
            let vertices = &mut mesh.attributes;
            match semantic {
                Semantic::Positions | Semantic::Joints(_) | Semantic::Weights(_) => {}
                Semantic::Normals => self.fill(&accessor, vertices, |it| &mut it.normal)?,
                Semantic::Tangents => self.fill(&accessor, vertices, |it| &mut it.tangent)?,
                Semantic::TexCoords(0) => self.fill(&accessor, vertices, |it| &mut it.uv)?,
                Semantic::TexCoords(1) => self.fill(&accessor, vertices, |it| &mut it.second_uv)?,
                Semantic::Colors(0) => self.fill(&accessor, vertices, |it| &mut it.color)?,
                other => {
                    let name = other.to_string().trim_start_matches('_').to_lowercase();
                    let values = self.attribute(&accessor, vertices.len(), [0.0, 0.0, 0.0, 1.0])?;
                    mesh.custom.insert(name, values);
                }
            }
        }
        Ok(mesh)
    }

    fn fill<const N: usize>(
        &self,
        accessor: &Accessor<'_>,
        vertices: &mut [Attributes],
        field: impl Fn(&mut Attributes) -> &mut [f32; N],
    ) -> Outcome<()> {
        let blank = *field(&mut { BLANK_VERTEX });
        let values = self.attribute(accessor, vertices.len(), blank)?;
        vertices.iter_mut().zip(values).for_each(|(vertex, value)| *field(vertex) = value);
        Ok(())
    }

    fn indices(&self, source: &gltf::Primitive<'_>, mesh: &Mesh) -> Outcome<Vec<u32>> {
        let count = mesh.positions.len() as u32;
        let Some(accessor) = source.indices() else { return Ok((0..count).collect()) };
        let indices = self.source.file.indices(&accessor)?;
        match indices.iter().find(|&&index| index >= count) {
            Some(index) => Err(fault(format!("index {index} is beyond its {count} vertices"))),
            None => Ok(indices),
        }
    }
}

/// Turns strips, loops and fans into plain lists, and drops a last primitive that is cut short.
fn assemble(mode: Mode, mut indices: Vec<u32>) -> (Topology, Vec<u32>) {
    match mode {
        Mode::Points => (Topology::Points, indices),
        Mode::Lines => {
            indices.truncate(indices.len() / 2 * 2);
            (Topology::Lines, indices)
        }
        Mode::LineLoop => {
            indices.extend(indices.first().copied());
            assemble(Mode::LineStrip, indices)
        }
        Mode::LineStrip => (Topology::Lines, indices.windows(2).flatten().copied().collect()),
        Mode::Triangles => {
            indices.truncate(indices.len() / 3 * 3);
            (Topology::Triangles, indices)
        }
        Mode::TriangleStrip => {
            let triangles = indices.windows(3).enumerate();
            let wound = triangles.flat_map(|(at, it)| [it[0], it[1 + at % 2], it[2 - at % 2]]);
            (Topology::Triangles, wound.collect())
        }
        Mode::TriangleFan => {
            let triangles = indices.windows(2).skip(1).flat_map(|it| [it[0], it[1], indices[0]]);
            (Topology::Triangles, triangles.collect())
        }
    }
}
