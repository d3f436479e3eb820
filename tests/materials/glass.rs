use image::Rgba32FImage;
use serde_json::{Value, json};

use super::{CAMERA, assert_near, material, radiance, square};
use crate::support::Project;

const WIDTH: u32 = 400;

/// One row, a metre across. Behind the pane, which is turned about Y, all right of x = 0 is white.
fn through(pane: Value, degrees: f32) -> Rgba32FImage {
    let project = Project::empty();
    project.save("pane.gltf", &square(&project, pane).to_string());
    let scene = format!(
        "{CAMERA}materials.white = {{ unlit = true }}
        objects = [
            {{ model = 'pane.gltf', rotation = [0, {degrees}, 0] }},
            {{ shape = 'box', material = 'white', position = [2, 0, -4], scale = 4 }},
        ]"
    );
    let picture = radiance(&project, &scene, &format!("--size {WIDTH}x{WIDTH} --set bloom=false"));
    image::imageops::crop_imm(&picture, 0, WIDTH / 2, WIDTH, 1).to_image()
}

fn glass(roughness: f32, mut layers: Value) -> Value {
    layers["transmission"] = json!({ "transmissionFactor": 1 });
    material(1.0, 0.0, roughness, layers)
}

fn at(row: &Rgba32FImage, x: u32) -> [f32; 3] {
    [0, 1, 2].map(|channel| row[(x, 0)][channel])
}

/// The x at which white begins, in metres.
fn edge(row: &Rgba32FImage, channel: usize) -> f32 {
    let white = row[(WIDTH - 1, 0)][channel];
    0.5 - row.pixels().map(|pixel| pixel[channel] / white).sum::<f32>() / WIDTH as f32
}

#[test]
fn a_thin_wall_passes_its_colour_of_what_it_does_not_reflect_and_bends_nothing() {
    let half = material(0.8, 0.0, 0.0, json!({ "transmission": { "transmissionFactor": 0.5 } }));
    assert_near(at(&through(half, 0.0), 300), [0.5 * 0.8 * 0.96; 3], 0.02);
    assert!(edge(&through(glass(0.0, json!({})), 45.0), 1).abs() < 0.003);
}

#[test]
fn a_volume_absorbs_by_beer_and_lambert() {
    let volume = json!({
        "thicknessFactor": 0.5,
        "attenuationDistance": 0.25,
        "attenuationColor": [0.9, 0.5, 0.2],
    });
    let row = through(glass(0.0, json!({ "volume": volume })), 0.0);
    assert_near(at(&row, 300), [0.81, 0.25, 0.04].map(|left| left * 0.96), 0.02);
}

#[test]
fn a_volume_bends_each_colour_by_snell() {
    let layers = json!({
        "volume": { "thicknessFactor": 0.5 },
        "ior": { "ior": 1.6 },
        "dispersion": { "dispersion": 10 },
    });
    let row = through(glass(0.0, layers), 45.0);
    let spread = 0.6 * 0.025 * 10.0;
    for (channel, ior) in [1.6 - spread, 1.6, 1.6 + spread].into_iter().enumerate() {
        let incidence = 45_f32.to_radians();
        let shift = 0.5 * (incidence - (incidence.sin() / ior).asin()).sin();
        assert!((edge(&row, channel) - shift).abs() < 0.003, "{} {shift}", edge(&row, channel));
    }
}

#[test]
fn rougher_glass_blurs_more_unless_it_has_the_index_of_air() {
    let blur = |roughness: f32, ior: f32| {
        let row = through(glass(roughness, json!({ "ior": { "ior": ior } })), 0.0);
        let white = row[(WIDTH - 1, 0)][1];
        row.pixels().filter(|pixel| (0.05..0.95).contains(&(pixel[1] / white))).count()
    };
    let [smooth, etched, frosted] = [0.0, 0.4, 0.8].map(|roughness| blur(roughness, 1.5));
    assert!(smooth <= 2 && etched > 8 && frosted > 3 * etched, "{smooth} {etched} {frosted}");
    assert!(blur(0.8, 1.0) <= 2);
}

#[test]
fn every_look_shows_what_is_behind_glass() {
    let project = Project::empty();
    for look in ["hd2d", "shadowglass", "sprite_world", "lowres", "lit2d"] {
        let [red, blue] = ["[1, 0, 0]", "[0, 0, 1]"].map(|color| {
            let scene = format!(
                "camera = {{ position = [0, 0, 5] }}
                lights = [{{ kind = 'sun', direction = [1, -1, -1] }}]
                environment.ambient = [0.5, 0.5, 0.5]
                materials.wall = {{ color = {color}, emissive = {color} }}
                materials.glass = {{ roughness = 0, layers.transmission = 1 }}
                objects = [
                    {{ shape = 'box', material = 'glass', scale = [3, 3, 0.1] }},
                    {{ shape = 'box', material = 'wall', position = [0, 0, -2], scale = [9, 9, 1] }},
                ]"
            );
            project.save("scene.toml", &scene);
            project.render(&format!("{look} --scene scene.toml --size 96x96"))[(48, 48)]
        });
        let more = |one: u8, other: u8| i32::from(one) - i32::from(other) > 40;
        assert!(more(red[0], blue[0]) && more(blue[2], red[2]), "{look}: {red:?} {blue:?}");
    }
}
