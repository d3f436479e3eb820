//! `KHR_animation_pointer`. Its clips are looked at a quarter of the way from one key to the next.

use std::f32::consts::{FRAC_PI_2, PI};

use framewright_world::AnimationData;

use super::*;

const QUARTER: f64 = 0.5;
const COLOR: &str = "/materials/0/pbrMetallicRoughness/baseColorFactor";
const ROUGHNESS: &str = "/materials/0/pbrMetallicRoughness/roughnessFactor";
const LIGHT: &str = "/extensions/KHR_lights_punctual/lights/0";

/// With two textures that share a scale of (2, 3) and an offset of (0.5, 0).
fn painted() -> Value {
    let mut document = triangle();
    add_material(&mut document);
    primitive(&mut document)["material"] = json!(0);
    let extensions = document["materials"][0]["extensions"].as_object_mut().unwrap();
    extensions.remove("KHR_materials_unlit");
    extensions.insert("KHR_materials_clearcoat".to_owned(), json!({}));
    document
}

#[track_caller]
fn assert_close(found: &[f32], wanted: &[f32]) {
    let are_close = found.iter().zip(wanted).all(|(one, other)| (one - other).abs() < 1e-4);
    assert!(are_close && found.len() == wanted.len(), "{found:?} is not {wanted:?}");
}

#[test]
fn pointers_move_nodes_and_single_morph_weights() {
    let mut document = triangle();
    let offsets = add_floats(&mut document, &[[0.0, 0.0, 1.0]; 3]);
    primitive(&mut document)["targets"] = json!([{ "POSITION": offsets }, { "POSITION": offsets }]);
    document["meshes"][0]["weights"] = json!([0.5, 0]);
    point_at(&mut document, "/nodes/0/weights/1", [[0.0], [8.0]]);
    point_at(&mut document, "/nodes/0/translation", [[0.0; 3], [4.0, 0.0, 0.0]]);
    point_at(&mut document, "/nodes/0/scale", [[1.0; 3], [5.0; 3]]);
    let (sin, cos) = (PI / 3.0).sin_cos();
    point_at(&mut document, "/nodes/0/rotation", [[0.0, 0.0, 0.0, 1.0], [0.0, 0.0, sin, cos]]);
    let scene = staged(&document, PLAYING, QUARTER);
    let world = matrix(&scene.data().objects, "world_from_object", 0);
    assert_near(world.transform_point3(Vec3::X), [1.0 + 3.0_f32.sqrt(), 1.0, 0.0]);
    assert_eq!(scene.data().poses.weights, [0.5, 2.0]);
}

#[test]
fn pointers_move_a_materials_factors_and_layers() {
    let factors = [
        ("pbrMetallicRoughness/roughnessFactor", "roughness"),
        ("pbrMetallicRoughness/metallicFactor", "metallic"),
        ("alphaCutoff", "cutoff"),
        ("normalTexture/scale", "normal_scale"),
        ("occlusionTexture/strength", "occlusion_strength"),
        ("extensions/KHR_materials_clearcoat/clearcoatFactor", "layer_clearcoat"),
    ];
    for (path, name) in factors {
        let mut document = painted();
        point_at(&mut document, &format!("/materials/0/{path}"), [[0.5], [1.0]]);
        assert_eq!(material_value(&staged(&document, PLAYING, QUARTER), 0, name), [0.625]);
    }
}

#[test]
fn an_emissive_colour_and_its_strength_multiply() {
    let mut document = painted();
    let glow = |document: &Value| {
        material_value(&staged(document, PLAYING, QUARTER), 0, "emissive").to_vec()
    };
    point_at(&mut document, "/materials/0/emissiveFactor", [[0.0; 3], [1.0, 0.5, 0.0]]);
    assert_eq!(glow(&document), [1.0, 0.5, 0.0]);
    let strength = "/materials/0/extensions/KHR_materials_emissive_strength/emissiveStrength";
    point_at(&mut document, strength, [[0.0], [8.0]]);
    assert_eq!(glow(&document), [0.5, 0.25, 0.0]);
}

#[test]
fn a_texture_transform_moves_its_own_texture_alone() {
    let mut document = painted();
    let transform = "/materials/0/normalTexture/extensions/KHR_texture_transform";
    point_at(&mut document, &format!("{transform}/rotation"), [[0.0], [4.0 * FRAC_PI_2]]);
    point_at(&mut document, &format!("{transform}/offset"), [[0.0; 2], [4.0, 8.0]]);
    let scene = staged(&document, PLAYING, QUARTER);
    let value = |name| material_value(&scene, 0, name);
    assert_close(value("normal_texture_transform"), &[0.0, -2.0, 3.0, 0.0, 1.0, 2.0]);
    assert_close(value("emissive_texture_transform"), &[2.0, 0.0, 0.0, 3.0, 0.5, 0.0]);
    assert_eq!(
        (value("uv_transform"), value("values_changed")),
        (&[1.0, 0.0, 0.0, 1.0][..], &[1.0][..])
    );

    document["materials"][0].as_object_mut().unwrap().remove("emissiveTexture");
    point_at(&mut document, &format!("{transform}/scale"), [[0.0; 2], [4.0, 20.0]]);
    let scene = staged(&document, PLAYING, QUARTER);
    assert_close(material_value(&scene, 0, "uv_transform"), &[0.0, -1.0, 5.0, 0.0]);
    assert_close(material_value(&scene, 0, "uv_offset"), &[1.0, 2.0]);
}

#[test]
fn each_object_has_its_own_values_beneath_what_the_scene_sets() {
    let mut document = painted();
    point_at(&mut document, COLOR, [[0.0, 0.0, 0.0, 1.0], [1.0; 4]]);
    point_at(&mut document, ROUGHNESS, [[0.0], [1.0]]);
    let objects = "{ MODEL }, { MODEL, animation = 'Play' }, \
        { MODEL, animation = { clip = 'Play', offset = 1 }, tint = [1, 0, 1] }, \
        { MODEL, animation = 'Play', materials.0.roughness = 0.125 }";
    let scene = staged(&document, objects, QUARTER);
    let all = |name| [0, 1, 2, 3].map(|row| material_value(&scene, row, name));
    assert_eq!(all("roughness"), [[1.0], [0.25], [0.75], [0.125]]);
    let grey = [0.25, 0.25, 0.25, 1.0];
    assert_eq!(all("color"), [[1.0; 4], grey, [0.75, 0.0, 0.75, 1.0], grey]);
    assert_eq!(drawn(&scene).batches.len(), 1);
}

#[test]
fn values_cross_fade_and_are_logged_only_while_they_change() {
    let mut document = painted();
    point_at(&mut document, ROUGHNESS, [[0.0], [0.0]]);
    let mut scene = staged(&document, PLAYING, 0.0);
    let (id, fade) =
        (scene.world.objects.roots()[0], AnimationData { fade: 2.0, ..AnimationData::of(None) });
    scene.world.objects.animate(id, &fade, 0.0).unwrap();
    let revision = |scene: &Scene| scene.data().materials.column("roughness").unwrap().revision;
    for (time, wanted, is_logged) in [(QUARTER, 0.25, true), (2.0, 1.0, true), (3.0, 1.0, false)] {
        let before = revision(&scene);
        scene.advance(tick(time));
        assert_eq!(material_value(&scene, 0, "roughness"), [wanted]);
        assert_eq!(revision(&scene) > before, is_logged);
    }
}

fn with_light_and_camera() -> Value {
    let mut document = everything();
    let lens = json!({ "yfov": 1, "znear": 1, "zfar": 9 });
    document["cameras"] = json!([{ "type": "perspective", "perspective": lens }]);
    point_at(&mut document, &format!("{LIGHT}/color"), [[0.0; 3], [1.0, 0.5, 0.0]]);
    point_at(&mut document, &format!("{LIGHT}/intensity"), [[0.0], [8.0]]);
    point_at(&mut document, &format!("{LIGHT}/range"), [[1.0], [9.0]]);
    point_at(&mut document, &format!("{LIGHT}/spot/innerConeAngle"), [[PI / 3.0]; 2]);
    point_at(&mut document, &format!("{LIGHT}/spot/outerConeAngle"), [[FRAC_PI_2]; 2]);
    point_at(&mut document, "/cameras/0/perspective/yfov", [[PI / 4.0], [FRAC_PI_2]]);
    point_at(&mut document, "/cameras/0/perspective/zfar", [[10.0], [50.0]]);
    document
}

#[test]
fn pointers_change_lights_and_cameras() {
    let scene = staged(&with_light_and_camera(), PLAYING, QUARTER);
    let light = |name| cell(&scene.data().lights, name, 0);
    assert_close(light("radiance"), &[0.5, 0.25, 0.0]);
    assert_close(light("range"), &[3.0]);
    assert_close(light("cone"), &[2.0, 0.0]);

    let mut scene = scene_from(&files_with(&with_light_and_camera()));
    scene.advance(tick(QUARTER));
    let camera = scene.camera();
    let Projection::Perspective { fov } = camera.projection else { panic!("{camera:?}") };
    assert_close(&[fov, camera.near, camera.far], &[56.25, 1.0, 20.0]);
}

#[test]
fn a_pointer_that_is_not_honoured_gives_one_warning() {
    let mut document = painted();
    point_at(&mut document, ROUGHNESS, [[0.0], [1.0]]);
    assert_eq!(warnings(&document), "");
    let sheen = "/materials/0/extensions/KHR_materials_sheen/sheenRoughnessFactor";
    for pointer in ["/nodes/0/extras/heat", "/materials/9/alphaCutoff", "/nodes/0/weights/0", sheen]
    {
        (0..2).for_each(|_| point_at(&mut document, pointer, [[0.0], [1.0]]));
        let wanted = format!("the animation pointer `{pointer}` is ignored");
        assert_eq!(warnings(&document).matches(&wanted).count(), 1);
    }
    assert_eq!(material_value(&staged(&document, PLAYING, QUARTER), 0, "roughness"), [0.25]);
}

#[test]
fn damaged_pointers_are_refused() {
    let mut document = painted();
    point_at(&mut document, COLOR, [[0.0; 3]; 2]);
    assert_refused(
        &files_with(&document),
        "baseColorFactor`, accessor 2 has 3 numbers a value, not 4",
    );
    let mut document = painted();
    point_at(
        &mut document,
        "/materials/0/normalTexture/extensions/KHR_texture_transform/scale",
        [[0.0; 2]; 2],
    );
    point_at(&mut document, "/nodes/0/extensions/KHR_node_visibility/visible", [[0.0]; 2]);
    damage_each_value(&document);
}
