//! Sprite sheets, whatever file they came from.

use std::sync::Arc;

use framewright_model::Image;

/// The most frames that one sheet may have.
pub const MOST_FRAMES: usize = 1 << 16;
pub const MOST_TAGS: usize = 4096;
/// Aseprite's own default, for frames whose file gives none.
const DEFAULT_DURATION: f32 = 0.1;

/// Texels, from an image's top left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rect {
    pub corner: [u32; 2],
    pub size: [u32; 2],
}

impl Rect {
    /// Whether it has an area, all of it inside an image of this size.
    pub fn lies_within(self, size: [u32; 2]) -> bool {
        (0..2).all(|axis| {
            let end = self.corner[axis].checked_add(self.size[axis]);
            self.size[axis] > 0 && end.is_some_and(|end| end <= size[axis])
        })
    }
}

#[derive(Clone, Debug)]
pub struct Sheet {
    pub atlas: Arc<Image>,
    /// Never empty.
    pub frames: Vec<SheetFrame>,
    pub tags: Vec<Tag>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SheetFrame {
    /// Where its texels lie in the atlas.
    pub rect: Rect,
    /// Where those go on the canvas, from its top left; zero unless the frame was trimmed.
    pub offset: [i32; 2],
    /// The size of the canvas that the artist drew on.
    pub canvas: [u32; 2],
    /// In seconds, and above zero.
    pub duration: f32,
    /// As a share of the canvas from its top left, where a slice gives one.
    pub pivot: Option<[f32; 2]>,
}

impl SheetFrame {
    pub fn untrimmed(rect: Rect) -> Self {
        Self { rect, offset: [0; 2], canvas: rect.size, duration: DEFAULT_DURATION, pivot: None }
    }

    pub(super) fn lasting(self, milliseconds: u32) -> Self {
        match milliseconds {
            0 => self,
            _ => Self { duration: milliseconds as f32 / 1000.0, ..self },
        }
    }
}

/// A named run of frames.
#[derive(Clone, Debug, PartialEq)]
pub struct Tag {
    pub name: String,
    pub first: u32,
    /// Included, and not before `first`.
    pub last: u32,
    pub direction: Direction,
    /// How many times it plays, each way of a ping-pong counting as one; for ever if `None`.
    pub repeat: Option<u16>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Direction {
    #[default]
    Forward,
    Reverse,
    PingPong,
    PingPongReverse,
}

impl Tag {
    /// The frames in the order shown: one cycle to loop over, or all of a tag that ends.
    pub fn sequence(&self) -> Vec<u32> {
        let mut pass: Vec<u32> = (self.first..=self.last).collect();
        if matches!(self.direction, Direction::Reverse | Direction::PingPongReverse) {
            pass.reverse();
        }
        let bounces = matches!(self.direction, Direction::PingPong | Direction::PingPongReverse);
        let passes = self.repeat.map_or(1 + usize::from(bounces), usize::from);
        let mut sequence = pass.clone();
        for _ in 1..passes.min(MOST_FRAMES / pass.len()) {
            if bounces {
                pass.reverse();
            }
            // The frame at which a ping-pong turns is shown once.
            sequence.extend(&pass[usize::from(bounces)..]);
        }
        if bounces && self.repeat.is_none() && sequence.len() > 1 {
            sequence.pop();
        }
        sequence
    }
}

/// Where a slice puts the pivot from one frame on, in texels of the canvas.
#[derive(Clone, Copy)]
pub(super) struct PivotKey {
    pub frame: u32,
    pub at: [f32; 2],
}

/// A slice's keys, in order.
pub(super) struct Pivots(Vec<PivotKey>);

impl Pivots {
    pub fn new(mut keys: Vec<PivotKey>) -> Self {
        keys.sort_by_key(|key| key.frame);
        Self(keys)
    }

    /// `number` is the frame's in its sprite.
    pub fn apply(&self, frame: SheetFrame, number: u32) -> SheetFrame {
        let key = self.0[..self.0.partition_point(|key| key.frame <= number)].last();
        let share = |key: &PivotKey| [0, 1].map(|at| key.at[at] / frame.canvas[at] as f32);
        SheetFrame { pivot: key.map(share), ..frame }
    }
}

impl Sheet {
    /// One frame that fills the image.
    pub fn whole(atlas: Arc<Image>) -> Self {
        let frames = vec![SheetFrame::untrimmed(Rect { corner: [0; 2], size: atlas.size })];
        Self { atlas, frames, tags: Vec::new() }
    }

    /// Frames of one size, row by row, with `margin` texels before the first and `spacing`
    /// between them. Texels left over at the right and the bottom are ignored.
    pub fn grid(
        atlas: Arc<Image>,
        size: [u32; 2],
        margin: u32,
        spacing: u32,
    ) -> Result<Self, String> {
        let ([width, height], [whole_width, whole_height]) = (size, atlas.size);
        if !(Rect { corner: [margin; 2], size }).lies_within(atlas.size) {
            return Err(format!(
                "no {width}x{height} frame fits in a {whole_width}x{whole_height} image"
            ));
        }
        let step = size.map(|side| side.saturating_add(spacing));
        let [columns, rows] =
            [0, 1].map(|axis| (atlas.size[axis] - margin - size[axis]) / step[axis] + 1);
        check_frame_count((columns * rows) as usize)?;
        let frames = (0..columns * rows).map(|index| {
            let corner = [margin + index % columns * step[0], margin + index / columns * step[1]];
            SheetFrame::untrimmed(Rect { corner, size })
        });
        Ok(Self { frames: frames.collect(), atlas, tags: Vec::new() })
    }

    /// Puts together what an Aseprite file or its export holds, refusing parts that disagree.
    pub(super) fn checked(
        atlas: Arc<Image>,
        frames: Vec<SheetFrame>,
        tags: Vec<Tag>,
    ) -> Result<Self, String> {
        if let Some(index) = frames.iter().position(|frame| !frame.rect.lies_within(atlas.size)) {
            let [width, height] = atlas.size;
            return Err(format!("frame {index} is not inside the {width}x{height} image"));
        }
        let is_off = |tag: &&Tag| tag.first > tag.last || tag.last as usize >= frames.len();
        if let Some(Tag { name, first, last, .. }) = tags.iter().find(is_off) {
            let count = frames.len();
            return Err(format!("tag `{name}` runs from frame {first} to {last}, of {count}"));
        }
        Ok(Self { atlas, frames, tags })
    }
}

pub(super) fn check_frame_count(count: usize) -> Result<(), String> {
    match count {
        0 => Err("it has no frames".to_owned()),
        1..=MOST_FRAMES => Ok(()),
        _ => Err(format!("it has {count} frames, and a sheet may have {MOST_FRAMES}")),
    }
}
