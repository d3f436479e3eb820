//! Under even white light, no white material may be brighter than that light.

use std::f32::consts::{PI, TAU};

use super::radiance;
use crate::support::Project;

const LAYERS: [&str; 8] = [
    "specular_color = [9, 9, 9]",
    "ior = 2.4",
    "clearcoat = 1, clearcoat_roughness = 0.5",
    "sheen_color = [1, 1, 1], sheen_roughness = ROUGHNESS",
    "anisotropy = 0.7",
    "iridescence = 1",
    "diffuse_transmission = 0.5",
    "clearcoat = 1, clearcoat_roughness = 0.6, sheen_color = [1, 1, 1], sheen_roughness = 0.5, \
     iridescence = 1, anisotropy = 0.5",
];

/// The least and the most light that comes back from balls of each material.
fn extremes(light: &str, layers: &[&str], roughnesses: [f32; 3]) -> [f32; 2] {
    let mut scene = format!(
        "camera = {{ position = [0, 0, 9], projection = 'orthographic', height = 6 }}\n{light}\n"
    );
    for (column, layers) in layers.iter().enumerate() {
        for row in 0..6 {
            let (roughness, metallic) = (roughnesses[row % 3], row / 3);
            let layers = layers.replace("ROUGHNESS", &roughness.to_string());
            let (x, y) = (column as f32 - 4.5, row as f32 - 2.5);
            scene += &format!(
                "[materials.m{column}_{row}]\nroughness = {roughness}\nmetallic = {metallic}
                layers = {{ {layers} }}
                [[objects]]\nshape = 'sphere'\nmaterial = 'm{column}_{row}'\nposition = [{x}, {y}, 0]\n"
            );
        }
    }
    let picture = radiance(&Project::empty(), &scene, "--size 160x96 --set bloom=false");
    let values = picture.pixels().flat_map(|it| [it[0], it[1], it[2]]).filter(|it| *it > 0.0);
    values.fold([f32::MAX, 0.0], |[least, most], it| [least.min(it), most.max(it)])
}

#[test]
fn no_layer_adds_to_even_surroundings() {
    let layers = [&LAYERS[..], &["transmission = 1, thickness = 0.5"]].concat();
    let light = "environment = { ambient = [1, 1, 1], background = [1, 1, 1] }";
    let [least, most] = extremes(light, &layers, [0.0, 0.4, 1.0]);
    assert!(least > 0.7 && most < 1.005, "{least} {most}");
}

/// This sums the lobes themselves, which the fits for the surroundings stand for.
#[test]
fn no_layer_adds_to_suns_from_all_sides() {
    const SUNS: usize = 600;
    let suns = (0..SUNS).map(|index| {
        let (y, turn) =
            (1.0 - (2 * index + 1) as f32 / SUNS as f32, index as f32 * TAU * 0.618_034);
        let (x, z) = ((1.0 - y * y).sqrt() * turn.cos(), (1.0 - y * y).sqrt() * turn.sin());
        let intensity = 4.0 * PI / SUNS as f32;
        format!("{{ kind = 'sun', direction = [{x}, {y}, {z}], intensity = {intensity} }},\n")
    });
    let light = format!("lights = [{}]", suns.collect::<String>());
    let [least, most] = extremes(&light, &LAYERS, [0.5, 0.7, 1.0]);
    assert!(least > 0.4 && most < 1.03, "{least} {most}");
}
