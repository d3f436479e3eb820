//! A mesh with the boxes that bound it in any pose.

use std::{collections::BTreeMap, sync::Arc};

use framewright_model::{Bounds, Mesh};
use glam::{Affine3A, Vec3A};

#[derive(Clone, Debug)]
pub struct BoundedMesh {
    pub mesh: Arc<Mesh>,
    pub bounds: Bounds,
    /// Around the vertices that each joint moves, for the joints that move any.
    joint_bounds: Arc<[(usize, Bounds)]>,
    /// Around each morph target's offsets.
    morph_bounds: Arc<[Bounds]>,
}

impl BoundedMesh {
    pub fn new(mesh: Mesh) -> Self {
        let bounds = Bounds::around(mesh.positions.iter().copied().map(Vec3A::from));
        let morph_bounds = mesh.morphs.iter().map(|deltas| {
            Bounds::around(deltas.iter().map(|delta| delta.position.into())).unwrap_or_default()
        });
        Self {
            bounds: bounds.unwrap_or_default(),
            joint_bounds: joint_bounds(&mesh),
            morph_bounds: morph_bounds.collect(),
            mesh: Arc::new(mesh),
        }
    }

    /// A skinned vertex is a weighted mean of points in its joints' boxes, so it stays among them.
    pub fn posed_bounds(&self, joints: &[Affine3A], weights: &[f32]) -> Bounds {
        let mut reach = Bounds::default();
        for (bounds, weight) in self.morph_bounds.iter().zip(weights) {
            reach.center += bounds.center * weight;
            reach.half_size += bounds.half_size * weight.abs();
        }
        let morphed = |bounds: &Bounds| Bounds {
            center: bounds.center + reach.center,
            half_size: bounds.half_size + reach.half_size,
        };
        let skinned = self.joint_bounds.iter();
        let skinned = skinned.map(|(joint, bounds)| morphed(bounds).transformed(&joints[*joint]));
        Bounds::union(skinned).unwrap_or_else(|| morphed(&self.bounds))
    }
}

fn joint_bounds(mesh: &Mesh) -> Arc<[(usize, Bounds)]> {
    let mut moved = BTreeMap::<usize, Vec<Vec3A>>::new();
    for (vertex, &position) in mesh.positions.iter().enumerate() {
        for (joint, _) in mesh.joints_of(vertex) {
            moved.entry(joint).or_default().push(position.into());
        }
    }
    moved.into_iter().filter_map(|(joint, points)| Some((joint, Bounds::around(points)?))).collect()
}
