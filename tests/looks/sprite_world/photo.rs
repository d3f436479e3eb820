//! The buffers of one frame, and ways to measure them.

use std::collections::BTreeSet;

use glam::{Mat3, Vec2, Vec3, Vec4};
use image::Rgba32FImage;

use super::studio::DISTANCE;
use crate::lab::Lab;

pub const SIZE: i32 = 64;
pub const MIDDLE: Pixel = (SIZE / 2, SIZE / 2);
/// What a half float may lose of a colour.
pub const ROUNDING: f32 = 0.003;

pub type Pixel = (i32, i32);
pub type Pixels = BTreeSet<Pixel>;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Line {
    Crease = 1,
    Material,
    Depth,
    Object,
}

#[derive(PartialEq)]
pub struct Buffer(pub Rgba32FImage);

impl Buffer {
    pub fn at(&self, (x, y): Pixel) -> Vec4 {
        self.0.get_pixel(x as u32, y as u32).0.into()
    }

    pub fn rgb(&self, pixel: Pixel) -> Vec3 {
        self.at(pixel).truncate()
    }

    pub fn differences(&self, other: &Self) -> Pixels {
        pixels(|at| !self.at(at).abs_diff_eq(other.at(at), ROUNDING))
    }

    /// The distinct colours of some pixels.
    pub fn colors(&self, of: &Pixels) -> Vec<Vec3> {
        let mut found = Vec::new();
        for color in of.iter().map(|&at| self.rgb(at)) {
            if !is_among(color, &found) {
                found.push(color);
            }
        }
        found
    }
}

pub struct Photo {
    /// Finished, and before lines.
    pub picture: Buffer,
    pub shaded: Buffer,
    pub lines: Buffer,
    pub line_color: Buffer,
    /// These are as drawn, before lines extend them.
    pub ids: Buffer,
    pub depth: Buffer,
    pub albedo: Buffer,
    pub terms: Buffer,
    /// And this is after.
    pub extended_ids: Buffer,
    axes: Mat3,
    look_at: Vec3,
}

impl Photo {
    pub const VERSIONS: [&str; 9] = [
        "picture",
        "picture@shade",
        "lines.found",
        "line_color",
        "ids@record",
        "true_depth@record",
        "albedo@shade",
        "terms@shade",
        "ids",
    ];

    pub fn read(lab: &mut Lab, axes: Mat3, look_at: Vec3) -> Self {
        let [picture, shaded, lines, line_color, ids, depth, albedo, terms, extended_ids] =
            Self::VERSIONS.map(|version| Buffer(lab.target(version)));
        Self {
            picture,
            shaded,
            lines,
            line_color,
            ids,
            depth,
            albedo,
            terms,
            extended_ids,
            axes,
            look_at,
        }
    }

    pub fn lines_of(&self, kind: Line) -> Pixels {
        pixels(|at| self.lines.at(at).w == kind as u8 as f32)
    }

    /// The pixels that an object was drawn on. IDs count from 1, in the scene's order.
    pub fn object(&self, id: u32) -> Pixels {
        pixels(|at| self.ids.at(at).x == id as f32)
    }

    /// The same with the lines that it owns, and less those that it lost.
    pub fn sprite(&self, id: u32) -> Pixels {
        pixels(|at| self.extended_ids.at(at).x == id as f32)
    }

    /// An object's pixels that are wholly in shade.
    pub fn shade_on(&self, id: u32) -> Pixels {
        &self.object(id) & &pixels(|at| self.terms.at(at).w == 0.0)
    }

    /// The point that a pixel shows, unless the studio is zoomed.
    pub fn point(&self, at: Pixel) -> Vec3 {
        self.look_at + self.axes * from_middle(at).extend(DISTANCE - self.depth.at(at).x)
    }
}

pub fn pixels(test: impl Fn(Pixel) -> bool) -> Pixels {
    (0..SIZE).flat_map(|x| (0..SIZE).map(move |y| (x, y))).filter(|&at| test(at)).collect()
}

pub fn rectangle([left, top, right, bottom]: [i32; 4]) -> Pixels {
    pixels(|(x, y)| (left..right).contains(&x) && (top..bottom).contains(&y))
}

pub fn column(at: i32) -> Pixels {
    pixels(|(x, _)| x == at)
}

pub fn row(at: i32) -> Pixels {
    pixels(|(_, y)| y == at)
}

/// The pixels outside a region that share a side with it.
pub fn ring_around(region: &Pixels) -> Pixels {
    let sides = |(x, y): Pixel| [(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)];
    &pixels(|at| sides(at).iter().any(|side| region.contains(side))) - region
}

/// Right of and above the middle of the picture.
pub fn from_middle((x, y): Pixel) -> Vec2 {
    Vec2::new(x as f32 + 0.5, -y as f32 - 0.5) + Vec2::new(-0.5, 0.5) * SIZE as f32
}

pub fn centroid(region: &Pixels) -> Vec2 {
    region.iter().map(|&at| from_middle(at)).sum::<Vec2>() / region.len() as f32
}

/// A region's width and height.
pub fn extent(region: &Pixels) -> Vec2 {
    let points = || region.iter().map(|&at| from_middle(at));
    points().reduce(Vec2::max).unwrap() - points().reduce(Vec2::min).unwrap() + 1.0
}

pub fn is_among(color: Vec3, colors: &[Vec3]) -> bool {
    colors.iter().any(|other| other.abs_diff_eq(color, ROUNDING))
}

#[track_caller]
pub fn assert_color(found: Vec3, expected: Vec3) {
    assert!(found.abs_diff_eq(expected, ROUNDING), "{found} is not {expected}");
}

/// Some pixels are changed, and all of them lie in a region.
#[track_caller]
pub fn assert_within(changed: &Pixels, region: &Pixels) {
    assert!(!changed.is_empty(), "there are no such pixels");
    assert!(changed.is_subset(region), "{:?} lie outside", changed - region);
}
