//! Other ways to draw a mesh than by its own indices.

use framewright_model::{Mesh, Topology};

/// About how many indices back a GPU still has a vertex that it has shaded.
const REUSE_WINDOW: u32 = 96;

/// Each side of its triangles, once.
pub fn edges(mesh: &Mesh) -> Vec<u32> {
    let triangles =
        mesh.indices.as_chunks::<3>().0.iter().filter(|_| mesh.topology == Topology::Triangles);
    let sides = triangles.flat_map(|&[a, b, c]| [[a, b], [b, c], [c, a]]);
    let mut sides: Vec<[u32; 2]> = sides.map(|[from, to]| [from.min(to), from.max(to)]).collect();
    sides.sort_unstable();
    sides.dedup();
    sides.into_flattened()
}

/// Each vertex that it uses, once.
pub fn points(mesh: &Mesh) -> Vec<u32> {
    let mut vertices = mesh.indices.clone();
    vertices.sort_unstable();
    vertices.dedup();
    vertices
}

/// The places of its indices, which start at `first`, for a shader that fetches its own vertices.
/// A primitive's first corner is its own, so that a flat varying tells which primitive it is. The
/// others stand in for earlier corners on the same vertex, which the GPU need not shade again.
pub fn corners(mesh: &Mesh, first: u32) -> Vec<u32> {
    let mut latest = vec![None::<u32>; mesh.positions.len()];
    let stride = mesh.topology.corners();
    let corner = |(corner, &vertex): (u32, &u32)| {
        let latest = &mut latest[vertex as usize];
        latest.take_if(|earlier| corner % stride == 0 || corner - *earlier > REUSE_WINDOW);
        first + *latest.get_or_insert(corner)
    };
    (0..).zip(&mesh.indices).map(corner).collect()
}
