//! Loading and unloading while frames go on.

use std::{
    any::Any,
    path::PathBuf,
    sync::{Arc, OnceLock},
};

use framewright_analysis::profile_of;
use framewright_assets::Model;
use framewright_model::{SceneProfile, ShaderRequest};
use framewright_scene::SceneId;
use framewright_source::{Diagnostic, Diagnostics, Files, Folder};
use framewright_threads::Background;
use framewright_world::{NewObject, World};

use super::Renderer;
use crate::{build::Builder, library::Library, scenery::Scenery, watch::AddedScene};

type Held = Box<dyn Any + Send + Sync>;

/// Keeps what the background has loaded from being released.
#[derive(Clone)]
pub struct Preload(Arc<OnceLock<Option<Held>>>);

impl Preload {
    /// It is also ready when it has failed. Loading the file then says why.
    pub fn is_ready(&self) -> bool {
        self.0.get().is_some()
    }
}

impl Renderer {
    /// Adds a scene file's contents to the world, unless the pipeline cannot draw them.
    pub fn load_scene(&mut self, name: &str) -> Result<SceneId, Diagnostics> {
        let (scene, files) = self.library.scene(&self.builder, name)?;
        let prepared =
            self.builder.prepare(&self.gpu, &self.files, &self.running(), &scene.profile);
        prepared.inspect_err(|_| self.forget_unused_files())?;
        let path = files.resolve(name, None, Folder::Scenes)?;
        let id = {
            let Scenery { world, player } = &mut *self.scenery();
            player.load(world, scene.description)
        };
        self.added.push(AddedScene { id, path, files });
        self.tell_watch();
        Ok(id)
    }

    pub fn unload_scene(&mut self, id: SceneId) -> Result<(), Diagnostic> {
        let Scenery { world, player } = &mut *self.scenery();
        player.unload(world, id)?;
        self.library.ask_for_release();
        Ok(())
    }

    /// After the next frame, forgets the files that no object, scene or preload uses.
    pub fn release_unused_assets(&mut self) {
        self.library.ask_for_release();
    }

    pub fn load_model(&self, name: &str) -> Result<Arc<Model>, Diagnostics> {
        self.library.model(&self.builder, name)
    }

    /// Finds a material's shader, and refuses one that does not compose.
    pub fn find_shader(&self, name: &str) -> Result<PathBuf, Diagnostics> {
        let find = || {
            let file = self.files.resolve(name, None, Folder::Shaders)?;
            let request = ShaderRequest { file, defines: Default::default(), material: None };
            self.builder.analyzer.shaders.compose(&self.files, &request).map(|_| request.file)
        };
        find().inspect_err(|_| self.forget_unused_files())
    }

    /// Frees their bytes, and has the next use of one that was refused read it afresh.
    fn forget_unused_files(&self) {
        let live = self.running().scene;
        let build =
            |files: &Files| self.builder.build(&self.gpu, files, &self.request, Some(&live));
        _ = self.files.keeping_only_what_is_read(build);
    }

    pub fn preload_scene(&mut self, name: &str) -> Result<Preload, Diagnostic> {
        self.preload(name, |library, builder, name| {
            let (scene, _) = library.scene(builder, name).ok()?;
            Some(((*scene.profile).clone(), Box::new(scene)))
        })
    }

    pub fn preload_model(&mut self, name: &str) -> Result<Preload, Diagnostic> {
        self.preload(name, |library, builder, name| {
            let (model, mut world) = (library.model(builder, name).ok()?, World::default());
            world.objects.add(NewObject::of_model(model.clone()));
            Some((profile_of(&world), Box::new(model)))
        })
    }

    /// Loads on another thread, and builds the GPU pipelines that will draw it.
    fn preload(
        &mut self,
        name: &str,
        load: fn(&Library, &Builder, &str) -> Option<(SceneProfile, Held)>,
    ) -> Result<Preload, Diagnostic> {
        let (library, builder, gpu) =
            (self.library.clone(), self.builder.clone(), self.gpu.clone());
        let (files, running, name) = (self.files.clone(), self.running(), name.to_owned());
        let preload = Preload(Arc::default());
        let outcome = preload.0.clone();
        let thread = Background::start("preload", move || {
            let held = load(&library, &builder, &name).map(|(profile, held)| {
                _ = builder.prepare(&gpu, &files, &running, &profile);
                held
            });
            drop(running);
            _ = outcome.set(held);
        });
        let thread =
            thread.map_err(|why| Diagnostic::error(format!("cannot start a thread: {why}")))?;
        self.preloaders.retain(|thread| !thread.is_finished());
        self.preloaders.push(thread);
        Ok(preload)
    }

    /// Lets go of the scenes that it, or a renderer that shares its world, has unloaded. Returns
    /// whether its own was among them.
    pub(super) fn forget_unloaded(&mut self) -> bool {
        let loaded: Vec<SceneId> = self.scenery().player.scenes().collect();
        let is_any_gone = self.added.extract_if(.., |it| !loaded.contains(&it.id)).count() > 0;
        let is_own_gone = self.own_scene.take_if(|id| !loaded.contains(id)).is_some();
        if is_own_gone {
            self.request.empty_scene = true;
            self.loaded.description = self.builder.analyzer.empty().description.clone();
            self.forget_unused_files();
        }
        if is_any_gone || is_own_gone {
            self.tell_watch();
        }
        is_own_gone
    }
}
