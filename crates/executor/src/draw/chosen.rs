//! Draws that a pass decides on the GPU. The host lists all that may be drawn, and a kernel turns
//! each batch into an indirect draw of the chosen objects, or one for each part of their mesh.

use std::ops::Range;

use framewright_graph::{
    Plan,
    plan::{Command, Granularity, Pass},
};
use framewright_model::{DrawList, Feature, Sort, part_count};
use wgpu::BufferUsages;

use super::{Instances, indices_of};
use crate::{
    Gpu,
    geometry::{Geometry, INSTANCE_SLOT},
    gpu::Resource,
    kernel::dispatch_in_rows,
    memory::Parity,
    schedule::Turn,
};

/// A workgroup goes through the instances of a draw in turn, so a long batch becomes several.
const MOST_INSTANCES: usize = 1024;
const DRAW_BYTES: u64 = size_of::<wgpu::util::DrawIndexedIndirectArgs>() as u64;

/// The buffers of one pass.
pub struct ChosenDraws {
    pipeline: wgpu::ComputePipeline,
    jobs: wgpu::Buffer,
    draws: wgpu::Buffer,
    slots: wgpu::Buffer,
    /// By parity, with the buffers that it was made of.
    inputs: [Option<([wgpu::Buffer; 6], wgpu::BindGroup)>; 2],
    /// By element: where each batch's draws start, and where the last one's end.
    starts: Vec<Vec<u32>>,
    draw_count: u32,
    /// Where each draw's instances start, on a device whose draws cannot say so themselves.
    first_slots: Option<Vec<u32>>,
    object_room: u32,
}

impl ChosenDraws {
    /// By pass.
    pub fn of(gpu: &Gpu, plan: &Plan, old: &[Option<Self>]) -> Vec<Option<Self>> {
        let mut pipeline = old.iter().flatten().next().map(|old| old.pipeline.clone());
        let mut new = || Self {
            pipeline: pipeline
                .get_or_insert_with(|| gpu.kernel(wgpu::include_wgsl!("choose.wgsl")))
                .clone(),
            jobs: gpu.buffer("chosen jobs", 0, BufferUsages::STORAGE),
            draws: gpu.buffer("chosen draws", 0, BufferUsages::STORAGE | BufferUsages::INDIRECT),
            slots: gpu.buffer("chosen instances", 0, BufferUsages::STORAGE | BufferUsages::VERTEX),
            inputs: [None, None],
            starts: Vec::new(),
            draw_count: 0,
            first_slots: (!plan.features.has(Feature::IndirectFirstInstance)).then(Vec::new),
            object_room: plan.capacities.objects,
        };
        plan.passes.iter().map(|pass| pass.chosen().map(|_| new())).collect()
    }

    /// Lists the frame's draws. `turns` are those of the pass's elements.
    pub fn prepare(
        &mut self,
        (gpu, geometry, instances): (&Gpu, &Geometry, &Instances),
        pass: &Pass,
        turns: &[Turn],
        lists: &[DrawList],
    ) {
        let (Command::Objects(draw), Some((_, granularity))) = (&pass.command, pass.chosen())
        else {
            return;
        };
        let (mut jobs, mut draws, mut slots) = (Vec::<[u32; 9]>::new(), 0, 0);
        self.first_slots.iter_mut().for_each(Vec::clear);
        self.starts.clear();
        for (element, turn) in (0..).zip(turns) {
            let mut starts = vec![draws];
            let list = if let Turn::Run(list) = *turn { list } else { None };
            for (list, batch) in
                list.into_iter().flat_map(|at| lists[at].batches.iter().map(move |it| (at, it)))
            {
                let (indices, base_vertex) = indices_of(geometry, pass, batch);
                let is_split = granularity == Granularity::Parts && batch.deformation.is_none();
                let parts = if is_split {
                    part_count(&geometry.meshes[batch.mesh as usize].mesh)
                } else {
                    1
                };
                let is_see_through = pass
                    .programs
                    .iter()
                    .any(|it| it.class == Some(batch.state.class) && it.is_see_through);
                let is_ordered = is_see_through || (parts > 1 && draw.filter.sort != Sort::Batched);
                let most = if is_ordered { 1 } else { MOST_INSTANCES };
                for first in batch.instances.clone().step_by(most) {
                    let count = (batch.instances.end - first).min(most as u32);
                    // As `Job` in `choose.wgsl`.
                    let first = instances.first_of(list) + first;
                    jobs.push([
                        draws,
                        first,
                        count,
                        slots,
                        indices.start,
                        indices.len() as u32,
                        base_vertex,
                        parts,
                        element,
                    ]);
                    if let Some(first_slots) = &mut self.first_slots {
                        first_slots.extend((0..parts).map(|part| slots + part * count));
                    }
                    (draws, slots) = (draws + parts, slots + parts * count);
                }
                starts.push(draws);
            }
            self.starts.push(starts);
        }
        self.draw_count = draws;
        let header =
            [jobs.len() as u32, draws, self.object_room, self.first_slots.is_none().into()];
        let words = [&header, jobs.as_flattened()].concat();
        for (buffer, bytes) in [
            (&mut self.jobs, size_of_val(&words[..]) as u64),
            (&mut self.draws, DRAW_BYTES * u64::from(draws)),
            (&mut self.slots, 4 * u64::from(slots)),
        ] {
            if bytes > buffer.size() {
                *buffer = gpu.buffer("chosen draws", bytes.next_power_of_two(), buffer.usage());
            }
        }
        gpu.queue().write_buffer(&self.jobs, 0, bytemuck::cast_slice(&words));
    }

    pub fn has_draws(&self) -> bool {
        self.draw_count > 0
    }

    pub fn fill(
        &mut self,
        (gpu, geometry, instances): (&Gpu, &Geometry, &Instances),
        compute: &mut wgpu::ComputePass<'_>,
        flags: &wgpu::Buffer,
        parity: Parity,
    ) {
        let shapes = &geometry.pools.shapes;
        let buffers =
            [&self.jobs, &instances.buffer, flags, &shapes.buffer, &self.draws, &self.slots];
        self.inputs[parity].take_if(|(known, _)| known.each_ref() != buffers);
        let (_, inputs) = self.inputs[parity].get_or_insert_with(|| {
            let mut resources: Vec<_> = (0..).zip(buffers.map(Resource::whole)).collect();
            resources[3].1 = shapes.resource();
            (
                buffers.map(Clone::clone),
                gpu.bind_group("choose", &self.pipeline.get_bind_group_layout(0), &resources),
            )
        });
        compute.set_pipeline(&self.pipeline);
        compute.set_bind_group(0, &*inputs, &[]);
        dispatch_in_rows(compute, self.draw_count);
    }

    /// The draws of a run of an element's batches.
    pub fn of_batches(&self, element: usize, batches: Range<usize>) -> Range<u32> {
        self.starts[element][batches.start]..self.starts[element][batches.end]
    }

    /// Returns the number of calls.
    pub fn draw(&self, render: &mut wgpu::RenderPass<'_>, draws: Range<u32>) -> u64 {
        let offset = |draw: u32| DRAW_BYTES * u64::from(draw);
        let Some(first_slots) = &self.first_slots else {
            render.set_vertex_buffer(INSTANCE_SLOT, self.slots.slice(..));
            render.multi_draw_indexed_indirect(
                &self.draws,
                offset(draws.start),
                draws.len() as u32,
            );
            return 1;
        };
        for draw in draws.clone() {
            render.set_vertex_buffer(
                INSTANCE_SLOT,
                self.slots.slice(4 * u64::from(first_slots[draw as usize])..),
            );
            render.draw_indexed_indirect(&self.draws, offset(draw));
        }
        draws.len() as u64
    }
}
