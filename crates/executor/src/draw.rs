//! Drawing a scene's batches.

use framewright_graph::plan::{MATERIAL_GROUP, PASS_GROUP, Pass};
use framewright_model::DrawList;

use crate::{
    Gpu,
    geometry::{self, Geometry},
    pipelines::{Program, Raster},
};

/// The object rows of all of a frame's draw lists, end to end.
pub struct Instances {
    buffer: wgpu::Buffer,
    /// Where each list starts, in bytes.
    starts: Vec<u64>,
}

impl Instances {
    pub fn new(gpu: &Gpu, capacity: u64) -> Self {
        Self {
            buffer: gpu.buffer("instances", 4 * capacity, wgpu::BufferUsages::VERTEX),
            starts: Vec::new(),
        }
    }

    pub fn upload(&mut self, gpu: &Gpu, lists: &[DrawList]) {
        let count: u64 = lists.iter().map(|list| list.instances.len() as u64).sum();
        if 4 * count > self.buffer.size() {
            *self = Self::new(gpu, count.next_power_of_two());
        }
        let mut staging = wgpu::BufferSize::new(4 * count)
            .and_then(|size| gpu.queue().write_buffer_with(&self.buffer, 0, size));
        let mut start = 0;
        self.starts.clear();
        for bytes in lists.iter().map(|list| bytemuck::cast_slice::<u32, u8>(&list.instances)) {
            self.starts.push(start as u64);
            if let Some(staging) = &mut staging {
                staging.slice(start..start + bytes.len()).copy_from_slice(bytes);
            }
            start += bytes.len();
        }
    }
}

pub struct ObjectDraw<'a> {
    pub pass: &'a Pass,
    pub programs: &'a [Program],
    pub groups: &'a [wgpu::BindGroup],
    pub materials: &'a [Vec<wgpu::BindGroup>],
    pub geometry: &'a Geometry,
    pub instances: &'a Instances,
    pub view_is_mirrored: bool,
}

impl ObjectDraw<'_> {
    /// Records the frame's list number `index`, and returns the number of draws.
    pub fn record(&self, render: &mut wgpu::RenderPass<'_>, index: usize, list: &DrawList) -> u64 {
        if list.instances.is_empty() {
            return 0;
        }
        render.set_index_buffer(self.geometry.indices.slice(..), wgpu::IndexFormat::Uint32);
        render.set_vertex_buffer(geometry::POSITION_SLOT, self.geometry.positions.slice(..));
        render.set_vertex_buffer(geometry::ATTRIBUTES_SLOT, self.geometry.attributes.slice(..));
        render.set_vertex_buffer(
            geometry::INSTANCE_SLOT,
            self.instances.buffer.slice(self.instances.starts[index]..),
        );
        render.set_vertex_buffer(
            geometry::PREVIOUS_POSITION_SLOT,
            self.geometry.previous_positions.slice(..),
        );
        let mut draws = 0;
        for run in list.batches.chunk_by(|a, b| a.state == b.state) {
            let state = run[0].state;
            let program =
                self.pass.programs.iter().position(|program| program.class == Some(state.class));
            let raster = Raster::of(self.pass, Some(state), self.view_is_mirrored);
            let found =
                program.and_then(|program| Some((program, self.programs[program].render(raster)?)));
            debug_assert!(found.is_some(), "the scene's profile lists every state");
            let Some((program, pipeline)) = found else { continue };
            render.set_pipeline(pipeline);
            render.set_bind_group(PASS_GROUP, &self.groups[program], &[]);
            for (slot, name) in (geometry::FIRST_CUSTOM_SLOT..)
                .zip(geometry::custom_names(&self.pass.programs[program].vertex_inputs))
            {
                render.set_vertex_buffer(slot, self.geometry.custom[name].slice(..));
            }
            for batch in run {
                // wgpu skips a group that is already set.
                if let Some(textures) = self.materials[program].get(batch.texture_set as usize) {
                    render.set_bind_group(MATERIAL_GROUP, textures, &[]);
                }
                let mesh = &self.geometry.ranges[batch.mesh as usize];
                let base_vertex = batch.deformation.map_or(mesh.base_vertex, |copy| {
                    self.geometry.posed_base_vertices[copy as usize]
                });
                render.draw_indexed(mesh.indices.clone(), base_vertex, batch.instances.clone());
                draws += 1;
            }
        }
        draws
    }
}
