//! Skins, morph targets and keyframes, measured on a square whose motion is known by arithmetic.

use std::fs;

use serde_json::json;

use crate::support::Project;

const PIPELINE: &str = r#"
output = "moved"

[targets]
moved = { format = "rgba16float" }

[passes.draw]
draw = ["opaque"]
shader = "moved.wgsl"
write = "moved"
"#;

/// Red and green are the metres moved since the last frame, and blue is 1.
const SHADER: &str = "
struct View { clip_from_world: mat4x4<f32> }
struct Object { world_from_object: mat4x4<f32>, previous_world_from_object: mat4x4<f32> }
var<uniform> view: View;
var<storage> objects: array<Object>;

struct Point { @builtin(position) clip: vec4<f32>, @location(0) moved: vec2<f32> }

@vertex
fn vertex_main(
    @location(0) position: vec3<f32>,
    @location(1) previous_position: vec3<f32>,
    @location(2) object: u32,
) -> Point {
    let now = objects[object].world_from_object * vec4(position, 1.0);
    let before = objects[object].previous_world_from_object * vec4(previous_position, 1.0);
    return Point(view.clip_from_world * now, (now - before).xy);
}

@fragment
fn fragment_main(point: Point) -> @location(0) vec4<f32> {
    return vec4(point.moved, 1.0, 1.0);
}
";

/// A pixel is a metre, and the origin is at the bottom left.
const CAMERA: &str = "
[camera]
projection = 'orthographic'
height = 16
position = [8, 8, 5]
look_at = [8, 8, 0]
";

/// A square two metres wide. In a second, `Slide` moves its joint 8 m right, and `Lift` morphs it
/// 4 m up. `Tug` moves a joint of its second set, which has an eighth of the weight, 32 m right.
fn write_square(project: &Project) {
    let corners = [[0.0, 0.0, 0.0], [2.0, 0.0, 0.0], [0.0, 2.0, 0.0], [2.0, 2.0, 0.0]];
    let floats = |all: &[f32]| all.iter().flat_map(|it| it.to_le_bytes()).collect::<Vec<u8>>();
    let lists = [
        ("VEC3", 4, 5126, floats(corners.as_flattened())),
        ("VEC4", 4, 5121, vec![0; 16]),
        ("VEC4", 4, 5126, floats(&[0.125; 16])),
        ("VEC3", 4, 5126, floats(&[0.0, 4.0, 0.0].repeat(4))),
        ("SCALAR", 2, 5126, floats(&[0.0, 1.0])),
        ("VEC3", 2, 5126, floats(&[0.0, 0.0, 0.0, 8.0, 0.0, 0.0])),
        ("VEC4", 4, 5121, vec![0, 0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 0]),
        ("VEC3", 2, 5126, floats(&[0.0, 0.0, 0.0, 32.0, 0.0, 0.0])),
    ];
    let (mut buffer, mut views, mut accessors) = (Vec::new(), Vec::new(), Vec::new());
    for (kind, count, component, bytes) in lists {
        accessors.push(json!({
            "bufferView": views.len(), "type": kind, "count": count, "componentType": component,
        }));
        views.push(json!({ "buffer": 0, "byteOffset": buffer.len(), "byteLength": bytes.len() }));
        buffer.extend(bytes);
    }
    (accessors[0]["min"], accessors[0]["max"]) = (json!(corners[0]), json!(corners[3]));
    let clip = |name: &str, node: u32, path: &str, output: u32| {
        let channel = json!({ "sampler": 0, "target": { "node": node, "path": path } });
        json!({ "name": name, "channels": [channel], "samplers": [{ "input": 4, "output": output }] })
    };
    let attributes =
        json!({ "POSITION": 0, "JOINTS_0": 1, "WEIGHTS_0": 2, "JOINTS_1": 6, "WEIGHTS_1": 2 });
    let strip = json!({ "mode": 5, "attributes": attributes, "targets": [{ "POSITION": 3 }] });
    let document = json!({
        "asset": { "version": "2.0" },
        "buffers": [{ "uri": "square.bin", "byteLength": buffer.len() }],
        "bufferViews": views,
        "accessors": accessors,
        "meshes": [{ "primitives": [strip] }],
        "nodes": [{ "mesh": 0, "skin": 0 }, { "name": "root", "children": [2] }, {}],
        "skins": [{ "joints": [1, 2] }],
        "animations": [clip("Slide", 1, "translation", 5), clip("Lift", 0, "weights", 4), clip("Tug", 2, "translation", 7)],
    });
    fs::write(project.path("square.bin"), buffer).unwrap();
    project.save("square.gltf", &document.to_string());
}

/// Each square's bottom left corner and its motion, from the top, at four frames a second.
fn squares(objects: &[&str], clock: &str) -> Vec<([u32; 2], [f32; 2])> {
    let project = Project::copy_of("scenes");
    write_square(&project);
    project.save("moved.toml", PIPELINE);
    project.save("moved.wgsl", SHADER);
    let table = |keys| format!("[[objects]]\nmodel = 'square.gltf'\n{keys}\n");
    project.save("squares.toml", &(String::from_iter(objects.iter().map(table)) + CAMERA));
    let arguments = format!("moved.toml --scene squares.toml --size 16x16 --fps 4 {clock}");
    let picture = project.render_linear(&arguments);
    let covered = picture.enumerate_pixels().filter(|(.., pixel)| pixel[2] == 1.0);
    let covered: Vec<_> =
        covered.map(|(x, y, pixel)| ([x, 15 - y], [pixel[0], pixel[1]])).collect();
    assert_eq!(covered.len(), 4 * objects.len(), "{covered:?}");
    covered.into_iter().skip(2).step_by(4).collect()
}

#[test]
fn each_copy_has_its_own_skin_and_morph_and_knows_where_it_was() {
    let objects = [
        "position = [0, 14, 0]",
        "position = [0, 11, 0]\nanimation = 'Slide'",
        "position = [0, 8, 0]\nanimation = { clip = 'Slide', speed = -1, offset = 0.75 }",
        "animation = 'Lift'",
    ];
    let wanted =
        [([0, 14], [0.0; 2]), ([4, 11], [2.0, 0.0]), ([2, 8], [-2.0, 0.0]), ([0, 2], [0.0, 1.0])];
    assert_eq!(squares(&objects, "--frames 3"), wanted);
}

#[test]
fn joints_beyond_the_fourth_pull_by_their_weights() {
    assert_eq!(squares(&["animation = 'Tug'"], "--frames 3"), [([2, 0], [1.0, 0.0])]);
}

#[test]
fn attachments_and_keyframes_add_to_the_motion() {
    let objects = [
        "parent = 'carrier'\njoint = 'root'\nposition = [1, 4, 0]",
        "name = 'carrier'\nanimation = 'Slide'
        keys.position = { times = [0, 1], values = [[0, 0, 0], [0, 4, 0]] }",
    ];
    assert_eq!(squares(&objects, "--frames 3"), [([5, 6], [2.0, 1.0]), ([4, 2], [2.0, 1.0])]);
}

#[test]
fn nothing_has_moved_on_its_first_frame_or_after_it_stops() {
    let once = ["animation = { clip = 'Slide', loop = false }"];
    assert_eq!(squares(&once, "--time 0.5"), [([4, 0], [0.0; 2])]);
    assert_eq!(squares(&once, "--frames 6"), [([8, 0], [0.0; 2])]);
}
