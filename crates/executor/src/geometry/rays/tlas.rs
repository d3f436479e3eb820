//! The top-level acceleration structure: a BVH over the objects. It is refitted as they move, and
//! built again once it has gone slack.

use framewright_model::{ObjectShape, SceneData};
use glam::{Affine3A, Mat4, Vec3A};
use obvhs::aabb::Aabb;

use super::Bvh;
use crate::{
    Gpu,
    geometry::{Geometry, resident::Quad, shapes},
};

const WORLD: &str = "world_from_object";
/// It is built again when a ray pays this many times what it did at first.
const MOST_SLACK: f32 = 2.0;
/// The thickness that an object is given, as a share of its size, along an axis that is scaled to nothing.
const THINNEST: f32 = 1e-4;
/// Boxes grow by this share of their coordinates, for what rounding does to a transformed ray.
const ROUNDING: f32 = 1e-6;

#[derive(Clone, Default)]
pub struct Tlas {
    bvh: Bvh,
    /// By row; `None` for one that no ray can hit.
    boxes: Vec<Option<Aabb>>,
    /// The row of each of the BVH's primitives.
    rows: Vec<u32>,
    first_cost: f32,
    transforms_seen: Option<u64>,
}

impl Tlas {
    pub fn traced(&self) -> u32 {
        self.rows.len() as u32
    }

    pub fn follow(
        &mut self,
        gpu: &Gpu,
        geometry: &Geometry,
        scene: &SceneData,
        mut changed: Vec<u32>,
    ) {
        let (Some(transforms), count) = (scene.objects.column(WORLD), scene.shapes.rows.len())
        else {
            return;
        };
        let seen = self.transforms_seen.replace(transforms.revision);
        match seen.and_then(|seen| transforms.changed_since(seen)) {
            Some(moved) => changed.extend(moved.map(|row| row as u32)),
            None => changed = (0..count as u32).collect(),
        }
        changed.sort_unstable();
        changed.dedup();
        let mut is_recast = self.boxes.len() > count;
        if changed.is_empty() && !is_recast {
            return;
        }
        let placed = |row: usize| {
            let shape = scene.shapes.rows[row]
                .filter(|it| !geometry.meshes[it.mesh as usize].bvh.is_empty())?;
            Some((
                shape,
                invertible(Affine3A::from_mat4(Mat4::from_cols_slice(transforms.row(row))))?,
            ))
        };
        self.boxes.resize(count, None);
        for row in changed.iter().map(|&row| row as usize) {
            let now = placed(row).and_then(|(shape, place)| world_box(&shape, &place));
            is_recast |= std::mem::replace(&mut self.boxes[row], now).is_some() != now.is_some();
        }
        let record = |row| {
            placed(row).map_or_else(Default::default, |(shape, place)| {
                instance(geometry, scene, &shape, place)
            })
        };
        geometry.pools.instances.write_rows(gpu, &changed, record);

        let refitted = (!is_recast)
            .then(|| self.nodes())
            .filter(|(_, cost)| *cost <= MOST_SLACK * self.first_cost);
        let (nodes, _) = refitted.unwrap_or_else(|| self.build());
        geometry.pools.tlas.write(gpu, 0, &nodes);
    }

    fn build(&mut self) -> (Vec<[Quad; 4]>, f32) {
        let traced = (0..).zip(&self.boxes).filter_map(|(row, own)| Some((row, (*own)?)));
        let boxes: Vec<Aabb>;
        (self.rows, boxes) = traced.unzip();
        self.bvh = Bvh::around(&boxes, 1);
        let (nodes, cost) = self.nodes();
        self.first_cost = cost;
        (nodes, cost)
    }

    /// A leaf links to its object's row.
    fn nodes(&self) -> (Vec<[Quad; 4]>, f32) {
        let row = |primitive: u32| self.rows[primitive as usize];
        let box_of = |primitive| self.boxes[row(primitive) as usize].unwrap_or_default();
        self.bvh.nodes(box_of, |at| row(self.bvh.order[at as usize]))
    }
}

fn invertible(mut place: Affine3A) -> Option<Affine3A> {
    let axes = &mut place.matrix3;
    if let Some(flat) = (0..3).find(|&axis| axes.col(axis) == Vec3A::ZERO) {
        let across = axes.col((flat + 1) % 3).cross(axes.col((flat + 2) % 3));
        *axes.col_mut(flat) = across * THINNEST / across.length().sqrt();
    }
    Some(place).filter(|place| place.inverse().is_finite())
}

fn world_box(shape: &ObjectShape, place: &Affine3A) -> Option<Aabb> {
    let bounds = shape.bounds.transformed(place);
    let half_size =
        bounds.half_size + ROUNDING * (bounds.center.abs() + bounds.half_size).max_element();
    Some(Aabb::new(bounds.center - half_size, bounds.center + half_size))
        .filter(|it| it.half_area().is_finite())
}

/// The rows of its inverse transform, then its BVH, its traits and its mask.
fn instance(
    geometry: &Geometry,
    scene: &SceneData,
    shape: &ObjectShape,
    place: Affine3A,
) -> [Quad; 4] {
    let mut quads: [Quad; 4] = bytemuck::cast(Mat4::from(place.inverse()).transpose());
    let own = &geometry.meshes[shape.mesh as usize].bvh;
    let bvh = geometry.copy(shape.deformation).map_or(own, |copy| &copy.bvh);
    let mask = shapes::batch(shape, scene).and_then(|batch| geometry.masks.start(&batch, scene));
    quads[3] = [bvh.start, shapes::traits(shape, scene), mask.unwrap_or(u32::MAX), 0];
    quads
}
