//! Posing skins and morphs, once a frame and in one dispatch, for every pass to draw.

use framewright_model::{Poses, SceneData};
use wgpu::BufferUsages;

use super::Geometry;
use crate::{Gpu, gpu::Resource, kernel::dispatch_in_rows, timing::Timer};

const WORKGROUP: u32 = 64;
const NO_SKIN: u32 = u32::MAX;

#[derive(Clone)]
pub struct Deformer {
    pipeline: wgpu::ComputePipeline,
    inputs: wgpu::BindGroup,
    joints: wgpu::Buffer,
    weights: wgpu::Buffer,
    workgroups: u32,
    runs: u32,
    /// The revisions of the poses in the current and in the previous positions.
    posed: [Option<u64>; 2],
}

impl Deformer {
    pub fn new(gpu: &Gpu, scene: &SceneData, geometry: &Geometry, old: Option<Self>) -> Self {
        let mut jobs: Vec<[u32; 11]> = Vec::new();
        let deformations = scene.poses.deformations.iter().flatten();
        for (copy, deformation) in geometry.copies.iter().flatten().zip(deformations) {
            let source = &geometry.meshes[deformation.mesh as usize];
            let vertices = source.vertices.len() as u32;
            let influences = source.mesh.influences_a_vertex() as u32;
            // As `Job` in `deform.wgsl`.
            jobs.extend((0..vertices).step_by(WORKGROUP as usize).map(|first| {
                [
                    source.vertices.start + first,
                    copy.vertices.start + first,
                    (vertices - first).min(WORKGROUP),
                    source.influences.start + first * influences,
                    influences,
                    deformation.first_joint.unwrap_or(NO_SKIN),
                    source.deltas.start + first,
                    source.mesh.morphs.len() as u32,
                    vertices,
                    deformation.first_weight,
                    copy.first_run,
                ]
            }));
        }
        let runs = old.as_ref().map_or(0, Self::next_run);
        let pipeline =
            old.map_or_else(|| gpu.kernel(wgpu::include_wgsl!("deform.wgsl")), |old| old.pipeline);
        // A binding must have room for one element, used or not.
        let (usage, least) = (BufferUsages::STORAGE, 48);
        let joints =
            gpu.buffer("joints", (size_of_val(&scene.poses.joints[..]) as u64).max(least), usage);
        let weights =
            gpu.buffer("morph weights", 4 * scene.poses.weights.len() as u64 + least, usage);
        let pools = &geometry.pools;
        let resources = [
            pools.positions.resource(),
            pools.previous_positions().resource(),
            pools.attributes.resource(),
            Resource::whole(&gpu.filled_buffer("deform jobs", usage, &jobs)),
            pools.influences.resource(),
            pools.deltas.resource(),
            Resource::whole(&joints),
            Resource::whole(&weights),
        ];
        let resources: Vec<_> = (0..).zip(resources).collect();
        let inputs = gpu.bind_group("deform", &pipeline.get_bind_group_layout(0), &resources);
        Self {
            pipeline,
            inputs,
            joints,
            weights,
            workgroups: jobs.len() as u32,
            runs,
            posed: [None; 2],
        }
    }

    pub fn next_run(&self) -> u32 {
        self.runs
    }

    /// Runs while poses change, and once more so that the previous positions catch up. Returns
    /// whether the poses are new.
    pub fn run(
        &mut self,
        gpu: &Gpu,
        encoder: &mut wgpu::CommandEncoder,
        poses: &Poses,
        timer: Option<&mut Timer>,
    ) -> bool {
        let revision = Some(poses.revision);
        if self.posed == [revision; 2] {
            return false;
        }
        let weights = [&[self.runs], bytemuck::cast_slice(&poses.weights)].concat();
        self.runs = self.runs.wrapping_add(1);
        self.posed = [revision, self.posed[0]];
        gpu.queue().write_buffer(&self.joints, 0, bytemuck::cast_slice(&poses.joints));
        gpu.queue().write_buffer(&self.weights, 0, bytemuck::cast_slice(&weights));
        let timestamp_writes = timer.and_then(|timer| timer.around_compute(None));
        let mut pass = encoder.begin_compute_pass(&wgpu::ComputePassDescriptor {
            label: Some("deform"),
            timestamp_writes,
        });
        pass.set_pipeline(&self.pipeline);
        pass.set_bind_group(0, &self.inputs, &[]);
        dispatch_in_rows(&mut pass, self.workgroups);
        self.posed[1] != revision
    }
}
