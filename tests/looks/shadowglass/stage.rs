//! A small `shadowglass`, and things to put in front of it. The camera starts at the origin, looks
//! along -Z, and sees exactly one face of a cube.

use std::collections::HashSet;

use framewright_engine::Camera;
use glam::Vec3;
use image::{Rgb, RgbImage, Rgba32FImage};

use crate::lab::{Lab, Setup};

pub const SIDE: u32 = 96;
/// Texels along a face.
pub const FACE: u32 = 48;
/// In the display's pixels.
pub const FOCAL: f32 = 48.0;
pub const AHEAD: Vec3 = Vec3::NEG_Z;

/// The channels of the target `found`.
pub const RANGE: usize = 0;
pub const LAYER: usize = 1;
pub const MISSED: usize = 2;
pub const ALPHA: usize = 3;

/// The layers reach 10, 40 and 200 metres, and their anchors stay put for 2, 4 and 8.
const PIPELINE: &str = r#"
extends = "shadowglass"
targets.slots = { format = "rgba32float", size = [2, 4] }
passes.slots = { before = "look", shader = "slots.wgsl", read = ["near", "middle", "far", "eye"], write = "slots" }
[options]
pixel = 2
shadows = false
outlines = false
anchors = "distance"
near_reach = 10
near_step = 2
middle_step = 4
middle_reach = 40
far_step = 8
far_reach = 200
"#;

/// A row for each cube and a column for each slot: its origin and its weight.
const SLOTS: &str = "
struct Slot { origin: vec3<f32>, weight: f32 }
var<uniform> near: array<Slot, 12>;
var<uniform> middle: array<Slot, 12>;
var<uniform> far: array<Slot, 12>;
var<uniform> eye: Slot;
@fragment fn main(@builtin(position) at: vec4<f32>) -> @location(0) vec4<f32> {
    let face = 6 * i32(at.x);
    var slots = array(near[face], middle[face], far[face], eye);
    return vec4(slots[i32(at.y)].origin, slots[i32(at.y)].weight);
}";

const SCENE: &str = "
camera = { position = [0, 0, 0], look_at = [0, 0, -1], fov = 90, far = 400 }
[materials]
red = { color = [1, 0, 0], unlit = true }
green = { color = [0, 1, 0], unlit = true }
blue = { color = [0, 0, 1], unlit = true }
fine = { shader = 'speckled.wgsl', double_sided = true, params = { grain = 0.1, specks = 0 } }
coarse = { shader = 'speckled.wgsl', params = { grain = 1, specks = 0 } }
";

pub const RED: Rgb<u8> = Rgb([255, 0, 0]);
pub const GREEN: Rgb<u8> = Rgb([0, 255, 0]);
pub const BLUE: Rgb<u8> = Rgb([0, 0, 255]);
pub const BLACK: Rgb<u8> = Rgb([0, 0, 0]);

pub fn glass(objects: &[String]) -> Setup {
    staged(Setup::of_text(PIPELINE), objects).file("slots.wgsl", SLOTS).keep("found slots")
}

pub fn staged(setup: Setup, objects: &[String]) -> Setup {
    let scene = format!("{SCENE}{}", objects.concat());
    setup.size(SIDE, SIDE).scene(&scene).file("speckled.wgsl", include_str!("speckled.wgsl"))
}

pub fn object(shape: &str, material: &str, position: [f32; 3], scale: [f32; 3]) -> String {
    format!(
        "[[objects]]\nshape = '{shape}'\nmaterial = '{material}'\nposition = {position:?}\nscale = {scale:?}\n"
    )
}

/// A thin upright panel, whose front is at `position`.
pub fn panel(material: &str, [x, y, z]: [f32; 3], [width, height]: [f32; 2]) -> String {
    object("box", material, [x, y, z - 0.005], [width, height, 0.01])
}

/// A floor, and blocks all around in every layer.
pub fn yard() -> Vec<String> {
    let block = |index: u8| {
        let (turn, range) = (f32::from(index) * 2.4, 4.0 * 1.14_f32.powi(index.into()));
        let size = [0.3 * range, 0.8 * range, 0.3 * range];
        object("box", "coarse", [range * turn.sin(), 0.0, -range * turn.cos()], size)
    };
    let floor = object("plane", "coarse", [0.0, -1.6, 0.0], [300.0; 3]);
    (0..26).map(block).chain([floor]).collect()
}

pub fn heading(yaw_degrees: f32, pitch_degrees: f32) -> Vec3 {
    let (yaw, pitch) = (yaw_degrees.to_radians(), pitch_degrees.to_radians());
    Vec3::new(yaw.sin() * pitch.cos(), pitch.sin(), -yaw.cos() * pitch.cos())
}

/// Renders a frame from a place. If the clock stands still, anchors jump with no fade.
pub fn look(lab: &mut Lab, from: impl Into<Vec3>, toward: Vec3, time: f64) -> &mut Lab {
    let from = from.into();
    let (position, look_at) = (from.into(), (from + toward).into());
    lab.renderer.set_camera(Some(Camera { position, look_at, ..lab.renderer.camera() }));
    lab.frame(time)
}

/// The origin and the weight of both slots of the near, middle, far or eye's cube.
pub fn slots(lab: &mut Lab, cube: u32) -> [(Vec3, f32); 2] {
    let read = lab.target("slots");
    [0, 1].map(|slot| (Vec3::from_slice(&read[(slot, cube)].0), read[(slot, cube)][3]))
}

/// Of the slot that is shown most.
pub fn anchor(lab: &mut Lab, cube: u32) -> Vec3 {
    let [first, second] = slots(lab, cube);
    if first.1 >= second.1 { first.0 } else { second.0 }
}

/// The names by which to keep the first `count` layers of a target.
pub fn layers(target: &str, count: u32) -> String {
    (0..count).map(|layer| format!("{target},layer={layer} ")).collect()
}

pub fn read_layers(lab: &mut Lab, target: &str, count: u32) -> Vec<Rgba32FImage> {
    layers(target, count).split_whitespace().map(|layer| lab.target(layer)).collect()
}

pub fn colors(picture: &RgbImage) -> HashSet<Rgb<u8>> {
    picture.pixels().copied().collect()
}

pub fn count(picture: &RgbImage, color: Rgb<u8>) -> usize {
    picture.pixels().filter(|pixel| **pixel == color).count()
}

pub fn changed(one: &RgbImage, other: &RgbImage) -> usize {
    one.pixels().zip(other.pixels()).filter(|(one, other)| one != other).count()
}

/// The mean column of a colour.
#[track_caller]
pub fn column_of(picture: &RgbImage, color: Rgb<u8>) -> f32 {
    let pixels = picture.enumerate_pixels().filter(|(.., pixel)| **pixel == color);
    let columns: Vec<f32> = pixels.map(|(x, ..)| x as f32).collect();
    assert!(!columns.is_empty(), "nothing is {color:?}");
    columns.iter().sum::<f32>() / columns.len() as f32
}

/// Where a pixel looks, from a camera that looks `AHEAD`, at a depth of one metre.
pub fn ray(x: u32, y: u32) -> Vec3 {
    let across = |pixel: u32| (pixel as f32 + 0.5) / FOCAL - 1.0;
    Vec3::new(across(x), -across(y), -1.0)
}

/// The texel of the -Z face that such a pixel sees from the cube's centre. A face is a mirror image.
pub fn texel_ahead(x: u32, y: u32) -> (u32, u32) {
    (FACE - 1 - x * FACE / SIDE, y * FACE / SIDE)
}

/// Whether two linear colours are the same 8-bit one.
pub fn same_color(one: image::Rgba<f32>, other: image::Rgba<f32>) -> bool {
    (0..3).all(|channel| (one[channel] - other[channel]).abs() < 1e-4)
}
