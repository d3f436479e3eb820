//! Aseprite's own files, and the JSON that it exports beside a sheet.

mod cels;
pub(crate) mod json;
mod layers;

use std::path::Path;

use aseprite_loader::binary::{
    chunk::Chunk,
    chunks::tags::{self, AnimationDirection},
    raw_file::{RawFile, parse_raw_file},
};
use framewright_model::ColorSpace;
use framewright_source::{Diagnostic, Files, display_path};
use image::{RgbaImage, imageops};

use self::layers::Sprite;
use super::{Direction, Rect, Sheet, SheetFrame, Tag, sheet::PivotKey, without_panics};
use crate::images::Images;

/// WebGPU's default limit.
const LONGEST_ATLAS_SIDE: u32 = 8192;
const MAGIC_NUMBER: [u8; 2] = [0xe0, 0xa5];

pub(crate) fn first_frame(files: &Files, path: &Path) -> Result<RgbaImage, Diagnostic> {
    with_file(files, path, |file| Sprite::new(file)?.frame(0))
}

/// The frames lie in one row, as in Aseprite's own export, and wrap only if they must.
pub(crate) fn sheet(
    files: &Files,
    images: &Images,
    path: &Path,
    color: ColorSpace,
) -> Result<Sheet, Diagnostic> {
    with_file(files, path, |file| {
        let sprite = Sprite::new(file)?;
        let size @ [width, height] = [file.header.width, file.header.height].map(u32::from);
        let count = file.frames.len() as u32;
        let columns = (LONGEST_ATLAS_SIDE / width).min(count);
        let rows = count.div_ceil(columns);
        if rows > LONGEST_ATLAS_SIDE / height {
            return Err(format!(
                "{count} frames of {width}x{height} do not fit in an image \
                 {LONGEST_ATLAS_SIDE} pixels a side"
            ));
        }
        let mut atlas = RgbaImage::new(columns * width, rows * height);
        let mut frames = Vec::new();
        for (index, frame) in (0..).zip(&file.frames) {
            let corner @ [x, y] = [index % columns * width, index / columns * height];
            imageops::replace(&mut atlas, &sprite.frame(index as usize)?, x.into(), y.into());
            frames
                .push(SheetFrame::untrimmed(Rect { corner, size }).lasting(frame.duration.into()));
        }
        let tags = chunks(file).flat_map(|chunk| match chunk {
            Chunk::Tags(chunk) => &chunk.tags[..],
            _ => &[],
        });
        let atlas = images.without_mips(atlas, color);
        Sheet::checked(atlas, frames, tags.map(tag).collect(), pivots(file))
    })
}

fn with_file<T>(
    files: &Files,
    path: &Path,
    work: impl FnOnce(&RawFile) -> Result<T, String>,
) -> Result<T, Diagnostic> {
    let blob = files.bytes(path)?;
    without_panics(|| work(&parse(&blob.bytes)?))
        .map_err(|why| Diagnostic::error(format!("cannot load `{}`: {why}", display_path(path))))
}

fn parse(bytes: &[u8]) -> Result<RawFile<'_>, String> {
    if bytes.get(4..6) != Some(&MAGIC_NUMBER) {
        return Err("it is not an Aseprite file".to_owned());
    }
    // The parser's own errors are dumps of the bytes that were left.
    let file = parse_raw_file(bytes).ok();
    let file = file.filter(|file| file.frames.len() == usize::from(file.header.frames)).ok_or(
        "it is cut short or damaged, or has over 256 colours in its palette; \
         a sheet exported with its JSON can stand in for it",
    )?;
    let size @ [width, height] = [file.header.width, file.header.height].map(u32::from);
    if size.iter().any(|side| !(1..=LONGEST_ATLAS_SIDE).contains(side)) {
        return Err(format!(
            "it is {width}x{height}, and a side must be 1 to {LONGEST_ATLAS_SIDE}"
        ));
    }
    Ok(file)
}

fn chunks<'a>(file: &'a RawFile<'a>) -> impl Iterator<Item = &'a Chunk<'a>> {
    file.frames.iter().flat_map(|frame| &frame.chunks)
}

fn tag(tag: &tags::Tag) -> Tag {
    Tag {
        name: tag.name.to_owned(),
        first: (*tag.frames.start()).into(),
        last: (*tag.frames.end()).into(),
        direction: match tag.animation_direction {
            AnimationDirection::Forward | AnimationDirection::Unknown(_) => Direction::Forward,
            AnimationDirection::Reverse => Direction::Reverse,
            AnimationDirection::PingPong => Direction::PingPong,
            AnimationDirection::PingPongReverse => Direction::PingPongReverse,
        },
        repeat: Some(tag.animation_repeat).filter(|&times| times > 0),
    }
}

/// Those of the first slice that has a pivot.
fn pivots(file: &RawFile) -> Vec<PivotKey> {
    let of_slice = |chunk: &Chunk| {
        let Chunk::Slice(slice) = chunk else { return None };
        let keys = slice.slice_keys.iter().filter_map(|key| {
            let at = [key.x as f32 + key.pivot?.x as f32, key.y as f32 + key.pivot?.y as f32];
            Some(PivotKey { frame: key.frame_number as usize, at })
        });
        Some(keys.collect::<Vec<_>>()).filter(|keys| !keys.is_empty())
    };
    chunks(file).find_map(of_slice).unwrap_or_default()
}
