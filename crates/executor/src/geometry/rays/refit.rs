//! Moving the BVH of each posed mesh along with its vertices.

use framewright_model::SceneData;
use wgpu::BufferUsages;

use crate::{Gpu, geometry::Geometry, gpu::Resource, kernel::dispatch_in_rows, timing::Timer};

#[derive(Clone)]
pub struct Refitter {
    pipeline: wgpu::ComputePipeline,
    inputs: wgpu::BindGroup,
    workgroups: u32,
}

impl Refitter {
    pub fn new(gpu: &Gpu, scene: &SceneData, geometry: &Geometry, old: Option<Self>) -> Self {
        let pools = &geometry.pools;
        let (mut jobs, mut level_starts) = (Vec::<[u32; 6]>::new(), Vec::<u32>::new());
        let deformations = scene.poses.deformations.iter().flatten();
        for (copy, deformation) in geometry.copies.iter().flatten().zip(deformations) {
            let source = &geometry.meshes[deformation.mesh as usize];
            let Some(bvh) = source.posable.as_ref().filter(|it| !it.order.is_empty()) else {
                continue;
            };
            // As `Job` in `refit.wgsl`.
            jobs.push([
                (pools.extras.start / 16) as u32 + copy.bvh.start,
                bvh.order.len() as u32,
                (pools.indices.start / 4) as u32 + source.indices.start,
                (pools.positions.start / 4) as u32 + 3 * copy.vertices.start,
                level_starts.len() as u32,
                bvh.level_ends.len() as u32,
            ]);
            level_starts.extend([0].iter().chain(&bvh.level_ends));
        }
        let pipeline =
            old.map_or_else(|| gpu.kernel(wgpu::include_wgsl!("refit.wgsl")), |old| old.pipeline);
        let buffers = [
            &pools.positions.buffer,
            &gpu.filled_buffer("refit jobs", BufferUsages::STORAGE, &jobs),
            &gpu.filled_buffer("refit levels", BufferUsages::STORAGE, &level_starts),
        ];
        let resources: Vec<_> = (0..).zip(buffers.map(Resource::whole)).collect();
        let inputs = gpu.bind_group("refit", &pipeline.get_bind_group_layout(0), &resources);
        Self { pipeline, inputs, workgroups: jobs.len() as u32 }
    }

    pub fn run(&self, encoder: &mut wgpu::CommandEncoder, timer: Option<&mut Timer>) {
        let timestamp_writes = timer.and_then(|timer| timer.around_compute(None));
        let descriptor = wgpu::ComputePassDescriptor { label: Some("refit"), timestamp_writes };
        let mut pass = encoder.begin_compute_pass(&descriptor);
        pass.set_pipeline(&self.pipeline);
        pass.set_bind_group(0, &self.inputs, &[]);
        dispatch_in_rows(&mut pass, self.workgroups);
    }
}
