//! A sheet as a scene uses it: in metres and texture coordinates.

use std::sync::Arc;

use framewright_assets::art::SheetFrame;
use framewright_model::TextureSet;
use framewright_source::Diagnostic;
use glam::{IVec2, UVec2, Vec2};
use indexmap::IndexMap;

use super::SpriteAnimation;
use crate::animation::Playback;

#[derive(Debug)]
pub struct Sheet {
    /// Only a map's sheet has several.
    pub pages: Vec<Arc<Page>>,
    pub frames: Vec<Frame>,
    /// The numbers of the frames that have names.
    pub names: IndexMap<String, u32>,
    pub animations: IndexMap<String, SpriteAnimation>,
    /// No animation changes more of a quad than its texture coordinates.
    pub is_uniform: bool,
}

#[derive(Debug)]
pub struct Page {
    /// An atlas with its normal and emissive maps.
    pub textures: TextureSet,
    pub is_partly_clear: bool,
}

/// Lengths are in metres from the pivot, with y up.
#[derive(Clone, Copy, Debug)]
pub struct Frame {
    pub page: u32,
    pub uv_corner: Vec2,
    pub uv_size: Vec2,
    /// The lower left of its texels.
    pub corner: Vec2,
    pub size: Vec2,
    /// The lower left and the size of what the artist drew on, before any trimming.
    pub canvas: (Vec2, Vec2),
}

impl Frame {
    /// `pivot` is a share of the canvas from its top left.
    pub fn new(frame: &SheetFrame, atlas: [u32; 2], pivot: Vec2, pixels_per_unit: f32) -> Self {
        let texels = |pair: [u32; 2]| UVec2::from(pair).as_vec2();
        let (canvas, size) = (texels(frame.canvas), texels(frame.rect.size));
        let lower_left = |top_left: Vec2, size: Vec2| {
            (top_left + size * Vec2::Y - pivot * canvas) * Vec2::new(1.0, -1.0) / pixels_per_unit
        };
        Self {
            page: 0,
            uv_corner: texels(frame.rect.corner) / texels(atlas),
            uv_size: size / texels(atlas),
            corner: lower_left(IVec2::from(frame.offset).as_vec2(), size),
            size: size / pixels_per_unit,
            canvas: (lower_left(Vec2::ZERO, canvas), canvas / pixels_per_unit),
        }
    }
}

impl Sheet {
    pub fn new(
        pages: Vec<Arc<Page>>,
        frames: Vec<Frame>,
        animations: IndexMap<String, SpriteAnimation>,
    ) -> Self {
        let shape = |frame: &Frame| (frame.corner, frame.size);
        let is_lopsided = |frame: &Frame| frame.corner.x != -frame.corner.x - frame.size.x;
        let keeps_its_quad = |animation: &SpriteAnimation| {
            let shown = || animation.frames().map(|frame| &frames[frame as usize]);
            shown().zip(shown().skip(1)).all(|(one, next)| one.page == next.page)
                && !(animation.mirrors() && shown().any(is_lopsided))
        };
        let is_uniform = frames.windows(2).all(|pair| shape(&pair[0]) == shape(&pair[1]))
            && animations.values().all(keeps_its_quad);
        Self { pages, frames, names: IndexMap::new(), animations, is_uniform }
    }

    pub fn check_frame(&self, frame: u32) -> Result<u32, Diagnostic> {
        check_frame(frame, self.frames.len())
    }

    /// Plays an animation from time zero, as the sheet describes it.
    pub fn playback(&self, name: &str) -> Result<Playback, Diagnostic> {
        let (clip, _, animation) = self.animations.get_full(name).ok_or_else(|| {
            let error = Diagnostic::error(format!("the sheet has no animation named `{name}`"));
            if self.animations.is_empty() {
                return error.hint("list its frames under `animations` in the sheet's table");
            }
            error.suggest(name, self.animations.keys())
        })?;
        Ok(Playback { looped: animation.looped, ..Playback::new(clip) })
    }
}

/// An error unless a sheet of `count` frames has this one.
pub fn check_frame(frame: u32, count: usize) -> Result<u32, Diagnostic> {
    if (frame as usize) < count {
        return Ok(frame);
    }
    let hint = match count {
        1 => "it is one whole frame; cut an image into a grid with the sheet's `frame`".to_owned(),
        _ => format!("its frames are 0 to {}", count - 1),
    };
    Err(Diagnostic::error(format!("the sheet has no frame {frame}")).hint(hint))
}
