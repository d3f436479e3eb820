//! Decoding images, once for each content.

mod bleed;
mod coverage;
mod decode;
mod encoding;
mod level;
mod mips;
mod openexr;

use std::{
    collections::HashMap,
    convert::Infallible,
    ops::RangeInclusive,
    path::Path,
    sync::{Arc, Mutex, MutexGuard, PoisonError, Weak},
};

use framewright_model::{ColorSpace, Format, Image};
use framewright_source::{Diagnostic, Files, display_path, fingerprint};
use half::f16;
use image::{DynamicImage, RgbaImage};

pub(crate) use self::coverage::last_covering_mip;
use self::decode::decode;
use crate::art::{self, FileKind};

/// What an image's numbers will be used as, which decides what may be done to them.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Purpose {
    /// Four numbers that stay as they are.
    Data,
    /// A colour and its opacity.
    Blended,
    /// A colour, and a mask that passes from `cutoff` 255ths.
    Cutout { cutoff: u8 },
    /// Radiance of any strength; see [`Image::dimmed_by`].
    Light,
}

/// How a picture is made ready for the GPU.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Recipe {
    pub color: ColorSpace,
    pub mips: bool,
    pub purpose: Purpose,
}

impl Recipe {
    /// For sheets, palettes and tables, in which neighbouring texels have nothing in common.
    pub fn without_mips(color: ColorSpace) -> Self {
        Self { color, mips: false, purpose: Purpose::Data }
    }
}

type Key = (u64, Recipe);

/// The decoded images that something still holds, so that equal bytes are decoded once.
#[derive(Default)]
pub(crate) struct Images(Mutex<HashMap<Key, Weak<Image>>>);

impl Images {
    pub fn load_without_mips(
        &self,
        files: &Files,
        path: &Path,
        color: ColorSpace,
    ) -> Result<Arc<Image>, Diagnostic> {
        self.load(files, path, Recipe::without_mips(color))
    }

    /// Decodes a model's texture. glTF has it stand as it is stored, whatever its EXIF data says.
    pub fn decode(&self, bytes: &[u8], recipe: Recipe) -> Result<Arc<Image>, String> {
        self.remember((fingerprint(bytes), recipe), || decode(bytes, false))
    }

    pub fn without_mips(&self, texels: RgbaImage, color: ColorSpace) -> Arc<Image> {
        self.of_texels(texels, Recipe::without_mips(color))
    }

    pub fn of_texels(&self, texels: RgbaImage, recipe: Recipe) -> Arc<Image> {
        let key = (fingerprint(&(texels.dimensions(), texels.as_raw())), recipe);
        let Ok(image) = self.remember(key, || Ok::<_, Infallible>(texels.into()));
        image
    }

    pub fn sweep(&self) {
        self.known().retain(|_, image| image.strong_count() > 0);
    }

    /// Loads any file that may stand for an image.
    pub fn load(
        &self,
        files: &Files,
        path: &Path,
        recipe: Recipe,
    ) -> Result<Arc<Image>, Diagnostic> {
        let (blob, kind) = (files.bytes(path)?, FileKind::of(path));
        let recipe = Recipe { mips: recipe.mips && !kind.is_table(), ..recipe };
        self.remember((fingerprint(&(blob.fingerprint, kind)), recipe), || match kind {
            FileKind::Aseprite => art::aseprite::first_frame(files, path).map(Into::into),
            FileKind::Cube => art::cube::read(files, path).map(Into::into),
            FileKind::HeadedPalette | FileKind::HexPalette | FileKind::PaintNetPalette => {
                art::palette::read(files, path).map(Into::into)
            }
            FileKind::SheetJson | FileKind::Picture => decode(&blob.bytes, true).map_err(|why| {
                Diagnostic::error(format!("cannot decode `{}`: {why}", display_path(path))).hint(
                    "an image may be PNG, JPEG, Radiance (.hdr), EXR, Aseprite, a .cube LUT, \
                     or a palette (.gpl, .hex, .pal, .txt)",
                )
            }),
        })
    }

    fn remember<E>(
        &self,
        key @ (_, recipe): Key,
        decode: impl FnOnce() -> Result<DynamicImage, E>,
    ) -> Result<Arc<Image>, E> {
        if let Some(image) = self.known().get(&key).and_then(Weak::upgrade) {
            return Ok(image);
        }
        let image = Arc::new(mips::prepare(decode()?, recipe));
        self.known().insert(key, Arc::downgrade(&image));
        Ok(image)
    }

    fn known(&self) -> MutexGuard<'_, HashMap<Key, Weak<Image>>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// The top mip of a loaded image, in bytes that mean what its own numbers do.
pub(crate) fn texels(image: &Image) -> RgbaImage {
    let ([width, height], top) = (image.size, &image.mips[0]);
    let byte = |&half: &[u8; 2]| (f16::from_ne_bytes(half).to_f32() * 255.0 + 0.5) as u8;
    let bytes = match image.format {
        Format::Rgba16Float => top.as_chunks().0.iter().map(byte).collect(),
        _ => top.clone(),
    };
    RgbaImage::from_raw(width, height, bytes).expect("a mip holds every texel")
}

/// Whether any texel is neither clear nor solid.
pub(crate) fn is_partly_clear(image: &Image) -> bool {
    /// Shaders take what is more opaque than this for solid.
    const PARTLY_CLEAR: RangeInclusive<u8> = 1..=252;
    texels(image).pixels().any(|texel| PARTLY_CLEAR.contains(&texel[3]))
}
