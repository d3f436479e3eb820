//! Making the normals and tangents that a mesh lacks.

use std::collections::HashMap;

use bevy_mikktspace::{Geometry, TangentSpace, generate_tangents};
use framewright_model::{Attributes, Mesh};
use glam::Vec3;

pub const BLANK_VERTEX: Attributes = Attributes {
    normal: [0.0; 3],
    tangent: [0.0, 0.0, 0.0, 1.0],
    uv: [0.0; 2],
    second_uv: [0.0; 2],
    color: [1.0; 4],
};

/// Gives each corner a vertex of its own, with its triangle's normal.
pub fn add_flat_normals(mesh: &mut Mesh) {
    let corners = std::mem::take(&mut mesh.indices);
    pick_vertices(mesh, &corners);
    mesh.indices = (0..corners.len() as u32).collect();
    for (index, triangle) in mesh.positions.as_chunks::<3>().0.iter().enumerate() {
        let (corners, triangle) = (index * 3..index * 3 + 3, triangle.map(Vec3::from));
        let normal = face_normal(triangle);
        mesh.attributes[corners.clone()].iter_mut().for_each(|it| it.normal = normal.into());
        for target in &mut mesh.morphs {
            let deltas = &mut target[corners.clone()];
            let moved = [0, 1, 2].map(|at| triangle[at] + Vec3::from(deltas[at].position));
            let turn = face_normal(moved) - normal;
            deltas.iter_mut().for_each(|delta| delta.normal = turn.into());
        }
    }
}

fn face_normal(triangle: [Vec3; 3]) -> Vec3 {
    let [a, b, c] = triangle.map(|corner| corner.as_dvec3());
    (b - a).cross(c - a).normalize_or_zero().as_vec3()
}

/// Gives every normal and tangent unit length, inventing those that have none.
pub fn make_unit(mesh: &mut Mesh) {
    for vertex in &mut mesh.attributes {
        let normal = Vec3::from(vertex.normal).normalize_or(Vec3::Y);
        let tangent = Vec3::from_slice(&vertex.tangent).try_normalize();
        let tangent = tangent.unwrap_or_else(|| normal.any_orthonormal_vector());
        vertex.normal = normal.into();
        vertex.tangent = tangent.extend(1.0_f32.copysign(vertex.tangent[3])).into();
    }
}

/// MikkTSpace tangents. A vertex is split where its triangles disagree, as along a mirrored seam.
pub fn add_tangents(mesh: &mut Mesh, second_uv: bool) {
    let tangents = mesh.indices.iter().map(|&at| mesh.attributes[at as usize].tangent).collect();
    let mut corners = Corners { mesh, second_uv, tangents };
    if generate_tangents(&mut corners).is_err() {
        return;
    }
    let tangents = corners.tangents;
    let (mut known, mut sources, mut kept) = (HashMap::new(), Vec::new(), Vec::new());
    for (index, tangent) in mesh.indices.iter_mut().zip(tangents) {
        *index = *known.entry((*index, tangent.map(f32::to_bits))).or_insert_with(|| {
            sources.push(*index);
            kept.push(tangent);
            kept.len() as u32 - 1
        });
    }
    pick_vertices(mesh, &sources);
    mesh.attributes.iter_mut().zip(kept).for_each(|(vertex, tangent)| vertex.tangent = tangent);
    make_unit(mesh);
}

/// Replaces the vertices with those at `picks`.
fn pick_vertices(mesh: &mut Mesh, picks: &[u32]) {
    fn pick<T: Copy>(values: &mut Vec<T>, picks: &[u32]) {
        *values = picks.iter().map(|&index| values[index as usize]).collect();
    }
    let count = mesh.influences_a_vertex();
    let influences = picks.iter().flat_map(|&at| &mesh.influences[at as usize * count..][..count]);
    mesh.influences = influences.copied().collect();
    pick(&mut mesh.positions, picks);
    pick(&mut mesh.attributes, picks);
    mesh.morphs.iter_mut().for_each(|deltas| pick(deltas, picks));
    mesh.custom.values_mut().for_each(|values| pick(values, picks));
}

struct Corners<'a> {
    mesh: &'a Mesh,
    second_uv: bool,
    tangents: Vec<[f32; 4]>,
}

impl Corners<'_> {
    fn vertex(&self, face: usize, corner: usize) -> usize {
        self.mesh.indices[face * 3 + corner] as usize
    }
}

impl Geometry for Corners<'_> {
    fn num_faces(&self) -> usize {
        self.mesh.indices.len() / 3
    }

    fn num_vertices_of_face(&self, _: usize) -> usize {
        3
    }

    fn position(&self, face: usize, corner: usize) -> [f32; 3] {
        self.mesh.positions[self.vertex(face, corner)]
    }

    fn normal(&self, face: usize, corner: usize) -> [f32; 3] {
        self.mesh.attributes[self.vertex(face, corner)].normal
    }

    fn tex_coord(&self, face: usize, corner: usize) -> [f32; 2] {
        let vertex = &self.mesh.attributes[self.vertex(face, corner)];
        let [u, v] = if self.second_uv { vertex.second_uv } else { vertex.uv };
        // MikkTSpace's v runs up the image, and glTF's runs down.
        [u, 1.0 - v]
    }

    fn set_tangent(&mut self, space: Option<TangentSpace>, face: usize, corner: usize) {
        if let Some(space) = space {
            self.tangents[face * 3 + corner] = space.tangent_encoded();
        }
    }
}
