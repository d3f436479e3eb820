//! The caches through which scenes, models and images are loaded.

use std::{
    path::{Path, PathBuf},
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
};

use framewright_model::{ColorSpace, Image};
use framewright_source::{Diagnostic, Diagnostics, Files, Memo};

use crate::{SceneDescription, images::Images, import, language, model::Model, shapes::Shape};

#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct ModelRequest {
    pub path: PathBuf,
    /// It will be drawn with a normal map other than its own, so every mesh needs tangents.
    pub all_tangents: bool,
}

/// Remembers what it has loaded, so that a reload decodes only the files that changed, and
/// meshes and images keep their revisions.
#[derive(Default)]
pub struct Assets {
    scenes: Memo<PathBuf, Result<Arc<SceneDescription>, Diagnostics>>,
    models: Memo<ModelRequest, Result<Arc<Model>, Diagnostic>>,
    shapes: Memo<Shape, Arc<Model>>,
    lone_images: Memo<(PathBuf, ColorSpace), Result<Arc<Image>, Diagnostic>>,
    pub(crate) images: Images,
    built_a_scene: AtomicBool,
}

impl Assets {
    /// Loads a scene file or a glTF file. The `Arc` is the same until a file that it read changes.
    pub fn load_scene(
        &self,
        files: &Files,
        path: &Path,
    ) -> Result<Arc<SceneDescription>, Diagnostics> {
        self.scenes.get(files, &path.to_owned(), |files| {
            let description = language::load(self, files, path)?;
            self.built_a_scene.store(true, Ordering::Relaxed);
            Ok(Arc::new(description))
        })
    }

    /// Loads a `.gltf` or `.glb` file. The `Arc` is the same until a file that it read changes.
    pub fn load_model(&self, files: &Files, path: &Path) -> Result<Arc<Model>, Diagnostics> {
        Ok(self.model(files, &ModelRequest { path: path.to_owned(), all_tangents: false })?)
    }

    /// Loads a PNG, JPEG, Radiance or EXR file, with a full chain of mips.
    pub fn load_image(
        &self,
        files: &Files,
        path: &Path,
        color: ColorSpace,
    ) -> Result<Arc<Image>, Diagnostic> {
        let key = (path.to_owned(), color);
        self.lone_images.get(files, &key, |files| self.images.load(files, path, color))
    }

    /// Forgets what has gone unused for a few sweeps. Call it after each reload.
    pub fn sweep(&self) {
        self.scenes.sweep();
        self.lone_images.sweep();
        // An unchanged or broken scene asks for no models, yet its next edit will.
        if self.built_a_scene.swap(false, Ordering::Relaxed) {
            self.models.sweep();
        }
        self.images.sweep();
    }

    pub(crate) fn model(
        &self,
        files: &Files,
        request: &ModelRequest,
    ) -> Result<Arc<Model>, Diagnostic> {
        self.models
            .get(files, request, |files| import::load(files, &self.images, request).map(Arc::new))
    }

    pub(crate) fn shape(&self, files: &Files, shape: Shape) -> Arc<Model> {
        self.shapes.get(files, &shape, |_| Arc::new(Model::of_mesh(shape.mesh())))
    }
}
