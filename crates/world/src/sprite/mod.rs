//! Sprites and tiles: rectangles that each show one frame of a sheet.

mod animation;
mod billboard;
mod figures;
mod map;
mod sheet;
mod tiling;

use std::sync::Arc;

use framewright_model::Bounds;
use glam::{Affine3A, BVec2, Vec2, Vec3, Vec3A, Vec4};

pub use self::{
    animation::{Facing, FrameSequence, HEADINGS, SpriteAnimation, heading_named},
    billboard::{Billboard, CameraAxes},
    map::{CHUNK_SIDE, Chunk, MOST_RESIDENT_TILES, Parallax, TileLayer, TileMap},
    sheet::{Frame, Page, Sheet, check_frame},
    tiling::{TiledMap, Tiling},
};

/// The tag that every sprite and tile has.
pub const SPRITE_TAG: &str = "sprite";
/// Around the mesh that they all share.
pub const QUAD_BOUNDS: Bounds =
    Bounds { center: Vec3A::new(0.5, 0.5, 0.0), half_size: Vec3A::new(0.5, 0.5, 0.0) };

#[derive(Clone, Debug)]
pub struct Sprite {
    pub sheet: Arc<Sheet>,
    /// What it shows while it plays nothing.
    pub frame: u32,
    pub flip: BVec2,
    pub billboard: Billboard,
    pub facing: Facing,
}

impl Sprite {
    pub fn quad(&self) -> Quad {
        Quad { frame: self.frame, flip: self.flip, ..Quad::PLAIN }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Quad {
    pub frame: u32,
    /// A tile's own animation. A sprite's is its object's playback.
    pub animation: Option<u32>,
    /// From the space of a frame, whose origin is its pivot, into the object's.
    pub place: Affine3A,
    /// The point by which it is sorted, in the object's space.
    pub anchor: Vec3A,
    pub flip: BVec2,
    /// Is added to its object's.
    pub layer: f32,
    /// The share of the camera's travel that it goes along with.
    pub lag: Vec2,
    /// Multiplies its object's.
    pub tint: Vec4,
}

/// What a quad shows at one moment.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shown {
    pub frame: u32,
    /// The frame stands in for the opposite direction.
    pub mirrored: bool,
}

impl Quad {
    pub const PLAIN: Self = Self {
        frame: 0,
        animation: None,
        place: Affine3A::IDENTITY,
        anchor: Vec3A::ZERO,
        flip: BVec2::FALSE,
        layer: 0.0,
        lag: Vec2::ZERO,
        tint: Vec4::ONE,
    };

    pub fn at_rest(&self) -> Shown {
        Shown { frame: self.frame, mirrored: false }
    }

    fn flips(&self, shown: Shown) -> BVec2 {
        self.flip ^ BVec2::new(shown.mirrored, false)
    }

    /// From the unit quad into the object's space. A flip moves it across its pivot, but is left
    /// to the texture coordinates, so that flipped sprites share their neighbours' draws.
    #[inline]
    pub fn transform(&self, sheet: &Sheet, shown: Shown) -> Affine3A {
        let Frame { corner, size, .. } = sheet.frames[shown.frame as usize];
        let corner = Vec2::select(self.flips(shown), -corner - size, corner);
        let stretch = Affine3A::from_scale(size.extend(1.0));
        self.place * Affine3A { translation: corner.extend(0.0).into(), ..stretch }
    }

    /// The texture coordinates of its top left corner, and the step to the opposite one.
    pub fn uv_rect(&self, sheet: &Sheet, shown: Shown) -> [f32; 4] {
        let Frame { uv_corner, uv_size, .. } = sheet.frames[shown.frame as usize];
        let corner = Vec2::select(self.flips(shown), uv_corner + uv_size, uv_corner);
        let size = Vec2::select(self.flips(shown), -uv_size, uv_size);
        [corner.x, corner.y, size.x, size.y]
    }

    /// A copy that stands at `pivot`, and is sorted by `anchor`.
    pub fn at(self, pivot: Vec3, anchor: Vec3) -> Self {
        let place = Affine3A { translation: pivot.into(), ..self.place };
        Self { place, anchor: anchor.into(), ..self }
    }
}
