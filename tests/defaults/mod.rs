//! Pictures that must be right under default settings, on inputs that renderers often get wrong.

mod cameras;
mod light;
mod textures;
mod time;
mod transparency;

use image::{RgbImage, Rgba, RgbaImage};
use serde_json::{Value, json};

use crate::support::Project;

/// Colours come out as they went in.
const PLAIN: &str = "--set tonemap=none --set bloom=false";
/// A 2D camera with a pixel to the metre.
const FLAT_CAMERA: &str = "camera = { position = [0, 0], pixels_per_unit = 1 }\n";

fn paint(project: &Project, name: &str, side: u32, texel: impl Fn(u32, u32) -> [u8; 4]) {
    RgbaImage::from_fn(side, side, |x, y| Rgba(texel(x, y))).save(project.path(name)).unwrap();
}

/// A plane of the material `it` that faces +Z.
fn card(width: f32, height: f32) -> String {
    let place = format!("rotation = [90, 0, 0]\nscale = [{width}, 1, {height}]");
    format!("[[objects]]\nshape = 'plane'\nmaterial = 'it'\n{place}\n")
}

#[track_caller]
fn draw(project: &Project, scene: &str, flags: &str) -> RgbImage {
    project.save("scene.toml", scene);
    project.render(&format!("deferred --scene scene.toml {PLAIN} {flags}"))
}

fn count(picture: &RgbImage, is_counted: impl Fn([u8; 3]) -> bool) -> usize {
    picture.pixels().filter(|pixel| is_counted(pixel.0)).count()
}

/// A glTF file of a matte square, 20 m across, in the XY plane. Further nodes follow it.
fn save_wall(project: &Project, name: &str, nodes: &[Value], lights: Value) {
    let corners = [[-1, -1], [1, -1], [1, 1], [-1, -1], [1, 1], [-1, 1]];
    let numbers = corners.into_iter().flat_map(|[x, y]: [i8; 2]| [x, y, 0]);
    let bytes: Vec<u8> = numbers.flat_map(|it| (10.0 * f32::from(it)).to_le_bytes()).collect();
    std::fs::write(project.path("wall.bin"), &bytes).unwrap();
    let gltf = json!({
        "asset": { "version": "2.0" },
        "extensions": { "KHR_lights_punctual": { "lights": lights } },
        "buffers": [{ "uri": "wall.bin", "byteLength": bytes.len() }],
        "bufferViews": [{ "buffer": 0, "byteLength": bytes.len() }],
        "accessors": [{ "bufferView": 0, "componentType": 5126, "count": 6, "type": "VEC3" }],
        "materials": [{ "pbrMetallicRoughness": { "metallicFactor": 0 } }],
        "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0 }, "material": 0 }] }],
        "cameras": [{ "type": "perspective", "perspective": { "yfov": 0.8, "znear": 0.1 } }],
        "nodes": ([&[json!({ "mesh": 0 })], nodes].concat()),
    });
    project.save(name, &gltf.to_string());
}
