mod compressed;
mod extensions;
mod instances;
mod joints;
mod optional;
mod pointers;
mod variants;
mod visibility;

use base64::{Engine, engine::general_purpose::STANDARD};
use framewright_model::{Filter, Mesh, Queue, Topology, Wrap};
use framewright_world::Projection;
use serde_json::{Value, json};

use super::*;

fn data_uri(bytes: &[u8]) -> String {
    format!("data:application/octet-stream;base64,{}", STANDARD.encode(bytes))
}

pub fn push(document: &mut Value, list: &str, item: Value) -> usize {
    let list = document.as_object_mut().unwrap().entry(list).or_insert(json!([]));
    list.as_array_mut().unwrap().push(item);
    list.as_array().unwrap().len() - 1
}

fn add_view(document: &mut Value, bytes: &[u8]) -> usize {
    let length = bytes.len();
    let buffer = push(document, "buffers", json!({ "byteLength": length, "uri": data_uri(bytes) }));
    push(document, "bufferViews", json!({ "buffer": buffer, "byteLength": length }))
}

pub fn add_floats<const N: usize>(document: &mut Value, values: &[[f32; N]]) -> usize {
    let view = add_view(document, bytemuck::cast_slice(values.as_flattened()));
    let kind = match N {
        1 => "SCALAR".to_owned(),
        16 => "MAT4".to_owned(),
        _ => format!("VEC{N}"),
    };
    let accessor = json!({
        "bufferView": view, "componentType": 5126, "count": values.len(), "type": kind,
        "min": [0, 0, 0], "max": [1, 1, 1],
    });
    push(document, "accessors", accessor)
}

fn primitive(document: &mut Value) -> &mut Value {
    &mut document["meshes"][0]["primitives"][0]
}

fn set_attribute<const N: usize>(document: &mut Value, name: &str, values: &[[f32; N]]) {
    primitive(document)["attributes"][name] = add_floats(document, values).into();
}

pub fn triangle() -> Value {
    let mut document = json!({
        "asset": { "version": "2.0" },
        "scenes": [{ "nodes": [0] }],
        "nodes": [{ "mesh": 0 }],
        "meshes": [{ "primitives": [{}] }],
    });
    set_attribute(&mut document, "POSITION", &[[0.0; 3], [1.0, 0.0, 0.0], [0.0, 1.0, 0.0]]);
    document
}

pub fn files_with(document: &Value) -> Files {
    files("include = ['model.gltf']").with_content("model.gltf", document.to_string().as_bytes())
}

fn warnings(document: &Value) -> String {
    let description = load(&files_with(document)).unwrap_or_else(|errors| panic!("{errors}"));
    description.warnings().to_string()
}

/// Objects as [`clips::with_objects`] takes them, at one moment.
fn staged(document: &Value, objects: &str, time: f64) -> Scene {
    let mut scene = scene_from(&clips::with_objects(document, objects));
    scene.advance(tick(time));
    scene
}

/// A column of the material of one row of the objects table.
fn material_value<'a>(scene: &'a Scene, row: usize, name: &str) -> &'a [f32] {
    let material = cell(&scene.data().objects, "material", row)[0];
    cell(&scene.data().materials, name, material as usize)
}

/// The depth of what a ray along -Z meets.
fn depth_at(scene: &Scene, [x, y]: [f32; 2]) -> Option<f32> {
    let hit = framewright_views::cast_ray(&scene.stage, [x, y, 100.0], [0.0, 0.0, -1.0]);
    hit.unwrap().map(|hit| (hit.position[2] * 1e3).round() / 1e3)
}

/// Adds a channel to the clip `Play`, with keys at 0 and 2 seconds.
fn point_at<const N: usize>(document: &mut Value, pointer: &str, keys: [[f32; N]; 2]) {
    if document.get("animations").is_none() {
        document["animations"] = json!([{ "name": "Play" }]);
    }
    push(document, "extensionsUsed", json!("KHR_animation_pointer"));
    let (input, output) = (add_floats(document, &[[0.0], [2.0]]), add_floats(document, &keys));
    let clip = &mut document["animations"][0];
    let sampler = push(clip, "samplers", json!({ "input": input, "output": output }));
    let extensions = json!({ "KHR_animation_pointer": { "pointer": pointer } });
    let target = json!({ "path": "pointer", "extensions": extensions });
    push(clip, "channels", json!({ "sampler": sampler, "target": target }));
}

const PLAYING: &str = "{ MODEL, animation = { clip = 'Play', loop = false } }";

fn mesh_of(document: &Value) -> Arc<Mesh> {
    scene_from(&files_with(document)).data().meshes[0].clone()
}

/// A triangle with a skin, a sparse morph target, a material, a light and a camera.
pub fn everything() -> Value {
    let mut document = triangle();
    set_attribute(&mut document, "TEXCOORD_0", &[[0.0, 1.0], [1.0, 1.0], [0.0, 0.0]]);
    set_attribute(&mut document, "COLOR_0", &[[0.5; 3]; 3]);
    set_attribute(&mut document, "_HEAT", &[[7.0, 8.0]; 3]);
    set_attribute(&mut document, "JOINTS_0", &[[0.0, 1.0, 0.0, 0.0]; 3]);
    set_attribute(
        &mut document,
        "WEIGHTS_0",
        &[[1.0, 0.0, 0.0, 0.0], [0.0, 1.0, 0.0, 0.0], [0.5, 0.5, 0.0, 0.0]],
    );
    let binds = [Mat4::IDENTITY, Mat4::from_translation(Vec3::NEG_X)].map(|it| it.to_cols_array());
    document["skins"] =
        json!([{ "joints": [1, 2], "inverseBindMatrices": add_floats(&mut document, &binds) }]);
    let places = add_view(&mut document, &[2]);
    let offsets = add_view(&mut document, bytemuck::bytes_of(&[0.0_f32, 4.0, 0.0]));
    let sparse = json!({ "componentType": 5126, "count": 3, "type": "VEC3", "sparse": {
        "count": 1, "indices": { "bufferView": places, "componentType": 5121 }, "values": { "bufferView": offsets },
    }});
    primitive(&mut document)["targets"] =
        json!([{ "POSITION": push(&mut document, "accessors", sparse) }]);
    primitive(&mut document)["material"] = json!(0);
    document["meshes"][0]["weights"] = json!([0.25]);
    document["scenes"][0]["nodes"] = json!([0, 1]);
    document["nodes"] = json!([
        { "mesh": 0, "skin": 0, "translation": [50, 0, 0] },
        { "children": [2], "translation": [0, 0, 2] },
        { "translation": [3, 0, 0], "camera": 0, "extensions": { "KHR_lights_punctual": { "light": 0 } } },
        { "mesh": 0 },
    ]);
    document["cameras"] = json!([{ "type": "orthographic", "orthographic": { "xmag": 1, "ymag": 2, "znear": 0, "zfar": 9 } }]);
    document["extensions"] = json!({ "KHR_lights_punctual": { "lights": [{ "type": "spot", "intensity": 5, "spot": {} }] } });
    add_material(&mut document);
    document
}

fn add_material(document: &mut Value) {
    document["images"] = json!([{ "uri": data_uri(&png(2, 2, &[[200; 4]; 4])) }]);
    document["samplers"] = json!([{ "magFilter": 9728, "wrapT": 33648 }]);
    document["textures"] = json!([{ "source": 0, "sampler": 0 }]);
    let transform = json!({ "KHR_texture_transform": { "scale": [2, 3], "offset": [0.5, 0] } });
    document["materials"] = json!([{
        "alphaMode": "MASK", "alphaCutoff": 0.25, "emissiveFactor": [1, 0.5, 0],
        "normalTexture": { "index": 0, "extensions": transform },
        "emissiveTexture": { "index": 0, "texCoord": 1, "extensions": transform },
        "extensions": { "KHR_materials_emissive_strength": { "emissiveStrength": 4 }, "KHR_materials_unlit": {} },
    }]);
}

#[test]
fn a_bare_model_stands_for_a_scene_with_a_camera_and_a_light() {
    let path = Path::new("/in-memory/model.gltf");
    let scene = Scene::new(Scenes::default().load(&files_with(&triangle()), path).unwrap());
    assert_eq!(scene.data().meshes[0].attributes[0].normal, [0.0, 0.0, 1.0]);
    assert_eq!(cell(&scene.data().materials, "metallic", 0), [1.0]);
    assert_eq!(scene.data().sun_count, 1);
    assert_near(scene.camera().look_at, [0.5, 0.5, 0.0]);
}

#[test]
fn skins_and_morphs_without_clips_are_baked_into_the_rest_pose() {
    let scene = scene_from(&files_with(&everything()));
    assert_eq!(scene.data().objects.rows(), 1);
    assert_eq!(matrix(&scene.data().objects, "world_from_object", 0), Mat4::IDENTITY);
    let mesh = &scene.data().meshes[0];
    assert_eq!(mesh.positions, [[0.0, 0.0, 2.0], [3.0, 0.0, 2.0], [1.0, 2.0, 2.0]]);
    assert_eq!(mesh.attributes[0].tangent, [1.0, 0.0, 0.0, 1.0]);
    assert_eq!(mesh.attributes[0].color, [0.5, 0.5, 0.5, 1.0]);
    assert_eq!(mesh.custom["heat"], [[7.0, 8.0, 0.0, 1.0]; 3]);
}

#[test]
fn materials_lights_and_cameras_are_imported() {
    let scene = scene_from(&files_with(&everything()));
    let (data, material) = (scene.data(), |name| cell(&scene.data().materials, name, 0));
    assert_eq!(scene.profile().classes[0].queue, Queue::Cutout);
    assert_eq!(material("emissive"), [4.0, 2.0, 0.0]);
    assert_eq!(material("uv_transform"), [2.0, 0.0, 0.0, 3.0]);
    assert_eq!(["cutoff", "unlit", "second_uv_mask"].map(material), [[0.25], [1.0], [16.0]]);
    let sampler = data.texture_sets[0]["normal_texture"].sampler;
    assert_eq!((sampler.magnify, sampler.wrap), (Filter::Nearest, [Wrap::Repeat, Wrap::Mirror]));
    assert_eq!(column(&data.lights, "position"), [3.0, 0.0, 2.0]);
    assert_eq!(column(&data.lights, "direction"), [0.0, 0.0, -1.0]);
    assert_eq!(scene.camera().position, [3.0, 0.0, 2.0]);
    assert_eq!(scene.camera().projection, Projection::Orthographic { height: 4.0 });
}

#[test]
fn a_scene_material_replaces_a_models_and_gets_its_tangents() {
    let mut document = triangle();
    set_attribute(&mut document, "TEXCOORD_0", &[[1.0, 1.0], [0.0, 1.0], [1.0, 0.0]]);
    let text = "materials.a.textures.normal = 'a.png'\nobjects = [{ model = 'model.gltf', material = 'a' }]";
    let files = files_with(&document).with_content("scene.toml", text.as_bytes());
    let scene = scene_from(&files.with_content("a.png", &png(1, 1, &[[1; 4]])));
    assert_eq!((scene.data().materials.rows(), scene.data().lights.rows()), (1, 0));
    assert_eq!(scene.data().meshes[0].attributes[0].tangent, [-1.0, 0.0, 0.0, -1.0]);
}

#[test]
fn every_primitive_mode_becomes_a_list() {
    let mut document = triangle();
    set_attribute(&mut document, "POSITION", &[[0.0; 3]; 4]);
    set_attribute(&mut document, "NORMAL", &[[0.0, 0.0, 1.0]; 4]);
    let modes: [(Topology, &[u32]); 7] = [
        (Topology::Points, &[0, 1, 2, 3]),
        (Topology::Lines, &[0, 1, 2, 3]),
        (Topology::Lines, &[0, 1, 1, 2, 2, 3, 3, 0]),
        (Topology::Lines, &[0, 1, 1, 2, 2, 3]),
        (Topology::Triangles, &[0, 1, 2]),
        (Topology::Triangles, &[0, 1, 2, 1, 3, 2]),
        (Topology::Triangles, &[1, 2, 0, 2, 3, 0]),
    ];
    for (mode, wanted) in modes.into_iter().enumerate() {
        primitive(&mut document)["mode"] = mode.into();
        let mesh = mesh_of(&document);
        assert_eq!((mesh.topology, &mesh.indices[..]), wanted);
    }
}

const QUANTIZED: [u8; 12] = [0, 0, 0, 0, 255, 0, 0, 0, 0, 255, 0, 0];

fn quantized() -> Value {
    let mut document = triangle();
    document["extensionsRequired"] = json!(["KHR_mesh_quantization"]);
    document["buffers"] = json!([{ "byteLength": 12 }]);
    document["bufferViews"] = json!([{ "buffer": 0, "byteLength": 12, "byteStride": 4 }]);
    document["accessors"][0]["componentType"] = json!(5121);
    document["accessors"][0]["normalized"] = json!(true);
    document
}

#[test]
fn names_are_percent_decoded() {
    let mut document = quantized();
    document["buffers"][0]["uri"] = json!("two%20words.bin");
    let scene = scene_from(&files_with(&document).with_content("two words.bin", &QUANTIZED));
    assert_eq!(scene.data().meshes[0].positions, mesh_of(&triangle()).positions);
}

#[test]
fn a_glb_loads_whole_and_is_refused_when_cut_short() {
    let header = ::gltf::binary::Header { magic: *b"glTF", version: 2, length: 0 };
    let json = quantized().to_string().into_bytes().into();
    let mut glb = ::gltf::Glb { header, json, bin: Some(QUANTIZED[..].into()) }.to_vec().unwrap();
    let loads =
        |bytes: &[u8]| load(&files("include = 'a.glb'").with_content("a.glb", bytes)).is_ok();
    assert!(loads(&glb));
    assert!((0..glb.len()).all(|length| !loads(&glb[..length])));
    glb[8..12].fill(0);
    assert!(!loads(&glb));
}

#[test]
fn faults_name_the_model_and_the_line_that_uses_it() {
    let faults = [
        ("/nodes/2", json!({ "children": [1] }), "its own ancestor"),
        ("/nodes/3", json!({ "children": [2] }), "two parents"),
        ("/meshes/0/primitives/0/attributes/POSITION", json!(99), "accessor 99"),
        ("/accessors/0/count", json!(4), "runs past the end"),
        ("/accessors/1/count", json!(2), "2 values for 3 vertices"),
        ("/skins/0/joints", json!([1]), "no joint 1"),
        ("/buffers/0/uri", json!("%FF"), "not UTF-8"),
        ("/buffers/0/uri", json!("lost.bin"), "cannot find `lost.bin`"),
        ("/images/0", json!({}), "cannot decode image 0"),
        ("/extensionsRequired", json!(["ACME_fur"]), "requires `ACME_fur`"),
    ];
    for (pointer, value, wanted) in faults {
        let mut document = everything();
        document["extensionsRequired"] = json!([]);
        *document.pointer_mut(pointer).unwrap() = value;
        let report = load(&files_with(&document)).expect_err(pointer).to_string();
        let parts = [wanted, "cannot load `/in-memory/model.gltf`", "scene.toml:1:"];
        assert!(parts.iter().all(|part| report.contains(part)), "{report}");
    }
}

fn pointers(value: &Value, at: String, all: &mut Vec<String>) {
    let fields = value.as_object().into_iter().flatten().map(|(key, it)| (key.clone(), it));
    let items = value.as_array().into_iter().flatten().enumerate();
    for (key, child) in fields.chain(items.map(|(index, it)| (index.to_string(), it))) {
        pointers(child, format!("{at}/{key}"), all);
    }
    all.push(at);
}

#[test]
fn damage_to_any_value_gives_an_error_or_sound_meshes() {
    damage_each_value(&everything());
    damage_each_value(&clips::animated());
}

fn damage_each_value(whole: &Value) {
    let mut places = Vec::new();
    pointers(whole, String::new(), &mut places);
    let numbers = [0, 1, 3, 5122, 5126, u64::from(u32::MAX), u64::MAX].map(Value::from);
    let others = [json!(null), json!(1e39), json!("perspective"), json!("MAT4"), json!({})];
    for place in &places {
        for damage in numbers.iter().chain(&others) {
            let mut document = whole.clone();
            *document.pointer_mut(place).unwrap() = damage.clone();
            let Ok(description) = load(&files_with(&document)) else { continue };
            let mut scene = Scene::new(description);
            scene.advance(tick(0.5));
            let framewright_model::SceneData { meshes, poses, .. } = scene.data();
            for posed in poses.deformations.iter().flatten() {
                let mesh = &meshes[posed.mesh as usize];
                let mut joints = mesh.influences.iter().flat_map(|influence| influence.joints);
                assert!(
                    joints.all(|at| posed.first_joint.unwrap() + at < poses.joints.len() as u32)
                );
                assert!(posed.first_weight as usize + mesh.morphs.len() <= poses.weights.len());
            }
            for mesh in meshes {
                assert_eq!(mesh.attributes.len(), mesh.positions.len());
                assert!(mesh.indices.iter().all(|&index| (index as usize) < mesh.positions.len()));
            }
        }
    }
}
