//! glTF's material extensions, by their specifications' arithmetic, and the studio that shows them.

mod extensions;
mod furnace;
mod glass;
mod studio;

use image::Rgba32FImage;
use serde_json::{Value, json};

use crate::support::Project;

/// It looks along -Z at the middle of the square, and sees one metre of it.
const CAMERA: &str = "camera = { position = [0, 0, 5], projection = 'orthographic', height = 1 }\n";

/// A glTF file of a square, 2 m across, that faces +Z and has its tangents along X.
fn square(project: &Project, material: Value) -> Value {
    let corners = [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]];
    let vertex = |[x, y]: [f32; 2]| {
        [x, y, 0.0, 0.0, 0.0, 1.0, 1.0, 0.0, 0.0, 1.0, 0.5 + x / 2.0, 0.5 - y / 2.0]
    };
    let bytes: Vec<u8> = corners.into_iter().flat_map(vertex).flat_map(f32::to_le_bytes).collect();
    std::fs::write(project.path("square.bin"), &bytes).unwrap();
    let accessors = [(0, "VEC3"), (12, "VEC3"), (24, "VEC4"), (40, "VEC2")].map(|(at, kind)| {
        json!({ "bufferView": 0, "byteOffset": at, "componentType": 5126, "count": 6, "type": kind })
    });
    let attributes = json!({ "POSITION": 0, "NORMAL": 1, "TANGENT": 2, "TEXCOORD_0": 3 });
    json!({
        "asset": { "version": "2.0" },
        "buffers": [{ "uri": "square.bin", "byteLength": bytes.len() }],
        "bufferViews": [{ "buffer": 0, "byteLength": bytes.len(), "byteStride": 48 }],
        "accessors": accessors,
        "materials": [material],
        "meshes": [{ "primitives": [{ "attributes": attributes, "material": 0 }] }],
        "nodes": [{ "mesh": 0 }],
    })
}

/// A glTF material of one grey, with extensions named without `KHR_materials_`.
fn material(grey: f32, metallic: f32, roughness: f32, extensions: Value) -> Value {
    let named = extensions.as_object().unwrap().iter();
    let extensions: Value =
        named.map(|(name, it)| (format!("KHR_materials_{name}"), it.clone())).collect();
    json!({
        "pbrMetallicRoughness": {
            "baseColorFactor": [grey, grey, grey, 1],
            "metallicFactor": metallic,
            "roughnessFactor": roughness,
        },
        "extensions": extensions,
    })
}

#[track_caller]
fn radiance(project: &Project, scene: &str, flags: &str) -> Rgba32FImage {
    project.save("scene.toml", scene);
    project.render_linear(&format!("deferred --scene scene.toml --target hdr {flags}"))
}

/// What a file's square sends straight out, under a sun of intensity 1 that lies toward `sun`.
#[track_caller]
fn lit(project: &Project, gltf: &Value, sun: [f32; 3]) -> [f32; 3] {
    project.save("square.gltf", &gltf.to_string());
    let light = format!("{{ kind = 'sun', direction = {:?}, intensity = 1 }}", sun.map(|it| -it));
    let scene = format!("{CAMERA}lights = [{light}]\nobjects = [{{ model = 'square.gltf' }}]");
    let [red, green, blue, _] = radiance(project, &scene, "--size 4x4 --set bloom=false")[(2, 2)].0;
    [red, green, blue]
}

#[track_caller]
fn assert_near(found: [f32; 3], wanted: [f32; 3], share: f32) {
    let is_near = |(found, wanted): (&f32, f32)| (found - wanted).abs() <= share * wanted + 1e-4;
    assert!(found.iter().zip(wanted).all(is_near), "{found:?} is not {wanted:?}");
}
