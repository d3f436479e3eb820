//! Sprites and tiles: rectangles that each show one frame of a sheet.

mod animation;
mod billboard;
mod sheet;

use std::sync::Arc;

use framewright_model::Bounds;
use glam::{Affine3A, BVec2, Vec2, Vec3, Vec3A};

pub(crate) use self::{
    animation::{Animation, Facing, HEADINGS, Reel, heading_named},
    billboard::{Billboard, CameraAxes},
    sheet::{Frame, Page, Sheet},
};
use crate::description::Object;

/// The tag that every sprite and tile has.
pub(crate) const SPRITE_TAG: &str = "sprite";
/// Around the mesh that they all share.
pub(crate) const QUAD_BOUNDS: Bounds =
    Bounds { center: Vec3A::new(0.5, 0.5, 0.0), half_size: Vec3A::new(0.5, 0.5, 0.0) };

/// What an object draws from a sheet: one quad for a sprite, and one for each tile of a map.
#[derive(Clone, Debug)]
pub(crate) struct Sprites {
    pub sheet: Arc<Sheet>,
    pub quads: Vec<Quad>,
    pub billboard: Billboard,
    pub facing: Facing,
    pub is_map: bool,
    /// Set if any of its quads lags behind the camera.
    pub parallax: Option<Parallax>,
    /// A map's shapes, which become children of its object.
    pub shapes: Vec<Object>,
}

impl Sprites {
    pub fn map(sheet: Arc<Sheet>, quads: Vec<Quad>) -> Self {
        let (billboard, facing, shapes) = Default::default();
        Self { sheet, quads, billboard, facing, is_map: true, parallax: None, shapes }
    }

    /// The page that a quad starts on, and those that its own animation goes on to.
    pub fn pages(&self, quad: &Quad) -> (u32, Vec<u32>) {
        let page = |frame: u32| self.sheet.frames[frame as usize].page;
        let animation = quad.animation.map(|at| &self.sheet.animations[at as usize]);
        let later = animation.into_iter().flat_map(Animation::frames).map(page);
        (page(quad.frame), later.filter(|&later| later != page(quad.frame)).collect())
    }
}

/// How the layers of a map slide over one another.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Parallax {
    /// With this point in the middle of the picture, every layer lies where it was drawn.
    pub origin: Vec2,
    pub pixels_per_unit: f32,
}

impl Parallax {
    /// In whole pixels of the map, so that its art stays on the grid.
    pub fn shift(&self, lag: Vec2, focus: Vec2) -> Vec2 {
        (((focus - self.origin) * self.pixels_per_unit).round() * lag).round()
            / self.pixels_per_unit
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Quad {
    pub frame: u32,
    /// A tile's own animation. A sprite's is its object's playback.
    pub animation: Option<u32>,
    /// From the space of a frame, whose origin is its pivot, into the object's.
    pub place: Affine3A,
    /// The point by which it is sorted, in the object's space.
    pub anchor: Vec3A,
    pub flip: BVec2,
    pub layer: f32,
    /// The share of the camera's travel that it goes along with.
    pub lag: Vec2,
    pub tint: [f32; 4],
    /// Its tint is, or will be, less than opaque.
    pub fades: bool,
}

/// What a quad shows at one moment.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Shown {
    pub frame: u32,
    /// The frame stands in for the opposite direction.
    pub mirrored: bool,
}

impl Quad {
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
