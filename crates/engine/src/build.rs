//! From files to a plan and its GPU pipelines.

use std::{
    sync::{Arc, Mutex},
    task::Poll,
};

use framewright_analysis::{
    Analyzer, LoadedScene, Request, check_agreement, on_build_threads, with_tweaks_settled,
};
use framewright_assets::{Assets, Progress};
use framewright_executor::{Compiled, Gpu, Pipelines};
use framewright_graph::{Plan, Target};
use framewright_model::SceneProfile;
use framewright_scene::Scenes;
use framewright_source::{Diagnostic, Diagnostics, Files};

use crate::{scenery::lock, watch::Running};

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

impl Build {
    /// Whether the device accepts its shaders. The warnings may say where one is at fault.
    pub fn verdict(&self) -> Poll<Result<(), Diagnostics>> {
        self.compiled.verdict().map_err(|error| {
            let mut all = Diagnostics::from(error);
            all.extend(self.warnings.clone());
            all
        })
    }
}

pub struct Builder {
    pub analyzer: Analyzer,
    pipelines: Mutex<Pipelines>,
}

impl Builder {
    /// Textures go to the GPU as they are decoded.
    pub fn on(gpu: &Gpu, progress: Option<Progress>) -> Self {
        let (gpu, blocks) = (gpu.clone(), gpu.block_support());
        let assets = Assets::with_home(Box::new(move |image| gpu.make_resident(image)), progress);
        Self::with_scenes(Arc::new(Scenes::new(assets.keeping_blocks(blocks))))
    }

    /// One for another pipeline, which loads nothing that this one has loaded.
    pub fn sharing_assets(&self) -> Self {
        Self::with_scenes(self.analyzer.scenes.clone())
    }

    fn with_scenes(scenes: Arc<Scenes>) -> Self {
        Self { analyzer: Analyzer::new(scenes), pipelines: Mutex::default() }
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
            let (loaded, device) = framewright_threads::join(
                || self.analyzer.load(files, request, &mut found),
                || request.limited(gpu.profile(request.screen_mode)),
            );
            let (document, scene) = loaded?;
            let description = &scene.as_ref().unwrap_or(self.analyzer.empty()).description;
            let scene =
                live.filter(|live| Arc::ptr_eq(&live.description, description)).cloned().or(scene);
            let (plan, shaders, targets) = self.analyzer.compile(
                files,
                &document,
                request,
                &device,
                &scene.as_ref().unwrap_or(self.analyzer.empty()).profile,
                &mut found,
            )?;
            let scene = found.ok(self.scene_for(&plan, scene))?;
            // A host may load the cameras and tags that the pipeline names at any time.
            if !request.empty_scene {
                check_agreement(&plan, &scene.description, &mut found);
            }
            let images = plan.images.iter().map(|image| match &image.path {
                Some(path) => {
                    self.analyzer.scenes.assets.load_image(files, path, image.color, image.float32)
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
        self.analyzer.sweep();
        shaders.values().for_each(|shader| found.extend(shader.portability().clone()));
        let build = Build {
            compiled: Compiled { plan, programs, images, display: request.size },
            scene,
            targets,
            warnings: found,
            files: files.clone(),
            request: request.clone(),
        };
        _ = build.verdict()?;
        Ok(build)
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

    fn scene_for(
        &self,
        plan: &Plan,
        scene: Option<LoadedScene>,
    ) -> Result<LoadedScene, Diagnostic> {
        let drawing = plan.passes.iter().find(|pass| pass.needs_scene());
        match (scene, drawing) {
            (Some(scene), _) => Ok(scene),
            (None, None) => Ok(self.analyzer.empty().clone()),
            (None, Some(pass)) => Err(Diagnostic::error(format!(
                "`{}` draws a scene, and none is given",
                pass.name
            ))
            .at(&pass.span)
            .hint("give one with --scene FILE, or put scene = \"...\" at the top of the pipeline")),
        }
    }
}
