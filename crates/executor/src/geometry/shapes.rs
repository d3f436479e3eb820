//! A record of what each object draws, for shaders and for choosing draws.

use framewright_model::{MaterialBatch, ObjectShape, Queue, SceneData, run_count};

use super::{
    Geometry,
    resident::{Quad, quad},
};
use crate::Gpu;

/// `Shape` in `lib/geometry.wgsl`.
pub type ShapeRecord = [Quad; 5];

/// Reaches farther than any scene, and still adds up to a finite number.
const UNBOUNDED: f32 = 1e30;

impl Geometry {
    /// Returns the rows that have changed since the last call.
    pub(super) fn upload_shapes(&mut self, gpu: &Gpu, scene: &SceneData) -> Vec<u32> {
        let rows = &scene.shapes.rows;
        let seen = self.shapes_seen.replace((scene.shapes.revision, rows.len()));
        let mut changed = scene.shapes.changed_since(seen.map(|(revision, _)| revision));
        // A row that has come but draws nothing may still hold what another scene left there.
        changed.extend(seen.map_or(0, |(_, count)| count as u32)..rows.len() as u32);
        changed.sort_unstable();
        changed.dedup();
        let record =
            |row: usize| rows[row].map_or_else(Default::default, |it| self.record(&it, scene));
        self.pools.shapes.write_rows(gpu, &changed, record);

        let further = |&row: &u32| {
            let shape = rows[row as usize]?;
            Some((shape.first_further_part, run_count(&scene.meshes[shape.mesh as usize]) - 1, row))
        };
        let mut runs: Vec<_> = changed
            .iter()
            .filter_map(further)
            .filter(|it| self.needs.one_buffer && it.1 > 0)
            .collect();
        runs.sort_unstable();
        for runs in runs.chunk_by(|one, next| one.0 + one.1 == next.0) {
            let owners =
                runs.iter().flat_map(|&(_, count, row)| std::iter::repeat_n(row, count as usize));
            self.pools.part_owners.write(gpu, runs[0].0, &owners.collect::<Vec<_>>());
        }
        changed
    }

    fn record(&self, shape: &ObjectShape, scene: &SceneData) -> ShapeRecord {
        let mesh = &self.meshes[shape.mesh as usize];
        let vertices = self.vertices(shape.mesh, shape.deformation);
        let corners = shape.state.topology.corners();
        [
            [
                mesh.indices.start,
                mesh.indices.len() as u32 / corners,
                vertices.start,
                vertices.len() as u32,
            ],
            quad(shape.bounds.center, shape.reach.min(UNBOUNDED).to_bits()),
            quad(shape.bounds.half_size, traits(shape, scene)),
            [shape.first_further_part, shape.parts, mesh.part_bounds.start, corners],
            [shape.mesh, shape.batch, 0, 0],
        ]
    }
}

pub fn batch(shape: &ObjectShape, scene: &SceneData) -> Option<MaterialBatch> {
    scene.material_batches[shape.batch as usize]
}

/// The bits that `lib/geometry.wgsl` names.
pub fn traits(shape: &ObjectShape, scene: &SceneData) -> u32 {
    let queue = batch(shape, scene).map(|batch| batch.queue);
    let bits = [
        queue == Some(Queue::Opaque),
        queue == Some(Queue::Cutout),
        queue == Some(Queue::Blended),
        shape.state.double_sided,
        shape.state.mirrored,
        !shape.casts_shadows,
        shape.is_invisible,
        shape.is_sprite,
        shape.deformation.is_some(),
    ];
    (0..).zip(bits).map(|(place, bit)| u32::from(bit) << place).sum()
}
