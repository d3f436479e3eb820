//! Drawing a scene's batches.

mod chosen;
mod lights;

use std::ops::Range;

use framewright_graph::plan::{Command, MATERIAL_GROUP, PASS_GROUP, Pass};
use framewright_model::{Batch, DrawList, Outside, Table, Topology};
use glam::Mat4;
use wgpu::BufferUsages;

pub use self::{chosen::ChosenDraws, lights::lights_in_view};
use crate::{
    Gpu,
    geometry::{self, Eye, Geometry, ResidentMesh},
    materials::MaterialGroups,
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
            buffer: gpu.buffer(
                "instances",
                4 * capacity,
                BufferUsages::VERTEX | BufferUsages::STORAGE,
            ),
            starts: Vec::new(),
        }
    }

    fn first_of(&self, list: usize) -> u32 {
        (self.starts[list] / 4) as u32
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

/// The indices by which a pass draws a batch, and the vertex that they count from.
fn indices_of(geometry: &Geometry, pass: &Pass, batch: &Batch) -> (Range<u32>, u32) {
    let mesh = &geometry.meshes[batch.mesh as usize];
    let indices = match pass.topology {
        _ if matches!(&pass.command, Command::Objects(draw) if draw.pulls) => {
            return (geometry.pools.in_index_buffer(&mesh.corners), 0);
        }
        Topology::Lines if batch.state.topology == Topology::Triangles => &mesh.edges,
        Topology::Points => &mesh.points,
        _ => &mesh.indices,
    };
    (
        geometry.pools.in_index_buffer(indices),
        geometry.vertices(batch.mesh, batch.deformation).start,
    )
}

pub struct ObjectDraw<'a> {
    pub gpu: &'a Gpu,
    pub pass: &'a Pass,
    pub programs: &'a [Program],
    pub groups: &'a [wgpu::BindGroup],
    pub materials: &'a MaterialGroups,
    /// The pass's place in the plan.
    pub index: usize,
    pub geometry: &'a Geometry,
    pub instances: &'a Instances,
    pub objects: &'a Table,
    pub eye: Option<Eye>,
    pub view_is_mirrored: bool,
    pub chosen: Option<&'a ChosenDraws>,
    pub element: usize,
}

impl ObjectDraw<'_> {
    /// Records the frame's list number `index`, and returns the number of draws.
    pub fn record(&self, render: &mut wgpu::RenderPass<'_>, index: usize, list: &DrawList) -> u64 {
        if list.instances.is_empty() {
            return 0;
        }
        self.set_shared_indices(render);
        let pools = &self.geometry.pools;
        render.set_vertex_buffer(geometry::POSITION_SLOT, pools.positions.slice());
        render.set_vertex_buffer(geometry::ATTRIBUTES_SLOT, pools.attributes.slice());
        render.set_vertex_buffer(
            geometry::PREVIOUS_POSITION_SLOT,
            pools.previous_positions().slice(),
        );
        let instances = self.instances.buffer.slice(self.instances.starts[index]..);
        render.set_vertex_buffer(geometry::INSTANCE_SLOT, instances);
        let (mut draws, mut end) = (0, 0);
        for run in list.batches.chunk_by(|a, b| a.state == b.state) {
            let (state, mut next) = (run[0].state, end);
            end += run.len();
            let program =
                self.pass.programs.iter().position(|program| program.class == Some(state.class));
            let raster = Raster::of(self.pass, Some(state), self.view_is_mirrored);
            let found =
                program.and_then(|program| Some((program, self.programs[program].render(raster)?)));
            debug_assert!(found.is_some(), "the scene's profile lists every state");
            let Some((program, pipeline)) = found else { continue };
            let sides = raster.by_side().filter(|_| self.pass.programs[program].is_see_through);
            let sides = sides.and_then(|[back, front]| {
                Some([self.programs[program].render(back)?, self.programs[program].render(front)?])
            });
            render.set_pipeline(pipeline);
            render.set_bind_group(PASS_GROUP, &self.groups[program], &[]);
            for (slot, name) in (geometry::FIRST_CUSTOM_SLOT..)
                .zip(geometry::custom_names(&self.pass.programs[program].vertex_inputs))
            {
                render.set_vertex_buffer(slot, pools.custom[name].slice());
            }
            // Chosen draws with the same textures take one call.
            let merges = self.chosen.is_some() && sides.is_none();
            for batches in run.chunk_by(|a, b| merges && a.texture_set == b.texture_set) {
                let (batch, numbers) = (&batches[0], next..next + batches.len());
                next = numbers.end;
                // wgpu skips a group that is already set.
                if let Some(textures) = self.materials.get(self.index, program, batch.texture_set) {
                    render.set_bind_group(MATERIAL_GROUP, textures, &[]);
                }
                let has_own_shader = self.pass.programs[program].request.material.is_some();
                let far_then_near = sides.and_then(|[back, front]| {
                    match self.geometry.meshes[batch.mesh as usize].outside() {
                        Outside::Neither if !has_own_shader && batch.deformation.is_none() => None,
                        Outside::Back => Some([front, back]),
                        _ => Some([back, front]),
                    }
                });
                let chosen = self.chosen.map(|it| (it, it.of_batches(self.element, numbers)));
                draws += match (far_then_near, chosen) {
                    (Some(sides), chosen) => {
                        let draws = self.by_sides(render, (list, batch), sides, chosen);
                        render.set_pipeline(pipeline);
                        self.set_shared_indices(render);
                        draws
                    }
                    (None, Some((chosen, draws))) => chosen.draw(render, draws),
                    (None, None) => {
                        let (indices, base_vertex) = indices_of(self.geometry, self.pass, batch);
                        render.draw_indexed(indices, base_vertex as i32, batch.instances.clone());
                        1
                    }
                };
            }
        }
        draws
    }

    /// Draws each of a batch's objects twice: its far side, and then its near one.
    fn by_sides(
        &self,
        render: &mut wgpu::RenderPass<'_>,
        (list, batch): (&DrawList, &Batch),
        sides: [&wgpu::RenderPipeline; 2],
        chosen: Option<(&ChosenDraws, Range<u32>)>,
    ) -> u64 {
        let mesh = &self.geometry.meshes[batch.mesh as usize];
        let (indices, base_vertex) = indices_of(self.geometry, self.pass, batch);
        for (turn, instance) in (0..).zip(batch.instances.clone()) {
            let indices = match chosen.is_none()
                && indices == self.geometry.pools.in_index_buffer(&mesh.indices)
            {
                true => self.set_order(render, mesh, list.instances[instance as usize]),
                false => indices.clone(),
            };
            for side in sides {
                render.set_pipeline(side);
                let Some((chosen, draws)) = &chosen else {
                    render.draw_indexed(
                        indices.clone(),
                        base_vertex as i32,
                        instance..instance + 1,
                    );
                    continue;
                };
                let parts = (draws.len() / batch.instances.len()) as u32;
                chosen.draw(render, draws.start + turn * parts..draws.start + (turn + 1) * parts);
            }
        }
        2 * batch.instances.len() as u64
    }

    fn set_shared_indices(&self, render: &mut wgpu::RenderPass<'_>) {
        render.set_index_buffer(
            self.geometry.pools.indices.buffer.slice(..),
            wgpu::IndexFormat::Uint32,
        );
    }

    /// Binds an object's triangles from far to near, where it can, and returns their indices.
    fn set_order(
        &self,
        render: &mut wgpu::RenderPass<'_>,
        mesh: &ResidentMesh,
        row: u32,
    ) -> Range<u32> {
        let place = self.objects.get("world_from_object", row as usize).map(Mat4::from_cols_slice);
        let sorted = place.zip(self.eye.as_ref()).and_then(|(place, eye)| {
            mesh.orders.get_or_init(Box::default).far_to_near(self.gpu, &mesh.mesh, place, eye)
        });
        let Some(sorted) = sorted else {
            self.set_shared_indices(render);
            return self.geometry.pools.in_index_buffer(&mesh.indices);
        };
        render.set_index_buffer(sorted.slice(..), wgpu::IndexFormat::Uint32);
        0..mesh.indices.len() as u32
    }
}
