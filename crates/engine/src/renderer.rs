//! A running pipeline, and its sight of a world.

mod background;
pub mod debug;
mod frame;
mod loading;
mod output;
mod params;
mod sight;

use std::sync::{Arc, Mutex, MutexGuard};

use framewright_analysis::LoadedScene;
use framewright_executor::{Executor, Gpu, Switches};
use framewright_graph::{Plan, Target};
use framewright_model::{Input, Tick};
use framewright_scene::SceneId;
use framewright_source::{Diagnostics, Files};
use framewright_threads::Background;
use framewright_views::{CameraChoice, Ledgers, Stage, Views};

use self::{background::Asked, params::ParamValues};
pub use self::{background::Reload, loading::Preload};
use crate::{
    Request,
    build::{Build, Builder},
    library::Library,
    scenery::{Scenery, lock},
    watch::{AddedScene, Watch},
};

pub struct Renderer {
    pub switches: Switches,
    /// What the next frame's shaders are given.
    pub input: Input,
    /// Whose prints a watched frame records.
    pub chosen: debug::Chosen,
    watch: Option<Watch>,
    asked: Option<Asked>,
    preloaders: Vec<Background>,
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
    /// It stays set for as long as that build fails.
    needs_rebuild: bool,

    scenery: Arc<Mutex<Scenery>>,
    library: Arc<Library>,
    releases_answered: u64,
    /// The one that its request names, and those that it has loaded since. It reloads only these.
    own_scene: Option<SceneId>,
    added: Vec<AddedScene>,
    stage: Stage,
    is_stage_new: bool,
    views: Views,
    ledgers: Ledgers,

    host_params: ParamValues,
    scene_params: ParamValues,
    /// Those that go back to what the pipeline's files say.
    lapsed_params: Vec<String>,
    last_tick: Option<Tick>,
    next_index: Option<u64>,
    /// The time at which the scene stands still.
    held_at: Option<f64>,
}

/// A world, and all that is needed to begin drawing it.
struct Start {
    scenery: Arc<Mutex<Scenery>>,
    library: Arc<Library>,
    own_scene: Option<SceneId>,
    stage: Stage,
}

impl Renderer {
    pub fn new(gpu: &Gpu, files: Files, request: Request) -> Result<Self, Diagnostics> {
        let gpu = gpu.counting_apart();
        let builder = Builder::on(&gpu, request.progress.clone());
        let build = builder.build(&gpu, &files, &request, None)?;
        let Scenery { mut world, mut player } = Scenery::default();
        let description = (!request.empty_scene).then(|| build.scene.description.clone());
        let start = Start {
            own_scene: description.map(|description| player.load(&mut world, description)),
            stage: Stage::new(&world, CameraChoice::Active),
            scenery: Arc::new(Mutex::new(Scenery { world, player })),
            library: Arc::new(Library::new(&files)),
        };
        Self::start(gpu, builder, build, start)
    }

    /// Another renderer of the same world. The request's scene counts for nothing.
    pub fn sharing(&self, files: Files, request: Request) -> Result<Self, Diagnostics> {
        let (gpu, builder) = (self.gpu.counting_apart(), self.builder.sharing_assets());
        let stage = Stage::new(&self.scenery().world, CameraChoice::Active);
        let live = LoadedScene {
            profile: Arc::new(stage.profile().clone()),
            ..builder.analyzer.empty().clone()
        };
        let build =
            builder.build(&gpu, &files, &Request { empty_scene: true, ..request }, Some(&live))?;
        let (scenery, library) = (self.scenery.clone(), self.library.clone());
        Self::start(gpu, builder, build, Start { scenery, library, own_scene: None, stage })
    }

    fn start(gpu: Gpu, builder: Builder, build: Build, start: Start) -> Result<Self, Diagnostics> {
        let Build { compiled, scene: loaded, targets, warnings, files, request } = build;
        let Start { scenery, library, own_scene, stage } = start;
        Ok(Self {
            switches: Switches::default(),
            input: request.input,
            chosen: debug::Chosen::default(),
            watch: None,
            asked: None,
            preloaders: Vec::new(),
            executor: Executor::new(&gpu, compiled.into(), stage.data(), None)?,
            gpu,
            builder: Arc::new(builder),
            request,
            files,
            warnings,
            targets,
            loaded,
            needs_rebuild: false,
            scenery,
            library,
            releases_answered: 0,
            own_scene,
            added: Vec::new(),
            stage,
            is_stage_new: true,
            views: Views::default(),
            ledgers: Ledgers::default(),
            host_params: ParamValues::new(),
            scene_params: ParamValues::new(),
            lapsed_params: Vec::new(),
            last_tick: None,
            next_index: None,
            held_at: None,
        })
    }

    /// Swaps a build in whole, or not at all.
    fn install(&mut self, mut build: Build, request: &Request) -> Result<(), Diagnostics> {
        let shared = self.scenery.clone();
        let own = self.own_scene.map(|id| (id, build.scene.description.clone()));
        let description = own.as_ref().map_or(&self.loaded.description, |(_, it)| it).clone();
        let edited = own.filter(|_| !Arc::ptr_eq(&description, &self.loaded.description));
        // The world stays locked until its reloaded copy has taken its place, or has been refused.
        let reloaded = edited.map(|(id, description)| {
            let scenery = lock(&shared);
            let mut copy = scenery.clone();
            copy.player.reload(&mut copy.world, id, description);
            (Stage::new(&copy.world, self.stage.choice().clone()), copy, scenery)
        });
        let stage = reloaded.as_ref().map_or(&self.stage, |(stage, ..)| stage);
        // The window, or the world, may have changed while the build ran.
        if !build.request.matches(request) || *build.scene.profile != *stage.profile() {
            let live = LoadedScene { description, profile: Arc::new(stage.profile().clone()) };
            build = self.builder.build(&self.gpu, &build.files, request, Some(&live))?;
        }
        self.executor =
            Executor::new(&self.gpu, build.compiled.into(), stage.data(), Some(&self.executor))?;
        if let Some((stage, copy, mut scenery)) = reloaded {
            (*scenery, self.stage, self.is_stage_new) = (copy, stage, true);
        }
        (self.targets, self.needs_rebuild) = (build.targets, false);
        (self.loaded, self.files, self.warnings, self.request) =
            (build.scene, build.files, build.warnings, build.request);
        Ok(())
    }

    /// Builds on this thread, from the last good files. On failure nothing changes.
    fn rebuild(&mut self, request: Request) -> Result<(), Diagnostics> {
        let live = self.running().scene;
        let built = self.builder.build(&self.gpu, &self.files, &request, Some(&live));
        let result = built.and_then(|build| self.install(build, &request));
        self.tell_watch();
        result
    }

    /// Changes the size, settings or inputs, and recompiles if that is a change.
    pub fn reconfigure(&mut self, change: impl FnOnce(&mut Request)) -> Result<(), Diagnostics> {
        let mut request = self.request.clone();
        change(&mut request);
        if request.matches(&self.request) { Ok(()) } else { self.rebuild(request) }
    }

    /// On failure the old size stays.
    pub fn resize(&mut self, size: [u32; 2]) -> Result<(), Diagnostics> {
        self.reconfigure(|request| request.size = size)
    }

    /// Changes take effect at the next frame, which recompiles if it must.
    pub fn scenery(&self) -> MutexGuard<'_, Scenery> {
        lock(&self.scenery)
    }

    /// Those of its pipeline and its own scene.
    pub fn warnings(&self) -> &Diagnostics {
        &self.warnings
    }

    /// Those of the scenes that it has loaded too.
    pub fn all_warnings(&self) -> Diagnostics {
        let (mut all, player) = (self.warnings.clone(), &self.scenery().player);
        let added = self.added.iter().filter_map(|scene| player.description(scene.id));
        added.for_each(|description| all.extend(description.warnings().clone()));
        all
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
}
