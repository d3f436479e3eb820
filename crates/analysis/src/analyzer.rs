//! From files to a plan. Every step is cached, so only what changed is redone.

use std::{
    path::Path,
    sync::{Arc, Mutex, OnceLock, PoisonError, Weak},
};

use framewright_assets::{Assets, Progress};
use framewright_graph::{
    Context, Document, Graph, Interfaces, Plan, Settings, Target, VersionName, compile,
    default_scene, expand,
};
use framewright_model::{DeviceProfile, SceneProfile};
use framewright_scene::{SceneDescription, Scenes};
use framewright_shader::{ShaderSet, Shaders};
use framewright_source::{Diagnostic, Diagnostics, Files, Folder};
use framewright_threads::prelude::*;

use crate::{LoadedScene, Request, kind::expect_kind};

pub struct Analyzer {
    pub scenes: Arc<Scenes>,
    pub shaders: Shaders,
    /// A profile takes a pass over all of a scene, so those of unchanged scenes are kept.
    profiles: Mutex<Vec<(Weak<SceneDescription>, Arc<SceneProfile>)>>,
    empty_scene: OnceLock<LoadedScene>,
}

pub fn on_build_threads<T: Send>(work: impl FnOnce() -> T + Send) -> Result<T, Diagnostic> {
    framewright_threads::on_build_threads(work)
        .map_err(|why| Diagnostic::error(format!("cannot start threads: {why}")))
}

impl Analyzer {
    /// For a renderer, which warns of what browsers reject only when it runs in one.
    pub fn new(scenes: Arc<Scenes>) -> Self {
        match cfg!(target_family = "wasm") {
            true => Self::with(scenes, Shaders::default()),
            false => Self::with(scenes, Shaders::without_uniformity_analysis()),
        }
    }

    fn with(scenes: Arc<Scenes>, shaders: Shaders) -> Self {
        let (profiles, empty_scene) = Default::default();
        Self { scenes, shaders, profiles, empty_scene }
    }

    /// Textures are decoded, to find their faults, and dropped.
    pub fn checking(progress: Option<Progress>) -> Self {
        let assets = Assets::with_home(Box::new(|_| Ok(())), progress);
        let scenes = Scenes::new(assets.keeping_blocks(Default::default()));
        Self::with(Arc::new(scenes), Shaders::default())
    }

    /// Forgets what has gone unused for a few sweeps.
    pub fn sweep(&self) {
        self.scenes.sweep();
        self.shaders.sweep();
    }

    pub fn empty(&self) -> &LoadedScene {
        self.empty_scene.get_or_init(|| LoadedScene::new(Arc::default()))
    }

    /// A pipeline's passes and targets, as far as it can be read. No shader is composed.
    pub fn outline(&self, files: &Files, request: &Request) -> Option<Graph> {
        let found = &mut Diagnostics::default();
        let (document, scene) = self.load(files, request, found)?;
        let profile = &scene.as_ref().unwrap_or(self.empty()).profile;
        Some(self.expand(
            files,
            &document,
            request,
            &request.limits.clone().unwrap_or_default(),
            profile,
            found,
        ))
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
        let profiles = || self.profiles.lock().unwrap_or_else(PoisonError::into_inner);
        let known = profiles().iter().find(|(of, _)| of.ptr_eq(&own)).cloned();
        if let Some((_, profile)) = known {
            return Some(LoadedScene { description, profile });
        }
        let scene = LoadedScene::new(description);
        let mut profiles = profiles();
        profiles.retain(|(of, _)| of.strong_count() > 0);
        profiles.push((own, scene.profile.clone()));
        Some(scene)
    }

    /// One that a host loads, with its errors and without its warnings.
    pub fn added_scene(&self, files: &Files, path: &Path) -> Result<LoadedScene, Diagnostics> {
        let mut found = Diagnostics::default();
        self.scene(files, path, &mut found).ok_or(found)
    }

    fn expand(
        &self,
        files: &Files,
        document: &Document,
        request: &Request,
        device: &DeviceProfile,
        scene: &SceneProfile,
        found: &mut Diagnostics,
    ) -> Graph {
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
        let mut graph = expand(document, &context, found);
        graph.is_watched = request.is_watched;
        graph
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
        let graph = self.expand(files, document, request, device, scene, found);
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
