//! Posing skins and morphs, once a frame and in one dispatch, for every pass to draw.

use framewright_model::{Poses, SceneData};
use wgpu::BufferUsages;

use crate::{
    Gpu,
    geometry::{Geometry, joined},
    gpu::Resource,
    output::compute_pipeline,
    timing::Timer,
};

const WORKGROUP: usize = 64;
/// Keeps a dispatch under the limit on workgroups along one axis.
const WORKGROUPS_ACROSS: u32 = 1024;
const NO_SKIN: u32 = u32::MAX;

#[derive(Clone)]
pub struct Deformer {
    pipeline: wgpu::ComputePipeline,
    inputs: wgpu::BindGroup,
    joints: wgpu::Buffer,
    weights: wgpu::Buffer,
    workgroups: u32,
    /// The revisions of the poses in the current and in the previous positions.
    posed: [Option<u64>; 2],
}

impl Deformer {
    pub fn new(gpu: &Gpu, scene: &SceneData, geometry: &Geometry, old: Option<&Self>) -> Self {
        let meshes = &scene.meshes;
        let starts = |length: fn(&framewright_model::Mesh) -> usize| -> Vec<usize> {
            meshes
                .iter()
                .scan(0, |next, mesh| Some(std::mem::replace(next, *next + length(mesh))))
                .collect()
        };
        let first_influences = starts(|mesh| mesh.influences.len());
        let first_deltas = starts(|mesh| mesh.morphs.len() * mesh.positions.len());
        let mut jobs: Vec<[u32; 9]> = Vec::new();
        for (copy, deformation) in scene.poses.deformations.iter().enumerate() {
            let index = deformation.mesh as usize;
            let vertices = meshes[index].positions.len();
            // As `Job` in `deform.wgsl`.
            jobs.extend((0..vertices).step_by(WORKGROUP).map(|first| {
                [
                    geometry.ranges[index].base_vertex as u32 + first as u32,
                    geometry.posed_base_vertices[copy] as u32 + first as u32,
                    (vertices - first).min(WORKGROUP) as u32,
                    (first_influences[index] + first) as u32,
                    deformation.first_joint.unwrap_or(NO_SKIN),
                    (first_deltas[index] + first) as u32,
                    meshes[index].morphs.len() as u32,
                    vertices as u32,
                    deformation.first_weight,
                ]
            }));
        }
        let pipeline = old.map_or_else(
            || {
                compute_pipeline(
                    gpu,
                    &gpu.device().create_shader_module(wgpu::include_wgsl!("deform.wgsl")),
                    None,
                )
            },
            |old| old.pipeline.clone(),
        );
        // A binding must have room for one element, used or not.
        let (usage, least) = (BufferUsages::STORAGE, 48);
        let joints =
            gpu.buffer("joints", (size_of_val(&scene.poses.joints[..]) as u64).max(least), usage);
        let weights =
            gpu.buffer("morph weights", 4 * scene.poses.weights.len() as u64 + least, usage);
        let buffers = [
            &geometry.positions,
            &geometry.previous_positions,
            &geometry.attributes,
            &joined(gpu, "deform jobs", usage, 36, [&jobs].into_iter()),
            &joined(gpu, "influences", usage, least, meshes.iter().map(|mesh| &mesh.influences)),
            &joined(
                gpu,
                "morph targets",
                usage,
                least,
                meshes.iter().flat_map(|mesh| &mesh.morphs),
            ),
            &joints,
            &weights,
        ];
        let resources: Vec<_> = (0..).zip(buffers.map(Resource::whole)).collect();
        let inputs = gpu.bind_group("deform", &pipeline.get_bind_group_layout(0), &resources);
        Self { pipeline, inputs, joints, weights, workgroups: jobs.len() as u32, posed: [None; 2] }
    }

    /// Runs while poses change, and once more so that the previous positions catch up.
    pub fn run(
        &mut self,
        gpu: &Gpu,
        encoder: &mut wgpu::CommandEncoder,
        poses: &Poses,
        timer: Option<&mut Timer>,
    ) {
        let revision = Some(poses.revision);
        if self.posed == [revision; 2] {
            return;
        }
        let weights = [&[f32::from(self.posed[0].is_none())], &poses.weights[..]].concat();
        self.posed = [revision, self.posed[0].or(revision)];
        gpu.queue().write_buffer(&self.joints, 0, bytemuck::cast_slice(&poses.joints));
        gpu.queue().write_buffer(&self.weights, 0, bytemuck::cast_slice(&weights));
        let timestamp_writes = timer.and_then(|timer| timer.around_compute(None));
        let mut pass = encoder.begin_compute_pass(&wgpu::ComputePassDescriptor {
            label: Some("deform"),
            timestamp_writes,
        });
        pass.set_pipeline(&self.pipeline);
        pass.set_bind_group(0, &self.inputs, &[]);
        pass.dispatch_workgroups(
            self.workgroups.min(WORKGROUPS_ACROSS),
            self.workgroups.div_ceil(WORKGROUPS_ACROSS),
            1,
        );
    }
}
