//! What a game can do to a world, through the public API alone.

mod edits;
mod first_person;
mod loading;
mod maps;
mod movers;
mod objects;
mod screen;
mod sharing;
mod tactics;

use framewright::{Camera, Gpu, Object, ObjectId, Projection, Renderer, Setup, Transform};
use serde_json::json;

use crate::{library::own_gpu, support::Project};

const SIDE: u32 = 32;
const BLACK: [u8; 3] = [0; 3];
const RED: [u8; 3] = [255, 0, 0];
const GREEN: [u8; 3] = [0, 255, 0];
const BLUE: [u8; 3] = [0, 0, 255];
const YELLOW: [u8; 3] = [255, 255, 0];
const WHITE: [u8; 3] = [255; 3];

/// It shows from -4 to 4 metres along X and Y, at four pixels a metre.
const STAGE: &str = "
environment = { ambient = [0, 0, 0], background = [0, 0, 0] }
camera = { projection = 'orthographic', height = 8, position = [0, 0, 9], look_at = [0, 0, 0] }
materials.red = { color = [1, 0, 0], unlit = true }
materials.white = { unlit = true }
";

struct Game {
    project: Project,
    gpu: Gpu,
    renderer: Renderer,
    time: f64,
}

/// Unlit surfaces come out in their own colours.
fn plain_setup(project: &Project) -> Setup {
    let setup = Setup::new("forward_plus").project(project.path("")).size([SIDE; 2]);
    setup.set("bloom", false).set("shadows", false).set("tonemap", "none")
}

impl Game {
    /// The project also has `puppet.gltf` and `sheet.png`.
    fn new(scene: &str) -> Self {
        let project = Project::empty();
        save_art(&project);
        Self::in_project(project, scene)
    }

    fn in_project(project: Project, scene: &str) -> Self {
        project.save("stage.toml", &format!("{STAGE}{scene}"));
        let gpu = own_gpu();
        let renderer = plain_setup(&project).scene("stage.toml").build(&gpu).unwrap();
        Self { project, gpu, renderer, time: 0.0 }
    }

    fn find(&self, name: &str) -> ObjectId {
        self.renderer.find_object(name).unwrap()
    }

    fn add(&mut self, object: Object, [x, y]: [f32; 2]) -> ObjectId {
        self.renderer.add_object(object.transform(Transform::at([x, y, 0.0]))).unwrap()
    }

    /// Draws a frame, and gives its colours at points of the XY plane.
    fn colors<const N: usize>(&mut self, points: [[f32; 2]; N]) -> [[u8; 3]; N] {
        self.time += 0.125;
        colors(&mut self.renderer, self.time, points)
    }
}

fn colors<const N: usize>(
    renderer: &mut Renderer,
    time: f64,
    points: [[f32; 2]; N],
) -> [[u8; 3]; N] {
    renderer.frame(time).unwrap();
    let picture = renderer.read_picture().unwrap();
    points.map(|[x, y]| {
        let at = 4 * (((4.0 - y) * 4.0) as u32 * SIDE + ((x + 4.0) * 4.0) as u32) as usize;
        // Dithering moves a channel by a step.
        [0, 1, 2].map(|channel| match picture[at + channel] {
            ..3 => 0,
            253.. => 255,
            other => other,
        })
    })
}

fn flat_camera(x: f32) -> Camera {
    let mut camera = Camera::new([x, 0.0, 9.0], [x, 0.0, 0.0]);
    camera.projection = Projection::Orthographic(8.0);
    camera
}

#[track_caller]
fn assert_refused<T: std::fmt::Debug>(result: framewright::Result<T>, wanted: &str) {
    let report = result.expect_err(wanted).to_string();
    assert!(report.contains(wanted), "{report}");
}

/// `sheet.png` has frames of 4x4: red, green, blue, and white with a clear left half.
/// `puppet.gltf` has two squares of a metre: `body`, whose material `coat` has a yellow texture,
/// and its white child `hand`, 2 m to the right. The clip `Lift` raises that by 2 m in a second.
fn save_art(project: &Project) {
    let sheet = image::RgbaImage::from_fn(16, 4, |x, _| {
        let [red, green, blue] = [RED, GREEN, BLUE, WHITE][x as usize / 4];
        [red, green, blue, if (12..14).contains(&x) { 0 } else { 255 }].into()
    });
    sheet.save(project.path("sheet.png")).unwrap();
    image::RgbImage::from_pixel(2, 2, YELLOW.into()).save(project.path("coat.png")).unwrap();

    let corners = [[-1, -1], [1, -1], [1, 1], [-1, -1], [1, 1], [-1, 1]];
    let positions = corners.map(|[x, y]| [x as f32 / 2.0, y as f32 / 2.0, 0.0]).concat();
    let parts: [&[f32]; 4] = [&positions, &[0.5; 12], &[0.0, 1.0], &[2.0, 0.0, 0.0, 2.0, 2.0, 0.0]];
    let bytes: Vec<u8> = parts.concat().into_iter().flat_map(f32::to_le_bytes).collect();
    std::fs::write(project.path("puppet.bin"), &bytes).unwrap();
    let floats = |first: u32, count: u32, kind: &str| json!({ "bufferView": 0, "byteOffset": 4 * first, "componentType": 5126, "count": count, "type": kind });
    let mut accessors = [
        floats(0, 6, "VEC3"),
        floats(18, 6, "VEC2"),
        floats(30, 2, "SCALAR"),
        floats(32, 2, "VEC3"),
    ];
    (accessors[0]["min"], accessors[0]["max"]) = (json!([-0.5, -0.5, 0]), json!([0.5, 0.5, 0]));
    let mesh = |material| json!({ "primitives": [{ "attributes": { "POSITION": 0, "TEXCOORD_0": 1 }, "material": material }] });
    let unlit = json!({ "KHR_materials_unlit": {} });
    let model = json!({
        "asset": { "version": "2.0" },
        "scenes": [{ "nodes": [0] }],
        "nodes": [
            { "name": "body", "mesh": 0, "children": [1] },
            { "name": "hand", "mesh": 1, "translation": [2, 0, 0] },
        ],
        "meshes": [mesh(0), mesh(1)],
        "materials": [
            { "name": "coat", "extensions": unlit, "pbrMetallicRoughness": { "baseColorTexture": { "index": 0 } } },
            { "name": "skin", "extensions": unlit },
        ],
        "textures": [{ "source": 0 }],
        "images": [{ "uri": "coat.png" }],
        "animations": [{
            "name": "Lift",
            "samplers": [{ "input": 2, "output": 3 }],
            "channels": [{ "sampler": 0, "target": { "node": 1, "path": "translation" } }],
        }],
        "accessors": accessors,
        "bufferViews": [{ "buffer": 0, "byteLength": bytes.len() }],
        "buffers": [{ "uri": "puppet.bin", "byteLength": bytes.len() }],
    });
    project.save("puppet.gltf", &model.to_string());
}
