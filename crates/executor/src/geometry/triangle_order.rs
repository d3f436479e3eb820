//! A mesh's triangles from far to near, so that a see-through mesh blends rightly with itself.

use std::sync::OnceLock;

use framewright_model::{Mesh, Table, Topology};
use glam::{Mat3, Mat4, Vec3};

use crate::Gpu;

/// Larger meshes would stall the frame that first needs an order.
const MOST_TRIANGLES: usize = 1 << 16;

/// An index buffer for each of the 26 directions around a cube, made when first needed.
#[derive(Default)]
pub struct TriangleOrders {
    middle: OnceLock<Vec3>,
    by_direction: [OnceLock<wgpu::Buffer>; 27],
}

/// Where one element of a view looks from.
pub struct Eye {
    origin: Vec3,
    /// That of all its rays, if it is orthographic.
    heading: Option<Vec3>,
}

impl Eye {
    pub fn of(view: &Table, element: usize) -> Option<Self> {
        let vector = |name| view.get(name, element).map(Vec3::from_slice);
        let is_orthographic = view.get("orthographic", element)? != [0.0];
        Some(Self {
            origin: vector("origin")?,
            heading: vector("forward").filter(|_| is_orthographic),
        })
    }
}

impl TriangleOrders {
    pub fn far_to_near(
        &self,
        gpu: &Gpu,
        mesh: &Mesh,
        place: Mat4,
        eye: &Eye,
    ) -> Option<&wgpu::Buffer> {
        if mesh.topology != Topology::Triangles || mesh.indices.len() > 3 * MOST_TRIANGLES {
            return None;
        }
        let middle = self.middle.get_or_init(|| mesh.middle());
        let heading = eye.heading.unwrap_or_else(|| place.transform_point3(*middle) - eye.origin);
        // Depth grows fastest this way in the mesh's own space, however it is scaled.
        let deeper = (Mat3::from_mat4(place).transpose() * heading).try_normalize()?;
        let deeper = (deeper / deeper.abs().max_element()).round();
        let direction = (deeper + 1.0).dot(Vec3::new(1.0, 3.0, 9.0)) as usize;
        Some(self.by_direction[direction].get_or_init(|| {
            let depth = |triangle: &[u32; 3]| -> f32 {
                triangle.iter().map(|&at| deeper.dot(mesh.positions[at as usize].into())).sum()
            };
            let triangles = mesh.indices.as_chunks::<3>().0.iter();
            let mut sorted: Vec<_> = triangles.map(|it| (depth(it), *it)).collect();
            sorted.sort_by(|one, other| other.0.total_cmp(&one.0));
            let indices: Vec<[u32; 3]> = sorted.into_iter().map(|(_, triangle)| triangle).collect();
            gpu.filled_buffer("sorted indices", wgpu::BufferUsages::INDEX, &indices)
        }))
    }
}
