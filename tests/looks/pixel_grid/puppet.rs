//! A figure of three diamonds, whose hips sway while its foot stays put.

use glam::{Quat, Vec3};
use serde_json::json;

use super::{
    stage::{Shape, pixels_where},
    take::Take,
};
use crate::lab::Lab;

/// The rows of their materials, in a scene that has no others.
pub const HIPS: f32 = 0.0;
pub const HEAD: f32 = 1.0;
pub const FOOT: f32 = 2.0;

pub fn part(lab: &mut Lab, material: f32) -> Shape {
    pixels_where(&lab.target("ids"), |ids| ids[0] > 0.0 && ids[2] == material)
}

/// Adds `puppet.gltf`. Its clips, `Sway` and `Nod`, have keys at 0, 1 and 2 seconds. `noise` is in
/// radians, and is added to the nod.
pub fn with_puppet(take: Take, noise: f32) -> Take {
    let corners = [[0.57, 0.0], [0.0, 0.43], [-0.61, 0.0], [-0.61, 0.0], [0.0, -0.37], [0.57, 0.0]];
    let (sway, foot) = (Vec3::new(0.93, 0.41, 0.0), Vec3::new(0.22, -1.56, 0.0));
    let flat = |points: [Vec3; 3]| points.into_iter().flat_map(|it| it.to_array()).collect();
    let nod = [0.0, 1.1, 0.0].map(|angle| Quat::from_rotation_z(angle + noise).to_array());
    let arrays: [(&str, usize, Vec<f32>); 5] = [
        ("VEC3", 6, corners.into_iter().flat_map(|[x, y]| [x, y, 0.0]).collect()),
        ("SCALAR", 3, vec![0.0, 1.0, 2.0]),
        ("VEC3", 3, flat([Vec3::ZERO, sway, Vec3::ZERO])),
        ("VEC3", 3, flat([foot, foot - sway, foot])),
        ("VEC4", 3, nod.as_flattened().to_vec()),
    ];
    let (mut bytes, mut accessors) = (Vec::new(), Vec::new());
    for (kind, count, numbers) in arrays {
        let offset = bytes.len();
        accessors.push(json!({ "bufferView": 0, "byteOffset": offset, "componentType": 5126, "type": kind, "count": count }));
        bytes.extend(numbers.into_iter().flat_map(f32::to_le_bytes));
    }
    (accessors[0]["min"], accessors[0]["max"]) = (json!([-0.61, -0.37, 0]), json!([0.57, 0.43, 0]));
    let channel = |sampler: u32, node: u32, path: &str| json!({ "sampler": sampler, "target": { "node": node, "path": path } });
    let sampler = |output: u32| json!({ "input": 1, "output": output });
    let gltf = json!({
        "asset": { "version": "2.0" },
        "scenes": [{ "nodes": [0] }],
        "nodes": [
            { "name": "hips", "mesh": 0, "children": [1, 2] },
            { "name": "head", "mesh": 1, "translation": [0.04, 1.35, 0] },
            { "name": "foot", "mesh": 2, "translation": foot.to_array() },
        ],
        "meshes": ([0, 1, 2].map(|it| json!({ "primitives": [{ "attributes": { "POSITION": 0 }, "material": it }] }))),
        "materials": [{}, {}, {}],
        "animations": [
            { "name": "Sway", "samplers": [sampler(2), sampler(3)], "channels": [channel(0, 0, "translation"), channel(1, 2, "translation")] },
            { "name": "Nod", "samplers": [sampler(4)], "channels": [channel(0, 1, "rotation")] },
        ],
        "accessors": accessors,
        "bufferViews": [{ "buffer": 0, "byteLength": bytes.len() }],
        "buffers": [{ "uri": "puppet.bin", "byteLength": bytes.len() }],
    });
    take.file("puppet.gltf", gltf.to_string()).file("puppet.bin", bytes)
}
