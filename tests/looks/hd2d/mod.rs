//! The `hd2d` pipeline and its effects, on small scenes whose answers are known.

mod antialiasing;
mod bokeh;
mod casters;
mod contact;
mod fog;
mod gbuffer;
mod lens;
mod lighting;
mod relief;
mod scale;
mod shared_effects;
mod translucency;
mod whole;

use std::fmt::Debug;

use image::Rgba32FImage;

use crate::lab::Setup;

const NO_EFFECTS: &str = "shadows=false contact_shadows=false ambient_occlusion=false fog=false \
                          water_reflections=false depth_of_field=false \
                          bloom=false vignette=false tonemap=none";

/// Cameras that put the origin in the middle of the picture, and 16 of its 64 pixels in a metre.
const FROM_THE_FRONT: &str =
    "camera = { position = [0, 0, 10], projection = 'orthographic', height = 4, far = 20 }";
const FROM_ABOVE: &str =
    "camera = { position = [0, 10, 0], projection = 'orthographic', height = 4, far = 12 }";

const WHITE: [u8; 4] = [255; 4];

/// `hd2d` with every effect off. The scene may use `white.png`, which is a metre square.
fn plain(scene: &str) -> Setup {
    variant("", scene)
}

/// The same, with more lines in the pipeline.
fn variant(lines: &str, scene: &str) -> Setup {
    let pipeline = Setup::of_text(&format!("extends = 'hd2d'\n{lines}"));
    pipeline.set(NO_EFFECTS).scene(scene).png("white.png", [16, 16], |_, _| WHITE)
}

/// A sprite of 16 by 16 whose middle half is white. The rest is clear, and green.
fn square(x: u32, y: u32) -> [u8; 4] {
    if (4..12).contains(&x) && (4..12).contains(&y) { WHITE } else { [0, 255, 0, 0] }
}

/// Keyframes that hold each value for a second.
fn steps<T: Debug>(values: impl IntoIterator<Item = T>) -> String {
    let values: Vec<T> = values.into_iter().collect();
    let times: Vec<usize> = (0..values.len()).collect();
    format!("{{ times = {times:?}, values = {values:?}, interpolation = 'step' }}")
}

fn rgb(picture: &Rgba32FImage, x: u32, y: u32) -> [f32; 3] {
    let [red, green, blue, _] = picture[(x, y)].0;
    [red, green, blue]
}

/// The pixels whose red passes a test.
fn pixels_where(picture: &Rgba32FImage, test: impl Fn(f32) -> bool) -> Vec<(u32, u32)> {
    picture
        .enumerate_pixels()
        .filter(|(.., pixel)| test(pixel[0]))
        .map(|(x, y, _)| (x, y))
        .collect()
}

fn largest_difference(first: &Rgba32FImage, second: &Rgba32FImage) -> f32 {
    first.iter().zip(second.iter()).map(|(a, b)| (a - b).abs()).fold(0.0, f32::max)
}

fn mean(values: impl IntoIterator<Item = f32>) -> f32 {
    let values: Vec<f32> = values.into_iter().collect();
    values.iter().sum::<f32>() / values.len() as f32
}

fn dot(a: [f32; 3], b: [f32; 3]) -> f32 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

fn unit(vector: [f32; 3]) -> [f32; 3] {
    vector.map(|axis| axis / dot(vector, vector).sqrt())
}

fn degrees_between(a: [f32; 3], b: [f32; 3]) -> f32 {
    dot(unit(a), unit(b)).min(1.0).acos().to_degrees()
}

/// The normal at a pixel of a ball that is seen from the front, unless the pixel is near its rim.
fn ball_normal(x: u32, y: u32, radius: f32) -> Option<[f32; 3]> {
    let (right, up) = ((x as f32 - 31.5) / radius, (31.5 - y as f32) / radius);
    let outward = right.hypot(up);
    (outward < 0.85).then(|| [right, up, (1.0 - outward * outward).sqrt()])
}

/// The way that sunlight travels toward +X from this many degrees above the horizon.
fn sun_at(elevation: f32) -> [f32; 3] {
    let (sin, cos) = elevation.to_radians().sin_cos();
    [cos, -sin, 0.0]
}
