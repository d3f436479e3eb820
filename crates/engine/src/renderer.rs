//! A running pipeline with its scene.

use std::{sync::Arc, time::Instant};

use framewright_executor::{Executor, Frame, Gpu, Pixels, Statistics};
use framewright_graph::Plan;
use framewright_model::Tick;
use framewright_scene::{Camera, Scene, SceneDescription, Views};
use framewright_source::{Diagnostic, Diagnostics, Files};

use crate::{
    Request,
    build::{Build, Builder},
    clock::tick_after,
    watch::Watch,
};

/// The outcome of a change to the files.
#[derive(Debug)]
pub struct Reload {
    /// If not, the last good pipeline and scene keep rendering.
    pub ok: bool,
    pub diagnostics: Diagnostics,
    /// When the change was seen.
    pub noticed: Instant,
}

pub struct Renderer {
    watch: Option<Watch>,
    gpu: Gpu,
    builder: Arc<Builder>,
    request: Request,
    /// The last state of the files that built, which a resize builds from again.
    files: Files,
    warnings: Diagnostics,
    executor: Executor,
    description: Arc<SceneDescription>,
    scene: Scene,
    camera: Option<Camera>,
    views: Views,
    last_tick: Option<Tick>,
}

impl Renderer {
    pub fn new(gpu: &Gpu, files: Files, request: Request) -> Result<Self, Diagnostics> {
        let (gpu, builder) = (gpu.counting_apart(), Arc::<Builder>::default());
        let Build { compiled, scene, warnings, files } = builder.build(&gpu, &files, &request)?;
        let (description, scene) = (scene.description.clone(), Scene::new(scene.description));
        let executor = Executor::new(&gpu, compiled.into(), scene.data(), None)?;
        let views = Views::default();
        Ok(Self {
            watch: None,
            gpu,
            builder,
            request,
            files,
            warnings,
            executor,
            description,
            scene,
            camera: None,
            views,
            last_tick: None,
        })
    }

    /// Swaps a build in whole, or not at all.
    fn install(&mut self, build: Build) -> Result<(), Diagnostics> {
        let description = build.scene.description;
        let changed = (!Arc::ptr_eq(&description, &self.description))
            .then(|| Scene::new(description.clone()));
        self.executor = Executor::new(
            &self.gpu,
            build.compiled.into(),
            changed.as_ref().unwrap_or(&self.scene).data(),
            Some(&self.executor),
        )?;
        if let Some(mut scene) = changed {
            scene.set_camera(self.camera);
            self.last_tick.into_iter().for_each(|tick| scene.advance(tick));
            (self.description, self.scene) = (description, scene);
        }
        (self.files, self.warnings) = (build.files, build.warnings);
        Ok(())
    }

    pub fn warnings(&self) -> &Diagnostics {
        &self.warnings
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
        if size != self.request.size {
            let request = Request { size, ..self.request.clone() };
            self.install(self.builder.build(&self.gpu, &self.files, &request)?)?;
            self.watch.iter().for_each(|watch| watch.set_request(&request));
            self.request = request;
        }
        Ok(())
    }

    pub fn camera(&self) -> Camera {
        self.camera.unwrap_or_else(|| self.scene.camera())
    }

    /// Overrides the scene's camera, through reloads too; `None` gives it back.
    pub fn set_camera(&mut self, camera: Option<Camera>) {
        self.camera = camera;
        self.scene.set_camera(camera);
    }

    /// Builds again in the background whenever a file changes, then calls `wake`.
    pub fn watch(&mut self, wake: impl Fn() + Send + Sync + 'static) -> Result<(), Diagnostic> {
        self.watch = Some(Watch::start(
            self.builder.clone(),
            self.gpu.clone(),
            self.files.clone(),
            self.request.clone(),
            wake,
        )?);
        Ok(())
    }

    /// Swaps in what the background has built, if anything. Of several builds, the newest good one
    /// is taken, and the newest is reported.
    pub fn poll_reload(&mut self) -> Option<Reload> {
        let (mut good, mut reload) = (None, None);
        while let Some(rebuilt) = self.watch.as_ref()?.next() {
            let (ok, diagnostics) = match rebuilt.result {
                Ok(build) => (true, good.insert(build).warnings.clone()),
                Err(errors) => (false, errors),
            };
            reload = Some(Reload { ok, diagnostics, noticed: rebuilt.noticed });
        }
        let reload = reload?;
        match good.map_or(Ok(()), |build| self.install_at_current_size(build)) {
            Err(diagnostics) if reload.ok => Some(Reload { ok: false, diagnostics, ..reload }),
            _ => Some(reload),
        }
    }

    /// The window may have been resized while the build ran.
    fn install_at_current_size(&mut self, build: Build) -> Result<(), Diagnostics> {
        let is_current = build.compiled.display == self.request.size;
        self.install(if is_current {
            build
        } else {
            self.builder.build(&self.gpu, &build.files, &self.request)?
        })
    }

    /// Submits the frame at `time` seconds, without waiting for the GPU.
    pub fn frame(&mut self, time: f64) -> Result<(), Diagnostics> {
        let tick = *self.last_tick.insert(tick_after(self.last_tick, time));
        self.scene.advance(tick);
        self.views.update(&self.executor.plan().views, &self.scene, tick);
        let schedule = self.executor.schedule(self.views.frames());
        let lists = self.scene.draw_lists(&schedule.requests, &self.views);
        Ok(self.executor.run(
            &schedule,
            &Frame { tick, scene: self.scene.data(), views: self.views.frames(), lists: &lists },
            &mut |_| (),
        )?)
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

    /// Waits for the GPU, and gives the figures since the last call.
    pub fn take_statistics(&mut self) -> Statistics {
        self.executor.take_statistics()
    }
}
