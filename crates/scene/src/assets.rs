//! The caches through which scenes, models and images are loaded.

use std::{
    path::{Path, PathBuf},
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
};

use framewright_model::{ColorSpace, Format, Image};
use framewright_source::{Diagnostic, Diagnostics, Files, Memo, fingerprint};

use crate::{
    SceneDescription,
    art::{self, FileKind, Relief, Sheet, TileMap},
    images::{Images, Purpose, Recipe, texels},
    import, language,
    model::Model,
    shapes::Shape,
};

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
    sheets: Memo<(PathBuf, ColorSpace), Result<Arc<Sheet>, Diagnostic>>,
    maps: Memo<PathBuf, Result<Arc<TileMap>, Diagnostic>>,
    /// Images made from others, by a fingerprint of what went into them.
    derived: Memo<u64, Arc<Image>>,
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

    /// Loads a picture with a full chain of mips, or a palette or a LUT with none.
    pub fn load_image(
        &self,
        files: &Files,
        path: &Path,
        color: ColorSpace,
    ) -> Result<Arc<Image>, Diagnostic> {
        let key = (path.to_owned(), color);
        let recipe = Recipe { color, mips: true, purpose: Purpose::Data };
        self.lone_images.get(files, &key, |files| self.images.load(files, path, recipe))
    }

    /// Loads an Aseprite file or its JSON, or any image as one frame. The atlas has no mips.
    pub fn load_sheet(&self, files: &Files, path: &Path) -> Result<Arc<Sheet>, Diagnostic> {
        self.sheet(files, path, ColorSpace::Srgb)
    }

    /// Loads a normal or emissive map that is laid out like a sheet's atlas.
    pub fn sheet_companion(
        &self,
        files: &Files,
        path: &Path,
        color: ColorSpace,
    ) -> Result<Arc<Image>, Diagnostic> {
        Ok(self.sheet(files, path, color)?.atlas.clone())
    }

    /// Loads a Tiled map. The `Arc` is the same until a file that it read changes.
    pub fn load_map(&self, files: &Files, path: &Path) -> Result<Arc<TileMap>, Diagnostic> {
        let load = |files: &Files| art::tiled::load(files, &self.images, path).map(Arc::new);
        self.maps.get(files, &path.to_owned(), load)
    }

    /// A linear normal map with green up, made frame by frame from a sheet's art.
    pub fn generated_normals(&self, files: &Files, sheet: &Sheet, relief: Relief) -> Arc<Image> {
        let Relief { bevel, strength, detail, seamless } = relief;
        let settings = (bevel.map(f32::to_bits), strength.to_bits(), detail.to_bits(), seamless);
        let frames: Vec<_> = sheet.frames.iter().map(|frame| (frame.rect, frame.canvas)).collect();
        self.derived.get(files, &fingerprint(&(sheet.atlas.revision, frames, settings)), |_| {
            let normals = art::normals::generate(&texels(&sheet.atlas), &sheet.frames, relief);
            self.images.without_mips(normals, ColorSpace::Linear)
        })
    }

    /// A sheet's normal map whose green pointed down, with green up.
    pub fn flipped_green(&self, files: &Files, normals: &Image) -> Arc<Image> {
        self.derived.get(files, &fingerprint(&normals.revision), |_| {
            let mut flipped = texels(normals);
            flipped.pixels_mut().for_each(|texel| texel[1] = u8::MAX - texel[1]);
            self.images.without_mips(flipped, ColorSpace::Linear)
        })
    }

    /// An atlas whose clear texels show no fringe under a linear filter.
    pub(crate) fn bled(&self, files: &Files, atlas: &Arc<Image>) -> Arc<Image> {
        let color = match atlas.format {
            Format::Rgba8UnormSrgb => ColorSpace::Srgb,
            Format::Rgba8Unorm => ColorSpace::Linear,
            _ => return atlas.clone(),
        };
        let recipe = Recipe { purpose: Purpose::Blended, ..Recipe::without_mips(color) };
        let bleed = |_: &Files| self.images.of_texels(texels(atlas), recipe);
        self.derived.get(files, &fingerprint(&(atlas.revision, recipe)), bleed)
    }

    /// Forgets what has gone unused for a few sweeps. Call it after each reload.
    pub fn sweep(&self) {
        self.scenes.sweep();
        self.lone_images.sweep();
        // An unchanged or broken scene asks for no models, yet its next edit will.
        if self.built_a_scene.swap(false, Ordering::Relaxed) {
            self.models.sweep();
            self.sheets.sweep();
            self.maps.sweep();
            self.derived.sweep();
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

    fn sheet(
        &self,
        files: &Files,
        path: &Path,
        color: ColorSpace,
    ) -> Result<Arc<Sheet>, Diagnostic> {
        self.sheets.get(files, &(path.to_owned(), color), |files| {
            let sheet = match FileKind::of(path) {
                FileKind::Aseprite => art::aseprite::sheet(files, &self.images, path, color),
                FileKind::SheetJson => art::aseprite::json::sheet(files, &self.images, path, color),
                _ => self.images.load_without_mips(files, path, color).map(Sheet::whole),
            };
            sheet.map(Arc::new)
        })
    }

    pub(crate) fn shape(&self, files: &Files, shape: Shape) -> Arc<Model> {
        self.shapes.get(files, &shape, |_| Arc::new(Model::of_mesh(shape.mesh())))
    }
}
