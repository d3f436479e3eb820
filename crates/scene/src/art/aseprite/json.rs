//! The JSON that Aseprite exports beside a sheet, with its frames as a hash or as an array.

use std::{fmt, path::Path};

use framewright_model::ColorSpace;
use framewright_source::{Diagnostic, Files, display_path, tidy_path};
use serde::{
    Deserialize, Deserializer,
    de::{IgnoredAny, MapAccess, SeqAccess, Visitor},
};

use crate::{
    art::{Direction, Rect, Sheet, SheetFrame, Tag, sheet::PivotKey, text::Text},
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
    frame: Area,
    #[serde(default)]
    rotated: bool,
    sprite_source_size: Option<Point>,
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
    frame: usize,
    bounds: Point,
    pivot: Option<Point>,
}

pub(crate) fn sheet(
    files: &Files,
    images: &Images,
    path: &Path,
    color: ColorSpace,
) -> Result<Sheet, Diagnostic> {
    let text = Text::read(files, path, MOST_MEBIBYTES)?;
    let Export { frames, meta } =
        serde_json::from_str(text.all()).map_err(|error| located(&text, &error))?;
    let refusal =
        |why: String| Diagnostic::error(format!("cannot load `{}`: {why}", display_path(path)));
    if let Some(index) = frames.iter().position(|frame| frame.rotated) {
        return Err(refusal(format!("frame {index} is rotated"))
            .hint("pack the sheet again without rotation"));
    }
    let image = image_path(files, path, meta.image.as_deref());
    let atlas = images.load_without_mips(files, &image, color).map_err(|error| {
        error.hint(format!("it is the image of the sheet `{}`", display_path(path)))
    })?;
    let tags = meta.frame_tags.into_iter().map(FrameTag::into_tag).collect();
    let pivots = meta.slices.iter().map(Slice::pivots).find(|keys| !keys.is_empty());
    let frames = frames.iter().map(Frame::to_sheet_frame).collect();
    Sheet::checked(atlas, frames, tags, pivots.unwrap_or_default()).map_err(refusal)
}

/// Exports often name no image, or name it by its path on the artist's machine.
fn image_path(files: &Files, json: &Path, named: Option<&str>) -> std::path::PathBuf {
    let Some(named) = named else { return json.with_extension("png") };
    let beside = |name: &str| tidy_path(&json.with_file_name(name.replace('\\', "/")));
    let as_named = beside(named);
    let bare = || named.rsplit(['/', '\\']).next().map(beside).filter(|path| files.exists(path));
    if files.exists(&as_named) { as_named } else { bare().unwrap_or(as_named) }
}

fn located(text: &Text, error: &serde_json::Error) -> Diagnostic {
    let lines = text.all().split_inclusive('\n').take(error.line().saturating_sub(1));
    let offset = lines.map(str::len).sum::<usize>() + error.column().saturating_sub(1);
    let message = error.to_string();
    let message = message.rsplit_once(" at line ").map_or(&*message, |(what, _)| what);
    text.error_at(offset, message)
        .hint("a sheet's JSON is what Aseprite's Export Sprite Sheet writes")
}

impl Frame {
    fn to_sheet_frame(&self) -> SheetFrame {
        let Area { x, y, w, h } = self.frame;
        let whole = SheetFrame::untrimmed(Rect { corner: [x, y], size: [w, h] });
        SheetFrame {
            offset: self.sprite_source_size.map_or(whole.offset, |at| [at.x, at.y]),
            canvas: self.source_size.map_or(whole.canvas, |size| [size.w.max(1), size.h.max(1)]),
            ..whole.lasting(self.duration)
        }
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
            let entries = std::iter::from_fn(|| hash.next_entry::<IgnoredAny, _>().transpose());
            entries.map(|entry| entry.map(|(_, frame)| frame)).collect()
        }
    }
    json.deserialize_any(Frames)
}
