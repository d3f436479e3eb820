//! The JSON that Aseprite exports beside a sheet, with its frames as a hash or as an array.

use std::{
    fmt,
    path::{Path, PathBuf},
};

use framewright_model::ColorSpace;
use framewright_source::{Diagnostic, Expected, Files, display_path};
use serde::{
    Deserialize, Deserializer,
    de::{MapAccess, SeqAccess, Visitor},
};

use super::timeline::Timeline;
use crate::{
    art::{
        Direction, MOST_TAGS, Rect, Sheet, SheetFrame, Tag,
        document::Document,
        picture,
        sheet::{PivotKey, Pivots, check_frame_count},
    },
    errors::cannot_load,
    images::Images,
};

const MOST_MEBIBYTES: usize = 64;

#[derive(Deserialize)]
struct Export {
    #[serde(deserialize_with = "array_or_hash")]
    frames: Vec<Frame>,
    #[serde(default)]
    meta: Meta,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Frame {
    #[serde(default)]
    filename: String,
    frame: Area,
    #[serde(default)]
    rotated: bool,
    sprite_source_size: Option<Trim>,
    source_size: Option<Size>,
    #[serde(default)]
    duration: u32,
}

#[derive(Deserialize)]
struct Area {
    x: u32,
    y: u32,
    w: u32,
    h: u32,
}

/// The part of the canvas that a frame holds.
#[derive(Clone, Copy, Deserialize)]
struct Trim {
    x: i32,
    y: i32,
    w: Option<u32>,
    h: Option<u32>,
}

#[derive(Clone, Copy, Deserialize)]
struct Point {
    x: i32,
    y: i32,
}

#[derive(Clone, Copy, Deserialize)]
struct Size {
    w: u32,
    h: u32,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Meta {
    image: Option<String>,
    frame_tags: Vec<FrameTag>,
    slices: Vec<Slice>,
}

#[derive(Deserialize)]
struct FrameTag {
    name: String,
    from: u32,
    to: u32,
    #[serde(default, with = "DirectionName")]
    direction: Direction,
    /// Aseprite writes this number as a string.
    #[serde(default)]
    repeat: serde_json::Value,
}

#[derive(Deserialize)]
#[serde(remote = "Direction", rename_all = "lowercase")]
enum DirectionName {
    Forward,
    Reverse,
    PingPong,
    #[serde(rename = "pingpong_reverse")]
    PingPongReverse,
}

#[derive(Deserialize)]
struct Slice {
    keys: Vec<SliceKey>,
}

#[derive(Deserialize)]
struct SliceKey {
    frame: u32,
    bounds: Point,
    pivot: Option<Point>,
}

pub(crate) fn sheet(
    files: &Files,
    images: &Images,
    path: &Path,
    color: ColorSpace,
) -> Result<Sheet, Diagnostic> {
    let text = Document::SheetExport.read(files, path, MOST_MEBIBYTES)?;
    let Export { frames, meta } = serde_json::from_str(text.all()).map_err(|error| {
        text.json_error(&error).hint("a sheet's JSON is what Aseprite's Export Sprite Sheet writes")
    })?;
    let refusal = |why: String| cannot_load(path, &why);
    if let Some(index) = frames.iter().position(|frame| frame.rotated) {
        return Err(refusal(format!("frame {index} is rotated"))
            .hint("pack the sheet again without rotation"));
    }
    check_frame_count(frames.len()).map_err(refusal)?;
    let tags = tags(meta.frame_tags).map_err(refusal)?;
    let atlas = image_path(files, path, meta.image)
        .and_then(|image| picture::load_without_mips(files, images, &image, color))
        .map_err(|error| {
            error.hint(format!("it is the image of the sheet `{}`", display_path(path)))
        })?;
    let names: Vec<&str> = frames.iter().map(|frame| &*frame.filename).collect();
    let Timeline { sources, tags } = Timeline::of(&names, &tags);
    let pivots = meta.slices.iter().map(Slice::pivots).find(|keys| !keys.is_empty());
    let pivots = Pivots::new(pivots.unwrap_or_default());
    let frames =
        frames.iter().zip(sources).map(|(frame, at)| pivots.apply(frame.to_sheet_frame(), at));
    Sheet::checked(atlas, frames.collect(), tags).map_err(refusal)
}

/// Exports often name no image.
fn image_path(files: &Files, json: &Path, named: Option<String>) -> Result<PathBuf, Diagnostic> {
    let namesake = json.with_extension("png");
    let namesake = || namesake.file_name().unwrap_or_default().to_string_lossy().into_owned();
    files.companion(
        json,
        &named.filter(|name| !name.is_empty()).unwrap_or_else(namesake),
        Expected::IMAGE,
    )
}

fn tags(written: Vec<FrameTag>) -> Result<Vec<Tag>, String> {
    if written.len() > MOST_TAGS {
        return Err(format!("it has {} tags, and may have {MOST_TAGS}", written.len()));
    }
    match written.iter().find(|tag| tag.from > tag.to) {
        Some(FrameTag { name, from, to, .. }) => {
            Err(format!("tag `{name}` runs from frame {from} back to {to}"))
        }
        None => Ok(written.into_iter().map(FrameTag::into_tag).collect()),
    }
}

impl Frame {
    fn to_sheet_frame(&self) -> SheetFrame {
        let whole = SheetFrame::untrimmed(self.without_padding());
        let canvas = self.source_size.map_or(whole.canvas, |size| [size.w.max(1), size.h.max(1)]);
        let offset = self.sprite_source_size.map_or(whole.offset, |trim| [trim.x, trim.y]);
        // Split Grid makes each cell a canvas, yet states where the cell lay in the sprite.
        let is_cell = canvas == whole.canvas
            && (0..2).all(|axis| offset[axis].unsigned_abs().is_multiple_of(canvas[axis]));
        let offset = if is_cell { whole.offset } else { offset };
        SheetFrame { offset, canvas, ..whole.lasting(self.duration) }
    }

    /// Inner padding lies within `frame`, evenly on all sides. Only the art's size gives it away.
    fn without_padding(&self) -> Rect {
        let Area { x, y, w, h } = self.frame;
        let padding = self.sprite_source_size.and_then(|art| {
            let [across, down] = [w.checked_sub(art.w?)?, h.checked_sub(art.h?)?];
            (across == down && across.is_multiple_of(2)).then_some(across / 2)
        });
        let padding = padding.unwrap_or(0);
        let corner = [x, y].map(|at| at.saturating_add(padding));
        Rect { corner, size: [w, h].map(|side| side - 2 * padding) }
    }
}

impl FrameTag {
    fn into_tag(self) -> Tag {
        let Self { name, from: first, to: last, direction, repeat } = self;
        let repeat = repeat.to_string().trim_matches('"').parse().ok().filter(|&times| times > 0);
        Tag { name, first, last, direction, repeat }
    }
}

impl Slice {
    fn pivots(&self) -> Vec<PivotKey> {
        let pivot = |&SliceKey { frame, bounds, pivot }: &SliceKey| {
            let at = [bounds.x as f32 + pivot?.x as f32, bounds.y as f32 + pivot?.y as f32];
            Some(PivotKey { frame, at })
        };
        self.keys.iter().filter_map(pivot).collect()
    }
}

/// An untagged enum would do, but its errors lose their place and their reason.
fn array_or_hash<'de, D: Deserializer<'de>>(json: D) -> Result<Vec<Frame>, D::Error> {
    struct Frames;
    impl<'de> Visitor<'de> for Frames {
        type Value = Vec<Frame>;

        fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
            out.write_str("an array or a hash of frames")
        }

        fn visit_seq<A: SeqAccess<'de>>(self, mut array: A) -> Result<Vec<Frame>, A::Error> {
            std::iter::from_fn(|| array.next_element().transpose()).collect()
        }

        fn visit_map<A: MapAccess<'de>>(self, mut hash: A) -> Result<Vec<Frame>, A::Error> {
            let entries = std::iter::from_fn(|| hash.next_entry().transpose());
            entries
                .map(|entry| entry.map(|(filename, frame)| Frame { filename, ..frame }))
                .collect()
        }
    }
    json.deserialize_any(Frames)
}
