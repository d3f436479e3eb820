//! Recording one frame's commands.

use framewright_graph::{
    plan::{Command, Instances, Load, MATERIAL_GROUP, PASS_GROUP, Pass, Source},
    syntax::Each,
};
use framewright_model::{Repair, Window};
use framewright_shader::SCREEN_WORKGROUP;

use crate::{
    Compiled, ExternalPass, Frame, Gpu, Schedule,
    bindings::{BATCH_STRIDE, ElementBindings, PassBindings},
    convert,
    draw::{self, ChosenDraws, ObjectDraw},
    geometry::{Eye, Geometry},
    kept::{self, Erasers},
    materials::MaterialGroups,
    memory::{Memory, Parity},
    pipelines::Raster,
    schedule::Turn,
    statistics::Totals,
    timing::Timer,
};

pub struct Recorder<'a> {
    pub gpu: &'a Gpu,
    pub compiled: &'a Compiled,
    pub memory: &'a Memory,
    pub parity: Parity,
    pub bindings: &'a [PassBindings],
    pub materials: &'a MaterialGroups,
    pub geometry: &'a Geometry,
    pub instances: &'a draw::Instances,
    pub chosen: &'a mut [Option<ChosenDraws>],
    pub erasers: &'a Erasers,
    pub frame: &'a Frame<'a>,
    pub timer: Option<&'a mut Timer>,
    pub host: &'a mut dyn FnMut(ExternalPass<'_>),
}

/// One run of one pass.
#[derive(Clone, Copy)]
struct Run<'a> {
    index: usize,
    pass: &'a Pass,
    element: usize,
    bound: &'a ElementBindings,
    turn: Turn,
    repair: Option<Repair>,
}

/// One run of a screen or compute pass's shader.
struct Launch<'a> {
    program: usize,
    /// The number of its batch of materials, if it has one.
    batch: u32,
    textures: Option<&'a wgpu::BindGroup>,
    offsets: Vec<u32>,
}

impl<'a> Recorder<'a> {
    pub fn record(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        schedule: &Schedule,
        totals: &mut Totals,
    ) {
        let plan = &self.compiled.plan;
        // Beginning a pass costs the host more than a dispatch does, so neighbours share one. wgpu
        // still puts barriers between them.
        let can_share = self.timer.as_ref().is_none_or(|timer| timer.times_inside_passes);
        let mut open = None;
        for (index, (pass, turns)) in plan.passes.iter().zip(&schedule.turns).enumerate() {
            if turns.iter().all(|turn| *turn == Turn::Rest) {
                continue;
            }
            if !(can_share && pass.command.is_compute() && pass.prepare.is_empty()) {
                open = None;
            }
            for transfer in pass.prepare.iter().filter(|transfer| {
                transfer.element.is_none_or(|element| turns[element as usize] != Turn::Rest)
            }) {
                self.memory.transfer(encoder, transfer, self.parity);
            }
            if open.is_none() && self.frame.switches.announce_barriers {
                self.memory.transition(encoder, &pass.barriers, self.parity);
            }
            self.choose(encoder, index, pass);
            let totals = &mut totals.passes[index];
            totals.runs += 1;
            for (element, &turn) in
                turns.iter().enumerate().filter(|(_, turn)| **turn != Turn::Rest)
            {
                let run = Run {
                    index,
                    pass,
                    element,
                    bound: &self.bindings[index].elements[self.parity][element],
                    turn,
                    repair: match turn {
                        Turn::Run(Some(list)) => schedule.requests[list].repair,
                        _ => None,
                    },
                };
                let is_blank =
                    turn == Turn::Blank || run.repair.is_some_and(|it| it.stale.count() == 0);
                totals.views += u64::from(!is_blank);
                if element % pass.together as usize != 0 {
                    continue;
                }
                totals.draws += if pass.command.is_compute() {
                    open = open.filter(|_| can_share);
                    let compute =
                        open.get_or_insert_with(|| self.begin_compute(encoder, run, can_share));
                    self.dispatch(compute, run, can_share)
                } else {
                    self.render(encoder, run)
                };
            }
        }
        drop(open);
        plan.finish
            .iter()
            .for_each(|transfer| self.memory.transfer(encoder, transfer, self.parity));
    }

    fn choose(&mut self, encoder: &mut wgpu::CommandEncoder, index: usize, pass: &Pass) {
        let chosen = self.chosen[index].as_mut().filter(|chosen| chosen.has_draws());
        let Some((chosen, (flags, _))) = chosen.zip(pass.chosen()) else { return };
        let timestamp_writes =
            self.timer.as_mut().and_then(|timer| timer.around_compute(Some(index)));
        let descriptor = wgpu::ComputePassDescriptor { label: Some("choose"), timestamp_writes };
        let flags = self.memory.buffer(pass.accesses[flags].region.allocation, self.parity);
        let compute = &mut encoder.begin_compute_pass(&descriptor);
        chosen.fill((self.gpu, self.geometry, self.instances), compute, flags, self.parity);
    }

    /// One, or one for each batch of materials that the pass takes.
    fn launches(&self, index: usize, pass: &Pass) -> Vec<Launch<'a>> {
        if !pass.is_per_material {
            return vec![Launch { program: 0, batch: 0, textures: None, offsets: Vec::new() }];
        }
        let batches = (0..).zip(&self.frame.scene.material_batches);
        let launches = batches.filter_map(|(batch, materials)| {
            let materials = materials.as_ref()?;
            let program = pass.programs.iter().position(|it| it.class == Some(materials.class))?;
            let numbered = pass.programs[program]
                .bindings
                .iter()
                .filter(|it| it.source == Source::MaterialBatch);
            let offsets = numbered.map(|_| batch * BATCH_STRIDE).collect();
            Some(Launch {
                program,
                batch,
                textures: self.materials.get(index, program, materials.texture_set),
                offsets,
            })
        });
        let mut launches: Vec<_> = launches.collect();
        launches.sort_by_key(|launch| launch.program);
        launches
    }

    fn arguments(&self, pass: &Pass, access: usize) -> &wgpu::Buffer {
        self.memory.buffer(pass.accesses[access].region.allocation, self.parity)
    }

    fn begin_compute(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        run: Run<'_>,
        is_shared: bool,
    ) -> wgpu::ComputePass<'static> {
        let timer = self.timer.as_mut().filter(|_| !is_shared);
        let timestamp_writes = timer.and_then(|timer| timer.around_compute(Some(run.index)));
        let descriptor = wgpu::ComputePassDescriptor { label: Some("compute"), timestamp_writes };
        encoder.begin_compute_pass(&descriptor).forget_lifetime()
    }

    fn dispatch(
        &mut self,
        compute: &mut wgpu::ComputePass<'_>,
        Run { index, pass, bound, .. }: Run<'_>,
        is_shared: bool,
    ) -> u64 {
        let launches = self.launches(index, pass);
        let timer = self.timer.as_mut().filter(|_| is_shared);
        let end = timer.and_then(|timer| timer.pair(Some(index))).map(|(queries, start, end)| {
            compute.write_timestamp(queries, start);
            (queries.clone(), end)
        });
        compute.push_debug_group(&pass.name);
        for Launch { program, batch, textures, offsets } in &launches {
            let Some(pipeline) = self.compiled.programs[index][*program].compute() else {
                continue;
            };
            compute.set_pipeline(pipeline);
            compute.set_bind_group(PASS_GROUP, &bound.groups[*program], offsets);
            textures.iter().for_each(|it| compute.set_bind_group(MATERIAL_GROUP, *it, &[]));
            match pass.command {
                Command::Dispatch([x, y, z]) => compute.dispatch_workgroups(x, y, z),
                Command::DispatchIndirect { access } => {
                    let offset = size_of::<[u32; 4]>() as u64 * u64::from(*batch);
                    compute.dispatch_workgroups_indirect(self.arguments(pass, access), offset)
                }
                _ => {
                    let [across, down] = [0, 1]
                        .map(|axis| pass.attachments.size[axis].div_ceil(SCREEN_WORKGROUP[axis]));
                    compute.dispatch_workgroups(across, down, 1);
                }
            }
        }
        compute.pop_debug_group();
        if let Some((queries, end)) = end {
            compute.write_timestamp(&queries, end);
        }
        launches.len() as u64
    }

    fn render(&mut self, encoder: &mut wgpu::CommandEncoder, run: Run<'_>) -> u64 {
        let Run { index, pass, element, bound, turn, repair } = run;
        let list = if let Turn::Run(Some(list)) = turn {
            Some((list, &self.frame.lists[list]))
        } else {
            None
        };
        let draws_nothing =
            turn == Turn::Blank || list.is_some_and(|(_, list)| list.instances.is_empty());
        if draws_nothing
            && pass
                .accesses
                .iter()
                .all(|access| access.loads.get(element).is_none_or(|load| *load == Load::Keep))
        {
            return 0;
        }
        let mut render = self.begin(encoder, run);
        if let Some(stencil) = pass.attachments.depth.and_then(|(_, state)| state.stencil) {
            render.set_stencil_reference(stencil.reference.into());
        }
        if let Some(Repair { stale, clears_all, size }) = repair {
            if !clears_all {
                self.erasers.erase(&mut render, &self.compiled.plan, pass, stale);
            }
            // What is drawn over the valid tiles in between is there already.
            stale.window().into_iter().for_each(|window| kept::scissor(&mut render, window, size));
        } else if let Some(Window { start, end }) = self.window(pass, element) {
            let size = pass.attachments.size.map(|side| side as f32);
            let [x, y] = [0, 1].map(|axis| (start[axis] * size[axis]).floor() as u32);
            let [right, bottom] = [0, 1].map(|axis| (end[axis] * size[axis]).ceil() as u32);
            render.set_scissor_rect(x, y, right - x, bottom - y);
        }
        if let Command::External { reads } = &pass.command {
            self.hand_over(&mut render.forget_lifetime(), run, reads);
            return 0;
        }
        let programs = &self.compiled.programs[index];
        let view_is_mirrored = self.frame.views[pass.view].elements[element].mirrored;
        if let Some((number, list)) = list {
            let draw = ObjectDraw {
                gpu: self.gpu,
                pass,
                programs,
                groups: &bound.groups,
                materials: self.materials,
                index,
                geometry: self.geometry,
                instances: self.instances,
                objects: &self.frame.scene.objects,
                eye: Eye::of(&self.frame.views[pass.view].table, element),
                view_is_mirrored,
                chosen: self.chosen[index].as_ref(),
                element,
            };
            return draw.record(&mut render, number, list);
        }
        let (raster, mut draws) = (Raster::of(pass, None, view_is_mirrored), 0);
        for Launch { program, textures, offsets, .. } in self.launches(index, pass) {
            let Some(pipeline) = programs[program].render(raster).filter(|_| !draws_nothing) else {
                continue;
            };
            render.set_pipeline(pipeline);
            render.set_bind_group(PASS_GROUP, &bound.groups[program], &offsets);
            textures.iter().for_each(|it| render.set_bind_group(MATERIAL_GROUP, *it, &[]));
            match pass.command {
                Command::Vertices { vertices, instances: Instances::Each(Each::Lights) } => {
                    let (scene, view) = (self.frame.scene, &self.frame.views[pass.view]);
                    return draw::lights_in_view(&mut render, vertices, scene, view, element);
                }
                Command::Vertices { vertices, instances } => {
                    render.draw(0..vertices, 0..self.count(instances))
                }
                Command::DrawIndirect { access } => {
                    render.draw_indirect(self.arguments(pass, access), 0)
                }
                _ => render.draw(0..3, 0..1),
            }
            draws += 1;
        }
        draws
    }

    /// The part of its attachments that an element draws, unless it draws all.
    fn window(&self, pass: &Pass, element: usize) -> Option<Window> {
        let spec = &self.compiled.plan.views[pass.view];
        // Passes of all sizes have the camera for their view, whether or not they draw its picture.
        let is_cropped = spec.camera_keys().is_none() || spec.confines(pass.attachments.size);
        self.frame.views[pass.view].elements[element].window.filter(|_| is_cropped)
    }

    fn hand_over(
        &mut self,
        render: &mut wgpu::RenderPass<'static>,
        Run { pass, element, bound, .. }: Run<'_>,
        reads: &[(String, usize)],
    ) {
        let (memory, attachments) = (self.memory, &pass.attachments);
        let allocation = |access: usize| pass.accesses[access].region.allocation;
        let format = |access: usize| convert::format(memory.shape(allocation(access)).format);
        let buffers = reads.iter().filter(|(_, access)| bound.views[*access].is_none());
        (self.host)(ExternalPass {
            name: &pass.name,
            render,
            color_formats: attachments.colors.iter().map(|color| format(color.access)).collect(),
            depth_format: attachments.depth.map(|(access, _)| format(access)),
            samples: attachments.samples,
            size: attachments.size,
            view: &self.frame.views[pass.view],
            element,
            textures: reads
                .iter()
                .filter_map(|(name, access)| Some((name.as_str(), bound.views[*access].as_ref()?)))
                .collect(),
            buffers: buffers
                .map(|(name, access)| {
                    (name.as_str(), memory.buffer(allocation(*access), self.parity))
                })
                .collect(),
        });
    }

    fn begin<'e>(
        &mut self,
        encoder: &'e mut wgpu::CommandEncoder,
        Run { index, pass, element, bound, repair, .. }: Run<'_>,
    ) -> wgpu::RenderPass<'e> {
        let view = |access: usize| bound.views[access].as_ref();
        let spares_clears = !self.gpu.may_be_tiled() && self.window(pass, element).is_none();
        let colors = pass.attachments.colors.iter().map(|color| {
            let access = &pass.accesses[color.access];
            let load = match access.loads[element] {
                Load::DontCare if spares_clears => Load::Keep,
                load => load,
            };
            let ops = convert::color_operations(load, access.store);
            Some(wgpu::RenderPassColorAttachment {
                view: view(color.access)?,
                depth_slice: color.slice,
                resolve_target: color.resolve.and_then(view),
                ops,
            })
        });
        let depth = pass.attachments.depth.and_then(|(number, _)| {
            let access = &pass.accesses[number];
            Some(convert::depth_attachment(
                view(number)?,
                self.memory.shape(access.region.allocation),
                repair
                    .filter(|it| !it.clears_all)
                    .map(|_| Load::Keep)
                    .or(access.loads.get(element).copied()),
                access.store,
            ))
        });
        let timestamp_writes = self.timer.as_mut().and_then(|timer| timer.around_render(index));
        encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some(&pass.name),
            color_attachments: &colors.collect::<Vec<_>>(),
            depth_stencil_attachment: depth,
            timestamp_writes,
            multiview_mask: convert::view_mask(pass.together),
            ..Default::default()
        })
    }

    fn count(&self, instances: Instances) -> u32 {
        let scene = self.frame.scene;
        match instances {
            Instances::Count(count) => count,
            Instances::Each(Each::Lights) => scene.lights.rows() as u32,
            Instances::Each(Each::Objects) => scene.objects.rows() as u32,
            Instances::Each(Each::Materials) => scene.materials.rows() as u32,
        }
    }
}
