//! Normal maps made from a sprite's own art: a bevel along its outline, and relief from its
//! brightness.

use std::collections::HashSet;

use glam::{Vec2, Vec3};
use image::{Rgba, RgbaImage};

use super::SheetFrame;

const FLAT: Rgba<u8> = Rgba([128, 128, 255, 255]);
const SOLID_FROM: u8 = 128;
/// The sine of the bevel's steepest tilt. Any steeper, and lights in front would miss the rim.
const STEEPEST: f32 = 0.9;
/// How many texels higher white stands than black, at a `detail` of 1.
const BRIGHTNESS_HEIGHT: f32 = 2.0;
const LUMA: Vec3 = Vec3::new(0.299, 0.587, 0.114);

/// How a sprite's art becomes a surface.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Relief {
    /// The width in texels of the rounded rim; a quarter of the canvas's shorter side if `None`.
    pub bevel: Option<f32>,
    /// Multiplies every slope.
    pub strength: f32,
    /// Multiplies the slopes that come from brightness.
    pub detail: f32,
    /// The art goes on past a frame's edges, as a tile's does, so those get no bevel. A frame
    /// with no clear texel always counts as such.
    pub seamless: bool,
}

impl Default for Relief {
    fn default() -> Self {
        Self { bevel: None, strength: 1.0, detail: 1.0, seamless: false }
    }
}

/// Tangent-space normals with green up, laid out like `atlas`. No frame sees its neighbours.
pub(crate) fn generate(atlas: &RgbaImage, frames: &[SheetFrame], relief: Relief) -> RgbaImage {
    let mut normals = RgbaImage::from_pixel(atlas.width(), atlas.height(), FLAT);
    let mut done = HashSet::new();
    for frame in frames.iter().filter(|frame| done.insert(frame.rect)) {
        let ([left, top], [width, height]) = (frame.rect.corner, frame.rect.size);
        let art = image::imageops::crop_imm(atlas, left, top, width, height).to_image();
        let is_tile = frame.rect.size == frame.canvas && art.pixels().all(is_solid);
        let depth = depth_inside(&art, relief.seamless || is_tile);
        let bevel = relief.bevel.unwrap_or(frame.canvas[0].min(frame.canvas[1]) as f32 / 4.0);
        for (x, y, _) in art.enumerate_pixels().filter(|(.., texel)| texel[3] > 0) {
            let slope = bevel_slope(&depth, x, y, bevel)
                + brightness_slope(&art, x, y) * BRIGHTNESS_HEIGHT * relief.detail;
            let slope = slope * relief.strength;
            // Rows run down, and green points up.
            let normal = Vec3::new(-slope.x, slope.y, 1.0).normalize_or(Vec3::Z);
            let bytes = (normal * 127.5 + 128.0).extend(255.0).to_array().map(|code| code as u8);
            normals.put_pixel(left + x, top + y, bytes.into());
        }
    }
    normals
}

fn is_solid(texel: &Rgba<u8>) -> bool {
    texel[3] >= SOLID_FROM
}

/// Numbers over a frame and a border of one texel around it.
struct Field {
    width: usize,
    values: Vec<f32>,
}

impl Field {
    fn get(&self, x: i64, y: i64) -> f32 {
        let x = (x + 1).clamp(0, self.width as i64 - 1) as usize;
        let y = (y + 1).clamp(0, (self.values.len() / self.width) as i64 - 1) as usize;
        self.values[y * self.width + x]
    }
}

/// How far each texel lies inside the outline, smoothed to hide the outline's stairs.
fn depth_inside(art: &RgbaImage, seamless: bool) -> Field {
    let [width, height] = [art.width(), art.height()].map(i64::from);
    let places = || (-1..=height).flat_map(|y| (-1..=width).map(move |x| (x, y)));
    let far = ((width + height) as f32 + 1e3).powi(2);
    let solid = places().map(|(x, y)| {
        let (inner_x, inner_y) = (x.clamp(0, width - 1), y.clamp(0, height - 1));
        (seamless || (x, y) == (inner_x, inner_y))
            && is_solid(art.get_pixel(inner_x as u32, inner_y as u32))
    });
    let mut values: Vec<f32> = solid.map(|solid| if solid { far } else { 0.0 }).collect();
    let stride = width as usize + 2;
    for column in 0..stride {
        spread(&mut values[column..], stride);
    }
    values.chunks_mut(stride).for_each(|row| spread(row, 1));
    // The outline runs half a texel from the centre of the nearest clear one.
    values.iter_mut().for_each(|squared| *squared = squared.sqrt() - 0.5);
    let sharp = Field { width: stride, values };
    let blurred = places().map(|(x, y)| {
        let row = |y| sharp.get(x - 1, y) + 2.0 * sharp.get(x, y) + sharp.get(x + 1, y);
        (row(y - 1) + 2.0 * row(y) + row(y + 1)) / 16.0
    });
    Field { width: stride, values: blurred.collect() }
}

/// One axis of the exact distance transform of Felzenszwalb and Huttenlocher, over every
/// `step`th value: each becomes the least of any value plus its squared distance.
fn spread(values: &mut [f32], step: usize) {
    struct Parabola {
        vertex: f64,
        floor: f64,
        lowest_from: f64,
    }
    let mut envelope: Vec<Parabola> = Vec::new();
    for (at, &floor) in values.iter().step_by(step).enumerate() {
        let (vertex, floor) = (at as f64, f64::from(floor));
        let crossing = |other: &Parabola| {
            (floor + vertex.powi(2) - other.floor - other.vertex.powi(2))
                / (2.0 * (vertex - other.vertex))
        };
        while envelope.pop_if(|last| crossing(last) <= last.lowest_from).is_some() {}
        let lowest_from = envelope.last().map_or(f64::NEG_INFINITY, crossing);
        envelope.push(Parabola { vertex, floor, lowest_from });
    }
    let mut lowest = 0;
    for (at, value) in values.iter_mut().step_by(step).enumerate() {
        while envelope.get(lowest + 1).is_some_and(|next| next.lowest_from < at as f64) {
            lowest += 1;
        }
        *value = (envelope[lowest].floor + (at as f64 - envelope[lowest].vertex).powi(2)) as f32;
    }
}

/// The slope of a rim that rises along a quarter circle, `bevel` texels wide.
fn bevel_slope(depth: &Field, x: u32, y: u32, bevel: f32) -> Vec2 {
    let (x, y) = (i64::from(x), i64::from(y));
    let inside = depth.get(x, y).max(0.0);
    if inside >= bevel {
        return Vec2::ZERO;
    }
    // This shrinks to nothing along a ridge, which rounds off limbs thinner than two bevels.
    let inward = sobel(|right, down| depth.get(x + right, y + down));
    let sine = (inward * (1.0 - inside / bevel)).clamp_length_max(STEEPEST);
    sine / (1.0 - sine.length_squared()).sqrt()
}

fn brightness_slope(art: &RgbaImage, x: u32, y: u32) -> Vec2 {
    let own = art.get_pixel(x, y);
    sobel(|right, down| {
        let [x, y] = [(x, right, art.width()), (y, down, art.height())]
            .map(|(at, step, side)| at.saturating_add_signed(step as i32).min(side - 1));
        // A clear texel's colour is whatever the paint program left there.
        let [red, green, blue, _] =
            Some(art.get_pixel(x, y)).filter(|&near| is_solid(near)).unwrap_or(own).0;
        Vec3::from([red, green, blue].map(f32::from)).dot(LUMA) / 255.0
    })
}

/// The change from one texel to the next, to the right and downwards.
fn sobel(value: impl Fn(i64, i64) -> f32) -> Vec2 {
    let across = |at| Vec2::new(value(1, at) - value(-1, at), value(at, 1) - value(at, -1));
    (across(-1) + 2.0 * across(0) + across(1)) / 8.0
}
