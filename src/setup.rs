//! Choosing what a renderer runs.

use std::{path::PathBuf, sync::Arc};

use framewright_engine::{self as engine, Diagnostics, Files, Request, ScreenMode};

use crate::{Gpu, Renderer, Result, built_ins, messages::OrMessages};

/// How screen passes run.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum ScreenPasses {
    /// Whichever way is faster, found by timing the device for a few milliseconds.
    #[default]
    Auto,
    /// As fragment shaders.
    Fragment,
    /// As compute shaders, wherever that gives the same pixels.
    Compute,
}

/// A pipeline and all that it starts with.
///
/// A file's name may be a path, or a name in the project's `pipelines/`, `shaders/` or `scenes/`
/// folder, or a built-in's.
#[derive(Clone, Debug)]
#[must_use]
pub struct Setup {
    request: Request,
    project: Project,
    files: Vec<(String, Arc<[u8]>)>,
    inputs: Vec<(String, wgpu::Texture)>,
    keep: Vec<String>,
}

#[derive(Clone, Debug)]
enum Project {
    Folder(PathBuf),
    Archive(Arc<[u8]>),
}

impl Setup {
    /// Starts from `pipeline` with its own scene, at 1280x720.
    pub fn new(pipeline: &str) -> Self {
        let (request, project) = (Request::new(pipeline), Project::Folder(".".into()));
        Self { request, project, files: Vec::new(), inputs: Vec::new(), keep: Vec::new() }
    }

    /// Starts from the bytes of an archive that `framewright pack` wrote. It is then the project:
    /// names are looked for in it and among the built-ins, and never on a disk.
    pub fn packed(archive: &[u8]) -> Self {
        Self { project: Project::Archive(archive.into()), ..Self::new(engine::ARCHIVE_ENTRY) }
    }

    /// The folder that names start from; the working folder by default.
    pub fn project(mut self, folder: impl Into<PathBuf>) -> Self {
        self.project = Project::Folder(folder.into());
        self
    }

    /// Gives the project a file from memory, such as one from `include_bytes!`. It hides any that is
    /// at `path` on disk.
    pub fn file(mut self, path: &str, bytes: &[u8]) -> Self {
        self.files.push((path.to_owned(), bytes.into()));
        self
    }

    /// A scene, `.gltf` or `.glb` file.
    pub fn scene(mut self, file: &str) -> Self {
        (self.request.scene, self.request.empty_scene) = (Some(file.to_owned()), false);
        self
    }

    /// A scene with nothing in it, to fill by handle.
    pub fn empty_scene(mut self) -> Self {
        self.request.empty_scene = true;
        self
    }

    /// The display's width and height in pixels.
    pub fn size(mut self, size: [u32; 2]) -> Self {
        self.request.size = size;
        self
    }

    /// Sets an option or a param, as `--set NAME=VALUE` does.
    pub fn set(mut self, name: &str, value: impl ToString) -> Self {
        self.request.settings.push((name.to_owned(), value.to_string()));
        self
    }

    /// Gives one of the pipeline's `inputs` or `[images]` a file.
    pub fn image(mut self, name: &str, file: &str) -> Self {
        self.request.images.push((name.to_owned(), file.to_owned()));
        self
    }

    /// Gives one of the pipeline's `inputs` or `[images]` your texture, which each frame reads as
    /// it then is. It must be 2D and filterable, with the usage `TEXTURE_BINDING`.
    pub fn input(mut self, name: &str, texture: &wgpu::Texture) -> Self {
        self.inputs.push((name.to_owned(), texture.clone()));
        self
    }

    /// Keeps a target (`NAME`, or `NAME@PASS`) for [`Renderer::read_target`], or a buffer for
    /// [`Renderer::request_buffer`].
    pub fn keep(mut self, target: &str) -> Self {
        self.keep.push(target.to_owned());
        self
    }

    /// Forces screen passes to run one way.
    pub fn screen_passes(mut self, mode: ScreenPasses) -> Self {
        self.request.screen_mode = match mode {
            ScreenPasses::Auto => None,
            ScreenPasses::Fragment => Some(ScreenMode::Fragment),
            ScreenPasses::Compute => Some(ScreenMode::Compute),
        };
        self
    }

    /// Whether targets whose lifetimes do not overlap share textures. They do by default.
    pub fn reuse_textures(mut self, reuse: bool) -> Self {
        self.request.reuse_textures = reuse;
        self
    }

    /// Reads the files, and makes all that a frame needs.
    pub fn build(self, gpu: &Gpu) -> Result<Renderer> {
        self.build_with(gpu, |files, request| engine::Renderer::new(&gpu.0, files, request))
    }

    /// Makes another renderer of `other`'s world, with its own pipeline, size and camera. A change
    /// to the world through either shows in both. This setup's scene is not loaded.
    pub fn build_sharing(self, other: &Renderer) -> Result<Renderer> {
        self.build_with(&other.gpu, |files, request| other.engine.sharing(files, request))
    }

    fn build_with(
        mut self,
        gpu: &Gpu,
        start: impl FnOnce(Files, Request) -> std::result::Result<engine::Renderer, Diagnostics>,
    ) -> Result<Renderer> {
        for (name, texture) in self.inputs {
            self.request.inputs.insert(name, gpu.0.adopt(&texture).or_messages()?);
        }
        for name in self.keep {
            self.request.keep.push(name.parse().or_messages()?);
        }
        let files = match self.project {
            Project::Folder(folder) => Files::new(folder, built_ins()),
            Project::Archive(bytes) => Files::of_archive(&bytes, built_ins()),
        };
        let files =
            self.files.iter().fold(files, |all, (path, bytes)| all.with_content(path, bytes));
        let mut engine = start(files, self.request).or_messages()?;
        // Nothing here reads timestamps, and taking them slows a frame.
        engine.switches.time_passes = false;
        Ok(Renderer { engine, gpu: gpu.clone() })
    }
}
