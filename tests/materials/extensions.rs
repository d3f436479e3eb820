use std::f32::consts::PI;

use glam::Vec3;
use image::{Rgba, RgbaImage};
use serde_json::{Value, json};

use super::{assert_near, lit, material, square};
use crate::support::Project;

const AHEAD: [f32; 3] = [0.0, 0.0, 1.0];

fn shown(material: Value, sun: [f32; 3]) -> [f32; 3] {
    let project = Project::empty();
    lit(&project, &square(&project, material), sun)
}

/// GGX's distribution, Smith's visibility and the light's cosine, for an eye along Z.
fn microfacets([along, across]: [f32; 2], sun: [f32; 3]) -> f32 {
    let light = Vec3::from(sun).normalize();
    let half = (light + Vec3::Z).normalize();
    let slope = half / Vec3::new(along, across, 1.0);
    let distribution = 1.0 / (PI * along * across * slope.length_squared().powi(2));
    let visibility = 0.5 / (light.z + (light * Vec3::new(along, across, 1.0)).length());
    distribution * visibility * light.z
}

fn peak(roughness: f32) -> f32 {
    microfacets([roughness * roughness; 2], AHEAD)
}

#[test]
fn specular_scales_and_tints_what_a_dielectric_reflects() {
    let specular = json!({ "specularFactor": 0.5, "specularColorFactor": [2, 1, 0.25] });
    let found = shown(material(0.0, 0.0, 0.4, json!({ "specular": specular })), AHEAD);
    assert_near(found, [2.0, 1.0, 0.25].map(|tint| 0.04 * 0.5 * tint * peak(0.4)), 0.02);
}

#[test]
fn the_index_of_refraction_sets_it() {
    let found = shown(material(0.0, 0.0, 0.4, json!({ "ior": { "ior": 2.0 } })), AHEAD);
    assert_near(found, [peak(0.4) / 9.0; 3], 0.02);
}

#[test]
fn a_clear_coat_has_its_own_highlight_and_dims_the_glow_beneath() {
    let coat = json!({ "clearcoatFactor": 0.75, "clearcoatRoughnessFactor": 0.3 });
    let layers = json!({ "clearcoat": coat, "specular": { "specularFactor": 0 } });
    let mut coated = material(0.0, 0.0, 0.9, layers);
    assert_near(shown(coated.clone(), AHEAD), [0.75 * 0.04 * peak(0.3); 3], 0.02);
    coated["emissiveFactor"] = json!([1, 1, 1]);
    assert_near(shown(coated, [0.0, 0.0, -1.0]), [1.0 - 0.75 * 0.04; 3], 0.01);
}

#[test]
fn sheen_follows_the_charlie_distribution() {
    let sheen = json!({ "sheenColorFactor": [1, 0.5, 0], "sheenRoughnessFactor": 0.7 });
    let velvet =
        material(0.0, 0.0, 0.5, json!({ "sheen": sheen, "specular": { "specularFactor": 0 } }));
    let (angle, inverse_alpha) = (70_f32.to_radians(), 1.0 / 0.49);
    let distribution = (2.0 + inverse_alpha) * (angle / 2.0).sin().powf(inverse_alpha) / (2.0 * PI);
    let wanted = distribution / 4.0 * angle.cos();
    assert_near(shown(velvet, [angle.sin(), 0.0, angle.cos()]), [wanted, wanted / 2.0, 0.0], 0.02);
}

#[test]
fn anisotropy_draws_the_highlight_out_along_the_turned_tangent() {
    let alphas = [0.16 + 0.84 * 0.6 * 0.6, 0.16];
    for (radians, sun, untwisted) in [
        (0.0, [0.6, 0.0, 0.8], [0.6, 0.0, 0.8]),
        (0.0, [0.0, 0.6, 0.8], [0.0, 0.6, 0.8]),
        (PI / 4.0, [0.3 * 2_f32.sqrt(), 0.3 * 2_f32.sqrt(), 0.8], [0.6, 0.0, 0.8]),
    ] {
        let brushed = json!({ "anisotropyStrength": 0.6, "anisotropyRotation": radians });
        let found = shown(material(0.0, 0.0, 0.4, json!({ "anisotropy": brushed })), sun);
        assert_near(found, [0.04 * microfacets(alphas, untwisted); 3], 0.02);
    }
}

#[test]
fn a_film_of_a_quarter_wave_cancels_the_reflection_and_one_of_half_a_wave_restores_it() {
    let ior = 1.5_f32.sqrt();
    let [quarter, half] = [4.0, 2.0].map(|part| {
        let film = json!({
            "iridescenceFactor": 1,
            "iridescenceIor": ior,
            "iridescenceThicknessMaximum": 545.0 / ior / part,
        });
        shown(material(0.0, 0.0, 0.4, json!({ "iridescence": film })), AHEAD)
            .map(|it| it / peak(0.4))
    });
    assert!(quarter[1] < 0.002 && quarter[2] > quarter[1], "{quarter:?}");
    assert!((half[1] - 0.04).abs() < 0.004 && half[2] < half[1], "{half:?}");
}

#[test]
fn diffuse_transmission_moves_a_share_of_the_scattered_light_to_the_far_side() {
    let through = json!({
        "diffuseTransmissionFactor": 0.25,
        "diffuseTransmissionColorFactor": [1, 0.5, 0],
    });
    let layers = json!({ "diffuse_transmission": through, "specular": { "specularFactor": 0 } });
    let leaf = material(0.8, 0.0, 0.5, layers);
    assert_near(shown(leaf.clone(), [0.0, 0.0, -1.0]), [0.25 / PI, 0.125 / PI, 0.0], 0.01);
    assert_near(shown(leaf, AHEAD), [0.75 * 0.8 / PI; 3], 0.01);
}

#[test]
fn specular_and_glossiness_give_the_reflectance_and_the_roughness() {
    let gold = json!({
        "diffuseFactor": [0, 0, 0, 1],
        "specularFactor": [0.9, 0.6, 0.2],
        "glossinessFactor": 0.7,
    });
    let found = shown(material(1.0, 0.0, 1.0, json!({ "pbrSpecularGlossiness": gold })), AHEAD);
    assert_near(found, [0.9, 0.6, 0.2].map(|it| it * peak(0.3)), 0.04);
}

#[test]
fn each_texture_has_its_own_transform_and_a_layer_reads_its_own_channel() {
    let project = Project::empty();
    let texels = [[255, 0, 0, 255], [0, 255, 0, 51], [0, 0, 255, 255], [0, 0, 0, 255]];
    let strip = RgbaImage::from_fn(4, 1, |x, _| Rgba(texels[x as usize]));
    strip.save(project.path("strip.png")).unwrap();
    let texel = |index: f32| {
        let transform = json!({ "scale": [0.01, 1], "offset": [(index + 0.5) / 4.0, 0] });
        json!({ "index": 0, "extensions": { "KHR_texture_transform": transform } })
    };
    let mut card =
        material(0.0, 0.0, 0.4, json!({ "specular": { "specularTexture": texel(1.0) } }));
    card["emissiveFactor"] = json!([1, 1, 1]);
    card["emissiveTexture"] = texel(2.0);
    let mut gltf = square(&project, card);
    gltf["images"] = json!([{ "uri": "strip.png" }]);
    gltf["samplers"] = json!([{ "magFilter": 9728, "minFilter": 9728 }]);
    gltf["textures"] = json!([{ "source": 0, "sampler": 0 }]);
    let glint = 0.2 * 0.04 * peak(0.4);
    assert_near(lit(&project, &gltf, AHEAD), [glint, glint, 1.0 + glint], 0.02);
}

#[test]
fn a_scene_file_and_a_material_shader_give_layers_too() {
    let project = Project::empty();
    project.save(
        "half.wgsl",
        "#import framewright::layers::{Layers, standard_layers}
        #import framewright::mesh::MeshPoint
        fn layers(point: MeshPoint) -> Layers {
            var out = standard_layers(point);
            out.specular /= 2.0;
            return out;
        }",
    );
    for (shader, share) in [("", 0.5), ("shader = 'half.wgsl'", 0.25)] {
        let scene = format!(
            "{}lights = [{{ kind = 'sun', direction = [0, 0, -1], intensity = 1 }}]
            objects = [{{ shape = 'box', material = 'it' }}]
            [materials.it]\ncolor = [0, 0, 0]\nroughness = 0.4\nlayers.specular = 0.5\n{shader}",
            super::CAMERA
        );
        let found = super::radiance(&project, &scene, "--size 4x4 --set bloom=false")[(2, 2)][0];
        assert_near([found; 3], [share * 0.04 * peak(0.4); 3], 0.02);
    }
    project.save("wrong.toml", "[materials.it]\nlayers.clear_coat = 1");
    project.fail("check wrong.toml", 1, "clearcoat");
}

#[test]
fn every_path_shows_the_same_materials_and_a_plain_scene_has_no_pass_for_them() {
    let project = Project::empty();
    let paths = "--vary path=deferred,forward_plus,visibility";
    let flags = "--scene material_samples --size 240x135 --max-flip 0.02 -o report";
    project.succeed(&format!("compare deferred {paths} {flags}"));
    for (scene, has_passes) in [("material_samples", true), ("courtyard", false)] {
        let plan = project.succeed(&format!("plan deferred --scene {scene} --json"));
        let plan: Value = serde_json::from_str(&plan).unwrap();
        for name in ["layered_surfaces", "refracting_glass"] {
            let has = plan["passes"].as_array().unwrap().iter().any(|pass| pass["name"] == name);
            assert_eq!(has, has_passes, "{name} in {scene}");
        }
    }
}
