//! Where one mesh, and all that is made from it, lies in the pools.

use std::{
    ops::Range,
    sync::{Arc, OnceLock},
};

use framewright_model::{Allocator, Bounds, Mesh, Outside, PART_TRIANGLES, Topology};
use glam::Vec3A;

use super::{Needs, index_lists, rays::Bvh, triangle_order::TriangleOrders};

/// A `vec4<u32>`.
pub type Quad = [u32; 4];

pub fn quad(vector: Vec3A, last: u32) -> Quad {
    let [x, y, z] = vector.to_array().map(f32::to_bits);
    [x, y, z, last]
}

/// The ranges of what a plan does not need are empty.
pub struct ResidentMesh {
    pub mesh: Arc<Mesh>,
    pub indices: Range<u32>,
    pub vertices: Range<u32>,
    pub influences: Range<u32>,
    pub deltas: Range<u32>,
    /// Among the indices.
    pub edges: Range<u32>,
    pub points: Range<u32>,
    pub corners: Range<u32>,
    /// Among the extras.
    pub part_bounds: Range<u32>,
    pub bvh: Range<u32>,
    /// It is kept only for a mesh that can be posed.
    pub posable: Option<Bvh>,
    pub orders: OnceLock<Box<TriangleOrders>>,
    outside: OnceLock<Outside>,
}

impl ResidentMesh {
    /// Only blended meshes are asked, so it is worked out on demand.
    pub fn outside(&self) -> Outside {
        *self.outside.get_or_init(|| self.mesh.outside())
    }
}

/// The vertices that one deformation fills.
#[derive(Clone)]
pub struct PosedCopy {
    pub vertices: Range<u32>,
    pub bvh: Range<u32>,
    pub mesh_revision: u64,
    /// The run of the deformer that fills it for the first time.
    pub first_run: u32,
}

/// What is made from a mesh, on its way to the GPU.
#[derive(Default)]
pub struct Derived {
    pub edges: Vec<u32>,
    pub points: Vec<u32>,
    pub part_bounds: Vec<Quad>,
    pub bvh: Vec<Quad>,
    posable: Option<Bvh>,
}

impl Derived {
    pub fn of(mesh: &Mesh, needs: Needs) -> Self {
        let bvh = needs.rays.then(|| Bvh::of(mesh));
        let can_pose = !(mesh.influences.is_empty() && mesh.morphs.is_empty());
        Self {
            edges: if needs.edges { index_lists::edges(mesh) } else { Vec::new() },
            points: if needs.points { index_lists::points(mesh) } else { Vec::new() },
            part_bounds: if needs.one_buffer { part_bounds(mesh) } else { Vec::new() },
            bvh: bvh.as_ref().map(|it| it.quads(mesh)).unwrap_or_default(),
            posable: bvh.filter(|_| can_pose),
        }
    }
}

/// The centre and the half size of each.
fn part_bounds(mesh: &Mesh) -> Vec<Quad> {
    let parts = mesh
        .indices
        .chunks(3 * PART_TRIANGLES as usize)
        .filter(|_| mesh.topology == Topology::Triangles);
    let bounds = parts.filter_map(|part| {
        Bounds::around(part.iter().map(|&at| mesh.positions[at as usize].into()))
    });
    bounds.flat_map(|it| [quad(it.center, 0), quad(it.half_size, 0)]).collect()
}

#[derive(Clone, Default)]
pub struct Allocators {
    pub indices: Allocator,
    pub vertices: Allocator,
    pub influences: Allocator,
    pub deltas: Allocator,
    pub extras: Allocator,
}

impl Allocators {
    pub fn place(&mut self, mesh: &Arc<Mesh>, derived: &mut Derived, needs: Needs) -> ResidentMesh {
        ResidentMesh {
            indices: self.indices.take(mesh.indices.len()),
            vertices: self.vertices.take(mesh.positions.len()),
            influences: self.influences.take(mesh.influences.len()),
            deltas: self.deltas.take(mesh.morphs.len() * mesh.positions.len()),
            edges: self.indices.take(derived.edges.len()),
            points: self.indices.take(derived.points.len()),
            corners: self.indices.take(if needs.corners { mesh.indices.len() } else { 0 }),
            part_bounds: self.extras.take(derived.part_bounds.len()),
            bvh: self.extras.take(derived.bvh.len()),
            posable: derived.posable.take(),
            mesh: mesh.clone(),
            orders: OnceLock::new(),
            outside: OnceLock::new(),
        }
    }

    pub fn release(&mut self, resident: &ResidentMesh) {
        for indices in [&resident.indices, &resident.edges, &resident.points, &resident.corners] {
            self.indices.release(indices);
        }
        self.vertices.release(&resident.vertices);
        self.influences.release(&resident.influences);
        self.deltas.release(&resident.deltas);
        self.extras.release(&resident.part_bounds);
        self.extras.release(&resident.bvh);
    }
}
