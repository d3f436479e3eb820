//! Meshes that no built-in shape can stand in for, as glTF files.

use glam::{Vec2, Vec3};
use serde_json::json;

use super::studio::Studio;

const CELLS: u32 = 64;

#[derive(Clone, Copy)]
pub struct Vertex {
    pub position: Vec3,
    pub normal: Vec3,
    pub color: Vec3,
    pub receiver: Vec3,
}

impl Vertex {
    pub fn new(position: Vec3, normal: Vec3) -> Self {
        Self { position, normal, color: Vec3::ONE, receiver: Vec3::ZERO }
    }
}

impl Studio {
    /// Writes `sheet.gltf`: a grid of vertices, by their place from -1 to 1 rightwards and upwards.
    pub fn sheet(self, vertex: impl Fn(Vec2) -> Vertex) -> Self {
        let cells = (0..CELLS).flat_map(|x| (0..CELLS).map(move |y| (x, y)));
        let corners = [(0, 0), (1, 0), (1, 1), (0, 0), (1, 1), (0, 1)];
        let places = cells.flat_map(|(x, y)| corners.map(|(right, up)| [x + right, y + up]));
        let vertices: Vec<_> = places
            .map(|place| vertex(Vec2::from(place.map(|at| at as f32)) * 2.0 / CELLS as f32 - 1.0))
            .collect();
        let vectors =
            vertices.iter().flat_map(|it| [it.position, it.normal, it.color, it.receiver]);
        let bytes: Vec<u8> =
            vectors.flat_map(|it| it.to_array()).flat_map(f32::to_le_bytes).collect();

        let mut accessors = [0, 12, 24, 36].map(|offset| {
            json!({ "bufferView": 0, "byteOffset": offset, "componentType": 5126, "type": "VEC3", "count": vertices.len() })
        });
        let positions = || vertices.iter().map(|it| it.position);
        accessors[0]["min"] = json!(positions().reduce(Vec3::min).unwrap().to_array());
        accessors[0]["max"] = json!(positions().reduce(Vec3::max).unwrap().to_array());
        let attributes = json!({ "POSITION": 0, "NORMAL": 1, "COLOR_0": 2, "_RECEIVER": 3 });
        let gltf = json!({
            "asset": { "version": "2.0" },
            "scenes": [{ "nodes": [0] }],
            "nodes": [{ "mesh": 0 }],
            "meshes": [{ "primitives": [{ "attributes": attributes }] }],
            "accessors": accessors,
            "bufferViews": [{ "buffer": 0, "byteLength": bytes.len(), "byteStride": 48 }],
            "buffers": [{ "uri": "sheet.bin", "byteLength": bytes.len() }],
        });
        self.file("sheet.gltf", gltf.to_string().into_bytes()).file("sheet.bin", bytes)
    }
}
