//! From files to a plan and its pipelines. Every step is cached, so only what changed is redone.

use std::{
    path::Path,
    sync::{Arc, Mutex, OnceLock, Weak},
};

use framewright_assets::{Assets, Progress, TextureHome};
use framewright_executor::{Compiled, Gpu, Pipelines, ShaderSet};
use framewright_graph::{
    Context, Document, Interfaces, Plan, Settings, Target, VersionName, compile, default_scene,
    expand,
};
use framewright_model::{BlockSupport, DeviceProfile, SceneProfile};
use framewright_scene::{SceneDescription, Scenes};
use framewright_shader::Shaders;
use framewright_source::{Diagnostic, Diagnostics, Files, Folder};
use rayon::prelude::*;

use crate::{
    Request, agreement,
    controls::with_tweaks_settled,
    kind::expect_kind,
    scenery::{LoadedScene, lock},
    watch::Running,
};

/// A finished build, ready to be swapped in.
pub struct Build {
    pub compiled: Compiled,
    pub scene: LoadedScene,
    pub targets: Vec<Target>,
    pub warnings: Diagnostics,
    /// The state of the files that it was made from.
    pub files: Files,
    pub request: Request,
}

pub struct Builder {
    pub scenes: Arc<Scenes>,
    pub shaders: Shaders,
    pipelines: Mutex<Pipelines>,
    /// A profile takes a pass over all of a scene, so those of unchanged scenes are kept.
    profiles: Mutex<Vec<(Weak<SceneDescription>, Arc<SceneProfile>)>>,
    empty_scene: OnceLock<LoadedScene>,
}

/// Builds run on threads of their own, so that a frame's parallel work never queues behind them.
pub fn on_build_threads<T: Send>(work: impl FnOnce() -> T + Send) -> Result<T, Diagnostic> {
    static POOL: OnceLock<Result<rayon::ThreadPool, rayon::ThreadPoolBuildError>> = OnceLock::new();
    let pool = POOL.get_or_init(|| {
        rayon::ThreadPoolBuilder::new()
            .thread_name(|index| format!("build {index}"))
            .stack_size(16 << 20)
            .build()
    });
    Ok(pool
        .as_ref()
        .map_err(|why| Diagnostic::error(format!("cannot start threads: {why}")))?
        .install(work))
}

impl Builder {
    /// Textures go to the GPU as they are decoded.
    pub fn on(gpu: &Gpu, progress: Option<Progress>) -> Self {
        let (gpu, blocks) = (gpu.clone(), gpu.block_support());
        Self::new(Box::new(move |image| gpu.make_resident(image)), blocks, progress)
    }

    /// Textures are decoded, to find their faults, and dropped.
    pub fn checking(progress: Option<Progress>) -> Self {
        Self::new(Box::new(|_| Ok(())), BlockSupport::default(), progress)
    }

    fn new(home: TextureHome, blocks: BlockSupport, progress: Option<Progress>) -> Self {
        let assets = Assets::with_home(home, progress).keeping_blocks(blocks);
        Self::with_scenes(Arc::new(Scenes::new(assets)))
    }

    /// One for another pipeline, which loads nothing that this one has loaded.
    pub fn sharing_assets(&self) -> Self {
        Self::with_scenes(self.scenes.clone())
    }

    fn with_scenes(scenes: Arc<Scenes>) -> Self {
        let (shaders, pipelines, profiles, empty_scene) = Default::default();
        Self { scenes, shaders, pipelines, profiles, empty_scene }
    }

    /// While the scene's files are those of `live`, the build suits that scene as a host has changed it.
    pub fn build(
        &self,
        gpu: &Gpu,
        files: &Files,
        request: &Request,
        live: Option<&LoadedScene>,
    ) -> Result<Build, Diagnostics> {
        let mut found = Diagnostics::default();
        let built = on_build_threads(|| {
            let request = &with_tweaks_settled(files, request);
            let (loaded, device) = rayon::join(
                || self.load(files, request, &mut found),
                || request.limited(gpu.profile(request.screen_mode)),
            );
            let (document, scene) = loaded?;
            let description = &scene.as_ref().unwrap_or(self.empty()).description;
            let scene =
                live.filter(|live| Arc::ptr_eq(&live.description, description)).cloned().or(scene);
            let (plan, shaders, targets) = self.compile(
                files,
                &document,
                request,
                &device,
                &scene.as_ref().unwrap_or(self.empty()).profile,
                &mut found,
            )?;
            let scene = found.ok(self.scene_for(&plan, scene))?;
            // A host may load the cameras and tags that the pipeline names at any time.
            if !request.empty_scene {
                agreement::check(&plan, &scene.description, &mut found);
            }
            let images = plan.images.iter().map(|image| match &image.path {
                Some(path) => {
                    self.scenes.assets.load_image(files, path, image.color, image.float32)
                }
                None => Ok(request.inputs[&image.name].clone()),
            });
            let images = found.ok(images.collect::<Result<_, _>>())?;
            Some((plan, shaders, targets, scene, images))
        })?;
        let Some((plan, shaders, targets, scene, images)) = built.filter(|_| !found.has_errors())
        else {
            return Err(found);
        };
        // Locked outside the pool, where a waiting thread cannot be handed another build.
        let pipelines = &mut *lock(&self.pipelines);
        let programs = on_build_threads(|| pipelines.build(gpu, &plan, &shaders, &scene.profile))??;
        self.scenes.sweep();
        self.shaders.sweep();
        Ok(Build {
            compiled: Compiled { plan, programs, images, display: request.size },
            scene,
            targets,
            warnings: found,
            files: files.clone(),
            request: request.clone(),
        })
    }

    /// Builds for the running world with `more` in it, so that the frame that first draws that
    /// finds its shaders and GPU pipelines made.
    pub fn prepare(
        &self,
        gpu: &Gpu,
        files: &Files,
        Running { request, scene, .. }: &Running,
        more: &SceneProfile,
    ) -> Result<(), Diagnostics> {
        let profile = Arc::new(scene.profile.joined(more));
        if profile == scene.profile {
            return Ok(());
        }
        self.build(gpu, files, request, Some(&LoadedScene { profile, ..scene.clone() })).map(drop)
    }

    pub fn empty(&self) -> &LoadedScene {
        self.empty_scene.get_or_init(|| LoadedScene::new(Arc::default()))
    }

    fn scene_for(
        &self,
        plan: &Plan,
        scene: Option<LoadedScene>,
    ) -> Result<LoadedScene, Diagnostic> {
        let drawing = plan.passes.iter().find(|pass| pass.needs_scene());
        match (scene, drawing) {
            (Some(scene), _) => Ok(scene),
            (None, None) => Ok(self.empty().clone()),
            (None, Some(pass)) => Err(Diagnostic::error(format!(
                "`{}` draws a scene, and none is given",
                pass.name
            ))
            .at(&pass.span)
            .hint("give one with --scene FILE, or put scene = \"...\" at the top of the pipeline")),
        }
    }

    /// The pipeline's document and its scene, if it has one. A broken scene counts as none, so
    /// that the pipeline's errors are found too.
    pub fn load(
        &self,
        files: &Files,
        request: &Request,
        found: &mut Diagnostics,
    ) -> Option<(Document, Option<LoadedScene>)> {
        let path = found.ok(files.resolve(&request.pipeline, None, Folder::Pipelines))?;
        found.ok(expect_kind(files, &path, Folder::Pipelines))?;
        let document = found.ok(Document::load(files, &path))?;
        let scene = match &request.scene {
            _ if request.empty_scene => return Some((document, Some(self.empty().clone()))),
            Some(name) => found.ok(files.resolve(name, None, Folder::Scenes)),
            None => found.ok(default_scene(&document, files, &request.settings)).flatten(),
        };
        Some((document, scene.and_then(|path| self.scene(files, &path, found))))
    }

    pub fn scene(
        &self,
        files: &Files,
        path: &Path,
        found: &mut Diagnostics,
    ) -> Option<LoadedScene> {
        let description = found.ok(self.scenes.load(files, path).map_err(|errors| {
            expect_kind(files, path, Folder::Scenes).err().map_or(errors, Diagnostics::from)
        }))?;
        found.extend(description.warnings().clone());
        let own = Arc::downgrade(&description);
        let known = lock(&self.profiles).iter().find(|(of, _)| of.ptr_eq(&own)).cloned();
        if let Some((_, profile)) = known {
            return Some(LoadedScene { description, profile });
        }
        let scene = LoadedScene::new(description);
        let mut profiles = lock(&self.profiles);
        profiles.retain(|(of, _)| of.strong_count() > 0);
        profiles.push((own, scene.profile.clone()));
        Some(scene)
    }

    /// One that a host loads, with its errors and without its warnings.
    pub fn added_scene(&self, files: &Files, path: &Path) -> Result<LoadedScene, Diagnostics> {
        let mut found = Diagnostics::default();
        self.scene(files, path, &mut found).ok_or(found)
    }

    pub fn compile(
        &self,
        files: &Files,
        document: &Document,
        request: &Request,
        device: &DeviceProfile,
        scene: &SceneProfile,
        found: &mut Diagnostics,
    ) -> Option<(Plan, ShaderSet, Vec<Target>)> {
        let [width, height] = request.size;
        if width.min(height) == 0 || width.max(height) > device.max_texture_size {
            found.push(Diagnostic::error(format!(
                "the display cannot be {width}x{height}: each side runs from 1 to {}",
                device.max_texture_size
            )));
            return None;
        }
        let context = Context {
            files,
            display: request.size,
            scene,
            host_images: &request
                .inputs
                .iter()
                .map(|(name, image)| (name.as_str(), image.size))
                .collect::<Vec<_>>(),
            device,
            settings: &request.settings,
            images: &request.images,
            measure_image: &|path, image| {
                self.scenes
                    .assets
                    .load_image(files, path, image.color, image.float32)
                    .map(|it| (it.size, it.layers))
            },
        };
        let graph = expand(document, &context, found);
        let composed: Vec<_> = graph
            .shader_requests(scene)
            .into_par_iter()
            .map(|request| (self.shaders.compose(files, &request), request))
            .collect();
        let shaders: ShaderSet = composed
            .into_iter()
            .filter_map(|(shader, request)| Some((request, found.ok(shader)?)))
            .collect();
        let interfaces: Interfaces = shaders
            .iter()
            .map(|(request, shader)| (request.clone(), shader.interface().clone()))
            .collect();
        let keeping = |keep: &[VersionName], found: &mut Diagnostics| {
            let settings = Settings { device, scene, keep, reuse_textures: request.reuse_textures };
            compile(&graph, &interfaces, &settings, found)
        };
        let inspected = request.inspect.clone().and_then(|version| {
            let mut tried = found.clone();
            let plan = keeping(&[request.keep.clone(), vec![version]].concat(), &mut tried)?;
            *found = tried;
            Some(plan)
        });
        Some((inspected.or_else(|| keeping(&request.keep, found))?, shaders, graph.targets()))
    }
}
