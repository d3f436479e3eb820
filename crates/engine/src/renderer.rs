//! A running pipeline with its scene.

mod background;

use std::{collections::BTreeMap, path::PathBuf, sync::Arc};

use framewright_assets::{Model, ModelRequest};
use framewright_executor::{
    Executor, ExternalPass, Frame, Gpu, Inspection, Pixels, Statistics, Switches,
};
use framewright_graph::{Plan, Target};
use framewright_model::{DrawList, DrawRequest, ShaderRequest, Tick};
use framewright_scene::{Camera, Scene, Views};
use framewright_source::{Diagnostic, Diagnostics, Files, Folder};

use self::background::Asked;
pub use self::background::Reload;
use crate::{
    Clock, Request,
    build::{Build, Builder, LoadedScene},
    clock::tick_after,
    watch::Watch,
};

pub struct Renderer {
    pub switches: Switches,
    watch: Option<Watch>,
    asked: Option<Asked>,
    gpu: Gpu,
    builder: Arc<Builder>,
    request: Request,
    /// The last state of the files that built, which a resize builds from again.
    files: Files,
    warnings: Diagnostics,
    targets: Vec<Target>,
    executor: Executor,
    /// What the executor was built for.
    loaded: LoadedScene,
    scene: Scene,
    camera: Option<Camera>,
    views: Views,
    /// Values set by a host program, which outlast reloads.
    params: BTreeMap<String, Vec<f32>>,
    last_tick: Option<Tick>,
    next_index: Option<u64>,
    /// The time at which the scene stands still.
    held_at: Option<f64>,
}

impl Renderer {
    pub fn new(gpu: &Gpu, files: Files, request: Request) -> Result<Self, Diagnostics> {
        let gpu = gpu.counting_apart();
        let builder = Arc::new(Builder::on(&gpu, request.progress.clone()));
        let Build { compiled, scene: loaded, targets, warnings, files, request } =
            builder.build(&gpu, &files, &request, None)?;
        let mut scene = Scene::new(loaded.description.clone());
        scene.fit(&compiled.plan.views);
        let executor = Executor::new(&gpu, compiled.into(), scene.data(), None)?;
        let (views, params) = Default::default();
        Ok(Self {
            switches: Switches::default(),
            watch: None,
            asked: None,
            gpu,
            builder,
            request,
            files,
            warnings,
            targets,
            executor,
            loaded,
            scene,
            camera: None,
            views,
            params,
            last_tick: None,
            next_index: None,
            held_at: None,
        })
    }

    /// Swaps a build in whole, or not at all.
    fn install(&mut self, mut build: Build, request: &Request) -> Result<(), Diagnostics> {
        let description = build.scene.description.clone();
        let mut changed = (!Arc::ptr_eq(&description, &self.loaded.description))
            .then(|| self.scene.reloaded(description.clone()));
        changed.iter_mut().for_each(|scene| scene.advance(self.last_tick.unwrap_or_default()));
        let scene = changed.as_ref().unwrap_or(&self.scene);
        // The window, or the host's scene, may have changed while the build ran.
        if !build.request.matches(request) || *build.scene.profile != *scene.profile() {
            let live = LoadedScene { description, profile: Arc::new(scene.profile().clone()) };
            build = self.builder.build(&self.gpu, &build.files, request, Some(&live))?;
        }
        self.executor =
            Executor::new(&self.gpu, build.compiled.into(), scene.data(), Some(&self.executor))?;
        if let Some(scene) = changed {
            self.scene = scene;
        }
        self.scene.fit(&self.executor.plan().views);
        self.targets = build.targets;
        (self.loaded, self.files, self.warnings, self.request) =
            (build.scene, build.files, build.warnings, build.request);
        Ok(())
    }

    /// Builds on this thread, from the last good files. On failure nothing changes.
    fn rebuild(&mut self, request: Request) -> Result<(), Diagnostics> {
        let built =
            self.builder.build(&self.gpu, &self.files, &request, Some(&self.running().scene));
        let result = built.and_then(|build| self.install(build, &request));
        self.watch.iter().for_each(|watch| watch.update(self.running(), &self.files));
        result
    }

    /// Changes the size, settings or inputs, and recompiles if that is a change.
    pub fn reconfigure(&mut self, change: impl FnOnce(&mut Request)) -> Result<(), Diagnostics> {
        let mut request = self.request.clone();
        change(&mut request);
        if request.matches(&self.request) { Ok(()) } else { self.rebuild(request) }
    }

    pub fn set_param(&mut self, name: &str, value: &[f32]) -> Result<(), Diagnostics> {
        self.executor.set_param(name, value)?;
        self.params.insert(name.to_owned(), value.to_vec());
        Ok(())
    }

    /// Sets these params, and gives all others back to the files. Unknown names are passed over.
    pub fn replace_params(&mut self, params: BTreeMap<String, Vec<f32>>) {
        let old = std::mem::replace(&mut self.params, params);
        for name in old.keys().filter(|name| !self.params.contains_key(*name)) {
            if let Some(written) = self.executor.plan().params.get(name).cloned() {
                _ = self.executor.set_param(name, &written.value);
            }
        }
    }

    pub fn scene(&self) -> &Scene {
        &self.scene
    }

    /// Changes take effect at the next frame, which recompiles if it must.
    pub fn scene_mut(&mut self) -> &mut Scene {
        &mut self.scene
    }

    pub fn load_model(&self, name: &str) -> Result<Arc<Model>, Diagnostics> {
        // A snapshot would go on saying that a file is missing or broken after it has been mended.
        let files = self.files.refreshed().unwrap_or_else(|| self.files.clone());
        let path = files.resolve(name, None, Folder::Scenes)?;
        Ok(self
            .builder
            .scenes
            .assets
            .load_model(&files, &ModelRequest { path, all_tangents: false })?)
    }

    /// Finds a material's shader, and refuses one that does not compose.
    pub fn find_shader(&self, name: &str) -> Result<PathBuf, Diagnostics> {
        let file = self.files.resolve(name, None, Folder::Shaders)?;
        self.builder.shaders.compose(
            &self.files,
            &ShaderRequest { file: file.clone(), defines: BTreeMap::new(), material: None },
        )?;
        Ok(file)
    }

    pub fn warnings(&self) -> &Diagnostics {
        &self.warnings
    }

    /// What is running, which lags behind what has been [asked](Self::ask) for.
    pub fn request(&self) -> &Request {
        &self.request
    }

    /// The state of the files that is running.
    pub fn files(&self) -> &Files {
        &self.files
    }

    pub fn targets(&self) -> &[Target] {
        &self.targets
    }

    pub fn plan(&self) -> &Plan {
        self.executor.plan()
    }

    /// What the plan's targets and buffers take.
    pub fn memory_bytes(&self) -> u64 {
        self.plan().memory.bytes
    }

    pub fn size(&self) -> [u32; 2] {
        self.request.size
    }

    /// On failure the old size stays.
    pub fn resize(&mut self, size: [u32; 2]) -> Result<(), Diagnostics> {
        self.reconfigure(|request| request.size = size)
    }

    /// Keeps the scene and the shaders' clock at one time, while views go on fading.
    pub fn hold_scene(&mut self, time: Option<f64>) {
        self.held_at = time;
    }

    pub fn camera(&self) -> Camera {
        self.camera.unwrap_or_else(|| self.scene.camera())
    }

    /// Overrides the scene's camera, through reloads too; `None` gives it back.
    pub fn set_camera(&mut self, camera: Option<Camera>) {
        self.camera = camera;
        self.scene.set_camera(camera);
    }

    /// Gives the next frame the index 0. History stays.
    pub fn count_frames_anew(&mut self) {
        self.last_tick = None;
    }

    /// Submits the frame at `time` seconds, without waiting for the GPU.
    pub fn frame(&mut self, time: f64) -> Result<(), Diagnostics> {
        self.frame_with(time, &mut |_| ())
    }

    /// Submits the frame that `clock` stands at. Renderers that share a clock agree on the frame's
    /// index, however many each has drawn. While the clock stands still this draws the last frame
    /// again, from the same history.
    pub fn frame_on(&mut self, clock: &Clock) -> Result<(), Diagnostics> {
        self.next_index = Some(clock.frame());
        self.frame(clock.seconds())
    }

    /// Like [`frame`](Self::frame), with `host` filling the external passes.
    pub fn frame_with(
        &mut self,
        time: f64,
        host: &mut dyn FnMut(ExternalPass<'_>),
    ) -> Result<(), Diagnostics> {
        if !time.is_finite() {
            return Err(
                Diagnostic::error(format!("a frame's time must be finite, not {time}")).into()
            );
        }
        let next = tick_after(self.last_tick, time);
        let next = Tick { index: self.next_index.take().unwrap_or(next.index), ..next };
        let redrawn = self.last_tick.filter(|last| (last.time, last.index) == (time, next.index));
        let views_tick = *self.last_tick.insert(redrawn.unwrap_or(next));
        let tick = self.held_at.map_or(views_tick, |time| Tick { time, delta: 0.0, ..views_tick });
        self.scene.fit(&self.executor.plan().views);
        if redrawn.is_some() {
            self.scene.advance(Tick { time: tick.time - tick.delta, ..tick });
            self.views.rewind();
            self.executor.rewind();
        }
        self.scene.advance(tick);
        if *self.scene.profile() != *self.loaded.profile {
            self.rebuild(self.request.clone())?;
        }
        self.executor.follow(self.scene.data())?;
        self.apply_params();
        self.views.set_displacing(&self.executor.plan().displacing);
        self.views.update(&self.executor.plan().views, &self.scene, views_tick);
        self.scene.assign_shadow_views(&self.views);
        let schedule = self.executor.schedule(self.views.frames());
        let lists = self.draw_lists(&schedule.requests)?;
        self.scene.animate_drawn(&lists);
        Ok(self.executor.run(
            &schedule,
            &Frame {
                tick,
                scene: self.scene.data(),
                views: self.views.frames(),
                lists: &lists,
                switches: self.switches,
            },
            host,
        )?)
    }

    /// Where many objects have moved, they are uploaded while other threads cull them.
    fn draw_lists(&mut self, requests: &[DrawRequest]) -> Result<Vec<DrawList>, Diagnostic> {
        let Self { scene, views, executor, .. } = self;
        if !scene.is_busy() {
            return Ok(scene.draw_lists(requests, views));
        }
        let mut lists = Vec::new();
        rayon::in_place_scope(|scope| {
            scope.spawn(|_| lists = scene.draw_lists(requests, views));
            executor.upload_objects(scene.data())
        })?;
        Ok(lists)
    }

    /// The host's values win over the request's settings, and those over the scene's.
    fn apply_params(&mut self) {
        let is_set = |name: &String| {
            self.params.contains_key(name)
                || self.request.settings.iter().any(|(set, _)| set == name)
        };
        for (name, value) in
            self.scene.data().params.iter().filter(|(name, _)| !is_set(name)).chain(&self.params)
        {
            // A scene serves many pipelines, and an edit may take a param away.
            _ = self.executor.set_param(name, value);
        }
    }

    /// Waits until at most two frames are unfinished.
    pub fn throttle(&mut self) {
        self.executor.throttle();
    }

    /// Draws the last frame's output into `texture`, scaled, and sRGB-encoded once.
    pub fn present(&mut self, texture: &wgpu::Texture) -> Result<(), Diagnostics> {
        Ok(self.executor.present(texture)?)
    }

    /// The presented picture as sRGB bytes, RGBA.
    pub fn read_display(&mut self) -> Result<Vec<u8>, Diagnostics> {
        Ok(self.executor.read_display()?)
    }

    /// The linear values of the output, or of a version that the request keeps.
    pub fn read_target(&mut self, name: Option<&str>) -> Result<Pixels, Diagnostics> {
        let outputs = &self.plan().outputs;
        let index = name.map_or(Ok(0), |name| {
            let missing = || {
                Diagnostic::error(format!("`{name}` was not kept"))
                    .suggest(name, outputs.iter().map(|output| &output.name))
            };
            outputs.iter().rposition(|output| output.name == name).ok_or_else(missing)
        })?;
        Ok(self.executor.read_output(index)?)
    }

    /// The version that the request inspects, if the pipeline has it.
    pub fn inspected(&mut self) -> Option<Inspection<'_>> {
        let name = self.request.inspect.as_ref()?;
        let index = self.plan().outputs.iter().rposition(|output| output.name == *name)?;
        Some(self.executor.inspect(index))
    }

    /// Waits for the GPU, and gives the figures since the last call.
    pub fn take_statistics(&mut self) -> Statistics {
        self.executor.take_statistics()
    }
}
