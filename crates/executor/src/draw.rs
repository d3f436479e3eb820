//! Drawing a scene's batches.

use std::ops::Range;

use framewright_graph::plan::{MATERIAL_GROUP, PASS_GROUP, Pass};
use framewright_model::{DrawList, Outside, SceneData, Table, ViewFrame};
use glam::Mat4;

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

/// Draws an instance for each sun, and each light whose range reaches into an element's picture.
/// An instance's index is its light's row. Returns the number of draws.
pub fn lights_in_view(
    render: &mut wgpu::RenderPass<'_>,
    vertices: u32,
    scene: &SceneData,
    view: &ViewFrame,
    element: usize,
) -> u64 {
    let (Some(positions), Some(ranges), Some(matrix)) = (
        scene.lights.column("position"),
        scene.lights.column("range"),
        view.table.get("clip_from_world", element),
    ) else {
        return 0;
    };
    // Only the sides count: a 2D light may hang at any height.
    let sides = [(0, 1.0), (0, -1.0), (1, 1.0), (1, -1.0)].map(|(axis, sign): (usize, f32)| {
        let plane = [0, 4, 8, 12].map(|column| matrix[column + 3] + sign * matrix[column + axis]);
        plane.map(|number| number / plane[0].hypot(plane[1]).hypot(plane[2]))
    });
    let is_seen = |&row: &u32| {
        let (at, range) = (positions.row(row as usize), ranges.row(row as usize)[0]);
        let misses = |[x, y, z, w]: &[f32; 4]| x * at[0] + y * at[1] + z * at[2] + w < -range;
        row < scene.sun_count || !sides.iter().any(misses)
    };
    let seen: Vec<u32> = (0..scene.lights.rows() as u32).filter(is_seen).collect();
    let mut draws = 0;
    for run in seen.chunk_by(|row, next| row + 1 == *next) {
        render.draw(0..vertices, run[0]..run[0] + run.len() as u32);
        draws += 1;
    }
    draws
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
}

impl ObjectDraw<'_> {
    /// Records the frame's list number `index`, and returns the number of draws.
    pub fn record(&self, render: &mut wgpu::RenderPass<'_>, index: usize, list: &DrawList) -> u64 {
        if list.instances.is_empty() {
            return 0;
        }
        self.set_shared_indices(render);
        render.set_vertex_buffer(geometry::POSITION_SLOT, self.geometry.positions.buffer.slice(..));
        render.set_vertex_buffer(
            geometry::ATTRIBUTES_SLOT,
            self.geometry.attributes.buffer.slice(..),
        );
        render.set_vertex_buffer(
            geometry::INSTANCE_SLOT,
            self.instances.buffer.slice(self.instances.starts[index]..),
        );
        render.set_vertex_buffer(
            geometry::PREVIOUS_POSITION_SLOT,
            self.geometry.previous_positions().slice(..),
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
            let sides = raster.by_side().filter(|_| self.pass.programs[program].is_see_through);
            let sides = sides.and_then(|[back, front]| {
                Some([self.programs[program].render(back)?, self.programs[program].render(front)?])
            });
            render.set_pipeline(pipeline);
            render.set_bind_group(PASS_GROUP, &self.groups[program], &[]);
            for (slot, name) in (geometry::FIRST_CUSTOM_SLOT..)
                .zip(geometry::custom_names(&self.pass.programs[program].vertex_inputs))
            {
                render.set_vertex_buffer(slot, self.geometry.custom[name].buffer.slice(..));
            }
            for batch in run {
                // wgpu skips a group that is already set.
                if let Some(textures) = self.materials.get(self.index, program, batch.texture_set) {
                    render.set_bind_group(MATERIAL_GROUP, textures, &[]);
                }
                let mesh = &self.geometry.meshes[batch.mesh as usize];
                let posed =
                    batch.deformation.and_then(|copy| self.geometry.copies[copy as usize].as_ref());
                let base_vertex = posed.map_or(&mesh.vertices, |copy| &copy.vertices).start as i32;
                let has_own_shader = self.pass.programs[program].request.material.is_some();
                let far_then_near = sides.and_then(|[back, front]| match mesh.outside() {
                    Outside::Neither if !has_own_shader && batch.deformation.is_none() => None,
                    Outside::Back => Some([front, back]),
                    _ => Some([back, front]),
                });
                let Some(sides) = far_then_near else {
                    render.draw_indexed(mesh.indices.clone(), base_vertex, batch.instances.clone());
                    draws += 1;
                    continue;
                };
                for instance in batch.instances.clone() {
                    let indices = self.set_order(render, mesh, list.instances[instance as usize]);
                    for side in sides {
                        render.set_pipeline(side);
                        render.draw_indexed(indices.clone(), base_vertex, instance..instance + 1);
                        draws += 1;
                    }
                }
                render.set_pipeline(pipeline);
                self.set_shared_indices(render);
            }
        }
        draws
    }

    fn set_shared_indices(&self, render: &mut wgpu::RenderPass<'_>) {
        render.set_index_buffer(self.geometry.indices.buffer.slice(..), wgpu::IndexFormat::Uint32);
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
            return mesh.indices.clone();
        };
        render.set_index_buffer(sorted.slice(..), wgpu::IndexFormat::Uint32);
        0..mesh.indices.len() as u32
    }
}
