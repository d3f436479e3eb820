//! Aseprite's own files, and the JSON that it exports beside a sheet.

mod blend;
mod bytes;
mod cels;
mod chunks;
mod file;
pub(crate) mod json;
mod layers;
mod palette;
mod timeline;

use std::path::Path;

use framewright_model::ColorSpace;
use framewright_source::{Diagnostic, Files};
use image::{RgbaImage, imageops};

use self::{file::File, layers::Sprite};
use super::{Rect, Sheet, SheetFrame, sheet::Pivots};
use crate::{errors::cannot_load, images::Images};

/// WebGPU's default limit.
const LONGEST_ATLAS_SIDE: u32 = 8192;

pub(crate) fn first_frame(files: &Files, path: &Path) -> Result<RgbaImage, Diagnostic> {
    with_file(files, path, |file| Sprite::new(file, &file.frames[..1])?.frame(0))
}

/// The frames lie in one row, as in Aseprite's own export, and wrap only if they must.
pub(crate) fn sheet(
    files: &Files,
    images: &Images,
    path: &Path,
    color: ColorSpace,
) -> Result<Sheet, Diagnostic> {
    with_file(files, path, |file| {
        let (size @ [width, height], count) = (file.size, file.frames.len() as u32);
        let columns = (LONGEST_ATLAS_SIDE / width).min(count);
        let rows = count.div_ceil(columns);
        if rows > LONGEST_ATLAS_SIDE / height {
            return Err(format!(
                "{count} frames of {width}x{height} do not fit in an image \
                 {LONGEST_ATLAS_SIDE} pixels a side"
            ));
        }
        let (sprite, pivots) = (Sprite::new(file, &file.frames)?, Pivots::new(file.pivots.clone()));
        let mut atlas = RgbaImage::new(columns * width, rows * height);
        let mut frames = Vec::new();
        for (index, frame) in (0..).zip(&file.frames) {
            let corner @ [x, y] = [index % columns * width, index / columns * height];
            imageops::replace(&mut atlas, &sprite.frame(index as usize)?, x.into(), y.into());
            let whole = SheetFrame::untrimmed(Rect { corner, size });
            frames.push(pivots.apply(whole.lasting(frame.milliseconds.into()), index));
        }
        Sheet::checked(images.without_mips(atlas, color), frames, file.tags.clone())
    })
}

fn with_file<T>(
    files: &Files,
    path: &Path,
    work: impl FnOnce(&File) -> Result<T, String>,
) -> Result<T, Diagnostic> {
    let blob = files.bytes(path)?;
    File::parse(&blob.bytes).and_then(|file| work(&file)).map_err(|why| cannot_load(path, &why))
}
