//! The caches through which models, images, sheets and maps are loaded.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use framewright_model::{BlockSupport, ColorSpace, Format, Image};
use framewright_source::{Diagnostic, Files, Memo, fingerprint, is_held};

#[cfg(feature = "gltf")]
use crate::gltf::{Imported, Loader};
use crate::{
    art::{self, FileKind, Relief, Sheet, TileMap, picture},
    features::with_feature,
    images::{Destination, Images, Purpose, Recipe, texels},
    model::{Model, ModelRequest},
    textures::{Progress, Source, TextureHome, Textures},
};

#[cfg(not(feature = "gltf"))]
enum Imported {}

/// Remembers what it has loaded, so that a reload decodes only the files that changed, and
/// meshes and images keep their revisions.
#[derive(Default)]
pub struct Assets {
    imported: Memo<ModelRequest, Result<Arc<Imported>, Diagnostic>>,
    models: Memo<ModelRequest, Result<Arc<Model>, Diagnostic>>,
    lone_images: Memo<(PathBuf, Recipe), Result<Arc<Image>, Diagnostic>>,
    sheets: Memo<(PathBuf, ColorSpace), Result<Arc<Sheet>, Diagnostic>>,
    maps: Memo<PathBuf, Result<Arc<TileMap>, Diagnostic>>,
    /// Images made from others, by a fingerprint of what went into them.
    derived: Memo<u64, Arc<Image>>,
    images: Images,
    textures: Textures,
}

impl Assets {
    /// Materials' textures go to `home` as they are decoded, and keep no texels.
    pub fn with_home(home: TextureHome, progress: Option<Progress>) -> Self {
        Self { textures: Textures { home: Some(home), progress }, ..Self::default() }
    }

    /// Images in these formats stay compressed. Without it, all are decoded.
    pub fn keeping_blocks(mut self, support: BlockSupport) -> Self {
        self.images.block_support = support;
        self
    }

    /// Loads a `.gltf` or `.glb` file. The `Arc` is the same until a file that it read changes.
    pub fn load_model(
        &self,
        files: &Files,
        request: &ModelRequest,
    ) -> Result<Arc<Model>, Diagnostic> {
        with_feature!("gltf", &request.path, self.gltf(files, request))
    }

    #[cfg(feature = "gltf")]
    fn gltf(&self, files: &Files, request: &ModelRequest) -> Result<Arc<Model>, Diagnostic> {
        let (images, textures) = (&self.images, &self.textures);
        let import = |files: &Files| {
            Imported::new(Loader { files, images, textures }, request).map(Arc::new)
        };
        self.imported.keep(request);
        self.models.get(files, request, |files| {
            let imported = self.imported.get(files, request, import)?;
            imported.textured(Loader { files, images, textures }).map(Arc::new)
        })
    }

    /// Loads materials' textures side by side. Each has a result, unless they are too many.
    pub fn load_textures(
        &self,
        files: &Files,
        wanted: &[&(PathBuf, Recipe)],
    ) -> Result<Vec<Result<Arc<Image>, Diagnostic>>, Diagnostic> {
        let wanted: Vec<_> =
            wanted.iter().map(|(path, recipe)| (Source::File(path), *recipe)).collect();
        self.textures.load(files, &self.images, &wanted)
    }

    /// Loads a pipeline's picture with its mips, or a palette or a LUT with none.
    pub fn load_image(
        &self,
        files: &Files,
        path: &Path,
        color: ColorSpace,
        float32: bool,
    ) -> Result<Arc<Image>, Diagnostic> {
        let recipe = Recipe {
            color,
            mips: true,
            purpose: if float32 { Purpose::Precise } else { Purpose::Data },
        };
        let key = (path.to_owned(), recipe);
        self.lone_images.get(files, &key, |files| {
            picture::load(files, &self.images, path, recipe, Destination::Pipeline)
        })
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
        let load = |files: &Files| {
            with_feature!("tiled", path, art::tiled::load(files, &self.images, path)).map(Arc::new)
        };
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
    pub fn bled(&self, files: &Files, atlas: &Arc<Image>) -> Arc<Image> {
        let color = match atlas.format {
            Format::Rgba8UnormSrgb => ColorSpace::Srgb,
            Format::Rgba8Unorm => ColorSpace::Linear,
            _ => return atlas.clone(),
        };
        let recipe = Recipe { purpose: Purpose::Blended, ..Recipe::without_mips(color) };
        let bleed = |_: &Files| self.images.of_texels(texels(atlas), recipe);
        self.derived.get(files, &fingerprint(&(atlas.revision, recipe)), bleed)
    }

    /// Forgets the pipelines' images that have gone unused for a few sweeps.
    pub fn sweep_images(&self) {
        self.lone_images.sweep();
        self.images.sweep();
    }

    /// The same for all that scenes load.
    pub fn sweep_scenery(&self) {
        for request in self.models.keep_if(is_held) {
            self.imported.keep(&request);
        }
        self.imported.sweep();
        self.models.sweep();
        self.sheets.sweep();
        self.maps.sweep();
        self.derived.sweep();
    }

    /// Forgets at once all that scenes have loaded, but for the models that something holds.
    pub fn release_scenery(&self) {
        self.models.retain(|_, model| is_held(model));
        let held = self.models.keep_if(is_held);
        self.imported.retain(|request, _| held.contains(request));
        self.sheets.retain(|_, _| false);
        self.maps.retain(|_, _| false);
        self.derived.retain(|_, _| false);
        self.images.sweep();
    }

    fn sheet(
        &self,
        files: &Files,
        path: &Path,
        color: ColorSpace,
    ) -> Result<Arc<Sheet>, Diagnostic> {
        let images = &self.images;
        self.sheets.get(files, &(path.to_owned(), color), |files| {
            let sheet = match FileKind::of(path) {
                FileKind::Aseprite => with_feature!(
                    "aseprite",
                    path,
                    art::aseprite::sheet(files, images, path, color)
                ),
                FileKind::SheetJson => with_feature!(
                    "aseprite",
                    path,
                    art::aseprite::json::sheet(files, images, path, color)
                ),
                _ => picture::load_without_mips(files, images, path, color).map(Sheet::whole),
            };
            sheet.map(Arc::new)
        })
    }
}
