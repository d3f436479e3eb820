//! Any file that may stand for an image: a picture, a sprite, a palette or a look-up table.

use std::{path::Path, sync::Arc};

use framewright_model::{ColorSpace, Image};
use framewright_source::{Diagnostic, Files, display_path, fingerprint};
use image::DynamicImage;

use super::{FileKind, cube, palette};
use crate::{
    features::with_feature,
    images::{self, Destination, Images, Key, Recipe},
};

pub(crate) fn load(
    files: &Files,
    images: &Images,
    path: &Path,
    recipe: Recipe,
    destination: Destination,
) -> Result<Arc<Image>, Diagnostic> {
    let key = key(files, path, recipe, destination)?;
    images.remember(key, || make(files, images, path, key))
}

pub(crate) fn load_without_mips(
    files: &Files,
    images: &Images,
    path: &Path,
    color: ColorSpace,
) -> Result<Arc<Image>, Diagnostic> {
    load(files, images, path, Recipe::without_mips(color), Destination::Sheet)
}

pub(crate) fn key(
    files: &Files,
    path: &Path,
    recipe: Recipe,
    destination: Destination,
) -> Result<Key, Diagnostic> {
    let kind = FileKind::of(path);
    let recipe = Recipe { mips: recipe.mips && !kind.is_table(), ..recipe };
    Ok(Key::new(fingerprint(&(files.bytes(path)?.fingerprint, kind)), recipe, destination))
}

pub(crate) fn make(
    files: &Files,
    images: &Images,
    path: &Path,
    key: Key,
) -> Result<Image, Diagnostic> {
    let texels: DynamicImage = match FileKind::of(path) {
        FileKind::Aseprite => with_feature!(
            "aseprite",
            path,
            super::aseprite::first_frame(files, path).map(Into::into)
        )?,
        FileKind::Cube => cube::read(files, path)?.into(),
        FileKind::HeadedPalette | FileKind::HexPalette | FileKind::PaintNetPalette => {
            palette::read(files, path)?.into()
        }
        FileKind::SheetJson | FileKind::Picture => {
            return images.make(&files.bytes(path)?.bytes, key, true).map_err(|why| {
                Diagnostic::error(format!("cannot decode `{}`: {why}", display_path(path))).hint(
                    "an image may be PNG, JPEG, WebP, KTX2, DDS, Radiance (.hdr), EXR, Aseprite, \
                     a .cube LUT, or a palette (.gpl, .hex, .pal, .txt)",
                )
            });
        }
    };
    Ok(images::prepare(texels, key.recipe))
}
