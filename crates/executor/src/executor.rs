//! One plan's GPU objects, and its frames.

use std::{collections::VecDeque, sync::Arc, task::Poll};

use framewright_graph::{
    Diagnostic, Plan,
    plan::{Command, Pass, TableName},
};
use framewright_model::{
    BACKGROUND_TRANSPARENCY, DrawList, Image, Input, PrintLog, SceneData, Tick, ViewFrame, ViewSpec,
};

use crate::{
    ExternalPass, Gpu, Pixels, Schedule, Statistics,
    assets::Assets,
    bindings::{Binder, PassBindings},
    data::Data,
    draw::{ChosenDraws, Instances},
    encode::Recorder,
    frame_tables::FrameTables,
    geometry::Geometry,
    kept::Erasers,
    materials::MaterialGroups,
    memory::{Memory, Parity},
    output::{
        self, Alpha, Inspection, Inspector, Placement, Presenter, Readback, Rectangle, Shown,
    },
    params::{self, Params},
    pipelines::Program,
    restarts::Restarts,
    schedule::{Repairs, Scheduler},
    statistics::Totals,
    timing::Timer,
};

const FRAMES_IN_FLIGHT: usize = 2;
/// The instance buffer starts with room for every object in every draw, up to this many rows.
const MOST_INSTANCES_RESERVED: u64 = 1 << 22;

/// All that can be made of a plan away from the frame loop.
pub struct Compiled {
    pub plan: Plan,
    /// From [`Pipelines::build`](crate::Pipelines::build).
    pub programs: Vec<Vec<Program>>,
    /// One for each of the plan's images.
    pub images: Vec<Arc<Image>>,
    pub display: [u32; 2],
}

impl Compiled {
    /// A browser compiles the shaders again, and may refuse one some time after it was handed over.
    pub fn verdict(&self) -> Poll<Result<(), Diagnostic>> {
        let mut all = Poll::Ready(Ok(()));
        for (pass, programs) in self.plan.passes.iter().zip(&self.programs) {
            for verdict in programs.iter().flat_map(Program::verdicts) {
                if verdict.map_err(|error| error.at(&pass.span))?.is_pending() {
                    all = Poll::Pending;
                }
            }
        }
        all
    }
}

/// Ways to run a frame that change no pixel.
#[derive(Clone, Copy, Debug)]
pub struct Switches {
    /// Takes timestamps around each pass, which costs a little time.
    pub time_passes: bool,
    /// Hands wgpu the plan's barrier batches; otherwise it finds every transition alone.
    pub announce_barriers: bool,
}

impl Default for Switches {
    fn default() -> Self {
        Self { time_passes: true, announce_barriers: true }
    }
}

pub struct Frame<'a> {
    pub tick: Tick,
    pub input: Input,
    pub scene: &'a SceneData,
    /// One for each of the plan's views.
    pub views: &'a [ViewFrame],
    /// One for each of the schedule's requests.
    pub lists: &'a [DrawList],
    pub switches: Switches,
}

pub struct Executor {
    gpu: Gpu,
    compiled: Arc<Compiled>,
    /// Of the scene's meshes and textures, as they are bound.
    assets_revision: u64,
    movers_revision: u64,
    params: Params,
    memory: Memory,
    assets: Assets,
    geometry: Geometry,
    data: Data,
    bindings: Vec<PassBindings>,
    materials: MaterialGroups,
    instances: Instances,
    /// By pass.
    chosen: Vec<Option<ChosenDraws>>,
    erasers: Erasers,
    restarts: Restarts,
    scheduler: Scheduler,
    presenter: Presenter,
    /// In the last frame, if the scene asks for a clear background.
    background_alpha: Option<f32>,
    inspector: Inspector,
    timer: Option<Timer>,
    totals: Totals,
    tables: FrameTables,
    /// The next frame's.
    parity: Parity,
    /// How many frames have gone into the history.
    history_frames: u64,
    in_flight: VecDeque<wgpu::SubmissionIndex>,
}

impl Executor {
    /// Takes over the history and whatever else fits from `old`, which stays usable.
    pub fn new(
        gpu: &Gpu,
        compiled: Arc<Compiled>,
        scene: &SceneData,
        old: Option<&Self>,
    ) -> Result<Self, Diagnostic> {
        if old.is_some() {
            gpu.forget_late_errors();
        }
        gpu.guarded("making the pipeline's textures and buffers", || {
            let plan = &compiled.plan;
            let memory = Memory::new(gpu, plan, old.map(|old| (&old.memory, old.parity)));
            let mut assets = old.map(|old| old.assets.clone()).unwrap_or_default();
            let same_assets = old.filter(|old| old.assets_revision == scene.assets_revision);
            let geometry =
                Geometry::new(gpu, plan, (scene, &mut assets), old.map(|old| &old.geometry))?;
            let (data, bindings) = Binder {
                gpu,
                compiled: &compiled,
                memory: &memory,
                assets: &mut assets,
                scene,
                geometry: &geometry,
            }
            .bind(same_assets.map(|old| &old.data));
            let mut materials = MaterialGroups::new(&compiled, old.map(|old| &old.materials));
            materials.follow(gpu, &mut assets, scene);
            assets.drop_unused(scene, &compiled.images);
            let object_passes =
                plan.passes.iter().filter(|pass| matches!(pass.command, Command::Objects(_)));
            let most_instances = object_passes.map(|pass| u64::from(pass.elements)).sum::<u64>()
                * u64::from(plan.capacities.objects);
            Ok(Self {
                gpu: gpu.clone(),
                assets_revision: scene.assets_revision,
                movers_revision: scene.movers_revision,
                params: Params::new(plan),
                chosen: ChosenDraws::of(gpu, plan, old.map_or(&[], |old| &old.chosen)),
                erasers: Erasers::new(gpu, plan, old.map(|old| &old.erasers)),
                restarts: old.map(|old| old.restarts.clone()).unwrap_or_default(),
                instances: Instances::new(gpu, most_instances.min(MOST_INSTANCES_RESERVED)),
                scheduler: Scheduler::new(plan),
                presenter: old.map(|old| old.presenter.for_next_plan()).unwrap_or_default(),
                background_alpha: old.and_then(|old| old.background_alpha),
                inspector: old.map(|old| old.inspector.clone()).unwrap_or_default(),
                timer: Timer::new(
                    gpu,
                    2 + plan
                        .passes
                        .iter()
                        .map(|pass| pass.elements + u32::from(pass.chosen().is_some()))
                        .sum::<u32>(),
                ),
                totals: Totals::new(plan),
                tables: FrameTables::new(plan, old.map(|old| &old.tables)),
                parity: 0,
                history_frames: old
                    .filter(|_| memory.kept_history)
                    .map_or(0, |it| it.history_frames),
                in_flight: VecDeque::new(),
                compiled,
                memory,
                assets,
                data,
                bindings,
                materials,
                geometry,
            })
        })?
    }

    pub fn plan(&self) -> &Plan {
        &self.compiled.plan
    }

    /// The plan's, with the params' values in their keys.
    pub fn views(&self) -> &[ViewSpec] {
        &self.params.views
    }

    /// Uploads and binds the meshes and textures that the scene has gained, and frees those that it has lost.
    pub fn follow(&mut self, scene: &SceneData) -> Result<(), Diagnostic> {
        // What has started to move must leave the pictures of passes that rest.
        if std::mem::replace(&mut self.movers_revision, scene.movers_revision)
            != scene.movers_revision
        {
            self.scheduler = Scheduler::new(&self.compiled.plan);
        }
        if scene.assets_revision == self.assets_revision {
            return Ok(());
        }
        let (gpu, compiled) = (&self.gpu.clone(), self.compiled.clone());
        let plan = &compiled.plan;
        gpu.guarded("uploading meshes and textures", || {
            let Self { compiled, memory, assets, .. } = self;
            self.materials.follow(gpu, assets, scene);
            assets.drop_unused(scene, &compiled.images);
            let geometry = Geometry::new(gpu, plan, (scene, assets), Some(&self.geometry))?;
            if geometry.buffer() != self.geometry.buffer() {
                let mut binder =
                    Binder { gpu, compiled, memory, assets, scene, geometry: &geometry };
                (self.data, self.bindings) = binder.bind(Some(&self.data));
                self.params
                    .values
                    .iter()
                    .enumerate()
                    .for_each(|(at, it)| self.data.set_param(at, it));
            }
            self.geometry = geometry;
            Ok::<_, Diagnostic>(())
        })??;
        self.scheduler = Scheduler::new(plan);
        self.assets_revision = scene.assets_revision;
        Ok(())
    }

    pub fn set_param(&mut self, name: &str, value: &[f32]) -> Result<(), Diagnostic> {
        let plan = &self.compiled.plan;
        if let Some(param) = self.params.set(plan, name, value)? {
            self.data.set_param(param, value);
            // Resting passes may feed each other, so they all wake.
            if plan.passes.iter().any(|pass| pass.rest.is_some() && params::is_used_by(pass, param))
            {
                self.scheduler = Scheduler::new(plan);
            }
        }
        Ok(())
    }

    /// Makes the next frame replace the last one, and not follow it. A frame never writes the
    /// history that it reads, so that is still there.
    pub fn rewind(&mut self) {
        self.parity = (self.parity + 1) % self.memory.parities();
        self.history_frames = self.history_frames.saturating_sub(1);
        self.scheduler.rewind();
        self.tables.rewind();
    }

    /// Decides what runs in the next frame. Each schedule must then be [run](Self::run).
    pub fn schedule(&mut self, views: &[ViewFrame], time: f64, repairs: Repairs<'_>) -> Schedule {
        self.scheduler.next(&self.compiled.plan, views, time, repairs)
    }

    /// Uploads the scene's objects ahead of the frame, for a caller that has time to spare.
    pub fn upload_objects(&mut self, scene: &SceneData) -> Result<(), Diagnostic> {
        self.gpu.guarded("uploading objects", || {
            let objects = |table| (table == TableName::Objects).then_some(&scene.objects);
            self.data.update(&self.gpu, objects);
        })
    }

    /// Submits a frame, without waiting for it. `host` fills the external passes.
    pub fn run(
        &mut self,
        schedule: &Schedule,
        frame: &Frame<'_>,
        host: &mut dyn FnMut(ExternalPass<'_>),
    ) -> Result<(), Diagnostic> {
        _ = self.compiled.verdict()?;
        self.gpu.clone().guarded("running a frame", || {
            self.upload(schedule, frame);
            let mut encoder = self.gpu.encoder("frame");
            let mut timer = self.timer.as_mut().filter(|_| frame.switches.time_passes);
            if let Some(timer) = &mut timer {
                timer.collect(&self.gpu, &mut self.totals);
                timer.begin_frame();
            }
            let plan = &self.compiled.plan;
            self.geometry.update(
                (&self.gpu, &mut encoder),
                frame.scene,
                &plan.capacities,
                timer.as_deref_mut(),
            );
            for allocation in self.restarts.due(plan, &self.params, frame) {
                self.memory.restart(&mut encoder, allocation, self.parity);
            }
            let mut recorder = Recorder {
                gpu: &self.gpu,
                host,
                compiled: &self.compiled,
                memory: &self.memory,
                parity: self.parity,
                bindings: &self.bindings,
                materials: &self.materials,
                geometry: &self.geometry,
                instances: &self.instances,
                chosen: &mut self.chosen,
                erasers: &self.erasers,
                frame,
                timer: timer.as_deref_mut(),
            };
            recorder.record(&mut encoder, schedule, &mut self.totals);
            if let Some(timer) = timer {
                timer.end_frame(&mut encoder);
            }
            self.in_flight.push_front(self.gpu.queue().submit([encoder.finish()]));
            self.in_flight.truncate(FRAMES_IN_FLIGHT + 1);
            self.parity = (self.parity + 1) % self.memory.parities();
            self.history_frames += 1;
            self.totals.frames += 1;
        })?;
        self.gpu.late_error()
    }

    fn upload(
        &mut self,
        schedule: &Schedule,
        Frame { tick, input, scene, views, lists, .. }: &Frame<'_>,
    ) {
        self.tables.set_frame(*tick, scene, self.history_frames > 0);
        self.background_alpha =
            scene.environment.get(BACKGROUND_TRANSPARENCY, 0).map(|it| 1.0 - it[0]);
        self.tables.set_input(*input, self.placement());
        self.data.update(&self.gpu, |table| {
            Some(match table {
                TableName::Frame(display) => &self.tables.frames[&display],
                TableName::Input => &self.tables.input,
                TableName::Environment => &scene.environment,
                TableName::Objects => &scene.objects,
                TableName::Materials => &scene.materials,
                TableName::Lights => &scene.lights,
                TableName::View(view) => &views[view].table,
            })
        });
        self.instances.upload(&self.gpu, lists);
        for (index, pass) in self.compiled.plan.passes.iter().enumerate() {
            if let Some(chosen) = &mut self.chosen[index] {
                let turns = &schedule.turns[index];
                chosen.prepare((&self.gpu, &self.geometry, &self.instances), pass, turns, lists);
            }
            if let Some(buffer) = &self.bindings[index].clip_plane {
                // From a fragment's x and y in pixels, where it was from those of clip space.
                let [x, y, z, w] = views[pass.view].elements[0].clip_plane.unwrap_or_default();
                let [width, height] = pass.attachments.size.map(|side| side as f32);
                let plane = [2.0 * x / width, -2.0 * y / height, z, w - x + y];
                self.gpu.queue().write_buffer(buffer, 0, bytemuck::cast_slice(&plane));
            }
        }
    }

    /// Waits until at most two frames are unfinished.
    pub fn throttle(&mut self) {
        if let Some(oldest) = self.in_flight.get(FRAMES_IN_FLIGHT) {
            self.gpu.wait_for(Some(oldest.clone()));
        }
    }

    fn shown<'a>(
        memory: &'a Memory,
        plan: &'a Plan,
        next_parity: Parity,
        output: usize,
    ) -> Shown<'a> {
        Shown {
            memory,
            region: &plan.outputs[output].region,
            parity: (next_parity + 1) % memory.parities(),
        }
    }

    /// Draws the last frame's output into `texture`, or a part of it, scaled, and sRGB-encoded once.
    pub fn present(
        &mut self,
        texture: &wgpu::Texture,
        part: Option<Rectangle>,
    ) -> Result<(), Diagnostic> {
        part.map(|part| part.check_within(texture)).transpose()?;
        self.draw_output(
            texture,
            part,
            self.alpha(|background| Alpha::Premultiplied { background }),
        )
    }

    /// Whether the scene asks for a clear background, if only at times.
    pub fn has_clear_background(&self) -> bool {
        self.background_alpha.is_some()
    }

    fn alpha(&self, kept: fn(f32) -> Alpha) -> Alpha {
        self.background_alpha.filter(|&alpha| alpha < 1.0).map_or(Alpha::Opaque, kept)
    }

    fn draw_output(
        &mut self,
        texture: &wgpu::Texture,
        part: Option<Rectangle>,
        alpha: Alpha,
    ) -> Result<(), Diagnostic> {
        let plan = &self.compiled.plan;
        let shown = Self::shown(&self.memory, plan, self.parity, 0);
        self.gpu.guarded("presenting", || {
            self.presenter.present(&self.gpu, &shown, plan.present, alpha, texture, part)
        })
    }

    /// Where the output lies on the display.
    pub fn placement(&self) -> Placement {
        let Compiled { plan, display, .. } = &*self.compiled;
        let output = self.memory.shape(plan.outputs[0].region.allocation).size;
        Placement::new(output, Rectangle { corner: [0; 2], size: *display }, plan.present)
    }

    /// Starts to read the presented picture, as sRGB bytes, RGBA, with straight alpha.
    pub fn request_display(&mut self) -> Result<Readback, Diagnostic> {
        let texture = self.gpu.guarded("making the display's texture", || {
            output::display_texture(&self.gpu, self.compiled.display)
        })?;
        let alpha = self.alpha(|background| Alpha::Straight { background });
        self.draw_output(&texture, None, alpha)?;
        self.gpu
            .guarded("reading the picture", || output::request_display(&self.gpu, &texture, alpha))
    }

    /// The linear values of one of the plan's outputs.
    pub fn read_output(&self, output: usize) -> Result<Pixels, Diagnostic> {
        let shown = Self::shown(&self.memory, &self.compiled.plan, self.parity, output);
        self.gpu.guarded("reading a target", || output::read_values(&self.gpu, &shown))?
    }

    /// Starts to read one of the plan's outputs that is a buffer.
    pub fn request_buffer(&self, output: usize) -> Result<Readback, Diagnostic> {
        let Shown { region, parity, .. } =
            Self::shown(&self.memory, &self.compiled.plan, self.parity, output);
        let buffer = self.memory.buffer(region.allocation, parity);
        self.gpu.guarded("reading a buffer", || Readback::of(&self.gpu, buffer, <[u8]>::to_vec))
    }

    fn print_logs(&self) -> impl Iterator<Item = (&Pass, &wgpu::Buffer)> {
        let passes = self.plan().passes.iter().zip(&self.bindings);
        passes.filter_map(|(pass, bindings)| Some((pass, bindings.print_log.as_ref()?)))
    }

    /// Gives each pass that prints the log that it starts its next frame with.
    pub fn write_logs(&self, log: impl Fn(&Pass) -> PrintLog) {
        for (pass, buffer) in self.print_logs() {
            self.gpu.queue().write_buffer(buffer, 0, bytemuck::bytes_of(&log(pass)));
        }
    }

    /// Waits for the GPU.
    pub fn read_logs(&self) -> Result<Vec<(&Pass, PrintLog)>, Diagnostic> {
        let read = |(pass, buffer)| {
            Ok((pass, Readback::of(&self.gpu, buffer, bytemuck::pod_read_unaligned).wait()?))
        };
        self.print_logs().map(read).collect()
    }

    /// Looks inside one of the plan's outputs, as the last frame left it.
    pub fn inspect(&mut self, output: usize) -> Inspection<'_> {
        let shown = Self::shown(&self.memory, &self.compiled.plan, self.parity, output);
        Inspection { gpu: &self.gpu, shown, pipelines: &mut self.inspector }
    }

    /// Waits for the GPU, and gives the figures since the last call.
    pub fn take_statistics(&mut self) -> Statistics {
        self.gpu.wait();
        if let Some(timer) = &mut self.timer {
            timer.collect(&self.gpu, &mut self.totals);
        }
        let plan = &self.compiled.plan;
        std::mem::replace(&mut self.totals, Totals::new(plan))
            .means(plan, std::mem::take(&mut self.gpu.created()))
    }
}
