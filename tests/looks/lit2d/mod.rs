//! The `lit2d` pipeline, and the effects that it shares with other looks.

mod bloom;
mod camera;
mod colors;
mod curves;
mod effects;
mod example;
mod lights;
mod model;
mod normals;
mod radiance;
mod shadows;
mod silhouettes;
mod stages;
mod water;

use image::Rgba32FImage;

use crate::lab::{Lab, Setup, assert_near};

/// At 64x64, the origin is the top left corner of pixel (32, 32).
const CAMERA: &str =
    "[camera]\nprojection = 'orthographic'\npixels_per_unit = 16\nposition = [0, 0]\n";
const WHITE_FLOOR: &str = "[[objects]]\nsprite = 'white.png'\nscale = 1024\nlayer = -1\n";
const UNIT_LIGHT: &str = "[environment]\nambient = [1, 1, 1]\n";

fn plain(scene: &str) -> Setup {
    stripped(Setup::new("lit2d"), scene)
}

/// 64x64 art pixels on a display of that size, with all that is optional off.
fn stripped(setup: Setup, scene: &str) -> Setup {
    setup
        .set("width=64 height=64 subpixel=false shadows=false bloom=false tonemap=none")
        .png("white.png", [1, 1], |_, _| [255; 4])
        .scene(&format!("{CAMERA}{scene}"))
}

/// The `position` of a pixel's centre.
fn at(x: i16, y: i16) -> String {
    format!("position = [{}, {}]\n", (f32::from(x) - 31.5) / 16.0, (31.5 - f32::from(y)) / 16.0)
}

/// A point light on a pixel's centre, with a radius in pixels, and further keys.
fn lamp(x: i16, y: i16, radius: f32, keys: &str) -> String {
    format!("[[lights]]\nkind = 'point'\n{}range = {}\n{keys}\n", at(x, y), radius / 16.0)
}

/// A white sprite between two corners in pixels, with further keys.
fn block([left, top, right, bottom]: [i16; 4], keys: &str) -> String {
    let middle = [left + right - 64, 64 - top - bottom].map(|twice| f32::from(twice) / 32.0);
    let scale = [right - left, bottom - top, 1];
    format!("[[objects]]\nsprite = 'white.png'\nposition = {middle:?}\nscale = {scale:?}\n{keys}\n")
}

/// Moves the camera to a number of art pixels right of the origin and below it.
fn look_at(lab: &mut Lab, right: f32, down: f32) -> &mut Lab {
    let (x, y) = (right / 16.0, -down / 16.0);
    lab.camera(|it| (it.position, it.look_at) = ([x, y, it.position[2]], [x, y, it.look_at[2]]))
}

/// One shared effect, from `source` to `result`. The source is a WGSL expression of the pixel `p`
/// and the four numbers `params.value`. `top` goes at the top of the file.
fn effect(name: &str, source: &str, top: &str, wiring: &str) -> Setup {
    let pipeline = format!(
        "output = 'result'\nparams.value = [0, 0, 0, 0]\n{top}\n\
         targets = {{ source.format = 'rgba16float', result.format = 'rgba16float' }}\n\
         passes.paint = {{ shader = 'paint.wgsl', write = 'source' }}\n\
         [passes.{name}]\nuse = 'effects/{name}'\nwrite = 'result'\nread.source = 'source'\n{wiring}"
    );
    let shader = format!(
        "struct Params {{ value: vec4<f32> }}\nvar<uniform> params: Params;\n\
         @fragment fn main(@builtin(position) pixel: vec4<f32>) -> @location(0) vec4<f32> {{\n\
         let p = floor(pixel.xy);\nreturn vec4({source}, 1.0);\n}}"
    );
    Setup::of_text(&pipeline).file("paint.wgsl", shader)
}

fn decode(byte: u8) -> f32 {
    let value = f32::from(byte) / 255.0;
    if value <= 0.04045 { value / 12.92 } else { ((value + 0.055) / 1.055).powf(2.4) }
}

/// From 0 to 255, unrounded.
fn encode(linear: f32) -> f32 {
    let value = linear.clamp(0.0, 1.0);
    255.0 * if value <= 0.003_130_8 { value * 12.92 } else { 1.055 * value.powf(1.0 / 2.4) - 0.055 }
}

fn rgb(picture: &Rgba32FImage, x: u32, y: u32) -> [f32; 3] {
    let [red, green, blue, _] = picture[(x, y)].0;
    [red, green, blue]
}

fn total_red(picture: &Rgba32FImage) -> f32 {
    picture.pixels().map(|pixel| pixel[0]).sum()
}

/// Within 0.2%: a half float may lose 0.1% each time it is stored.
#[track_caller]
fn assert_color(found: [f32; 3], expected: [f32; 3]) {
    for (found, expected) in found.into_iter().zip(expected) {
        assert_near(found, expected, 0.002 * expected.abs() + 1e-4);
    }
}
