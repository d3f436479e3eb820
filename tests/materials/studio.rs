use serde_json::json;

use super::{material, radiance, square};
use crate::support::Project;

#[test]
fn a_model_on_its_own_fills_a_wide_or_a_tall_picture() {
    let project = Project::empty();
    let gltf = square(&project, material(0.8, 0.0, 1.0, json!({})));
    project.save("card.gltf", &gltf.to_string());
    for [width, height] in [[200, 100], [100, 200]] {
        let picture =
            project.render(&format!("deferred --scene card.gltf --size {width}x{height}"));
        let covered = picture.enumerate_pixels().filter(|(_, _, pixel)| pixel[1] > 120);
        let gaps = covered.map(|(x, y, _)| x.min(y).min(width - 1 - x).min(height - 1 - y));
        assert!((1..=4).contains(&gaps.min().unwrap()));
    }
}

#[test]
fn a_model_with_its_own_lights_still_has_a_room_to_reflect() {
    let project = Project::empty();
    let mut gltf = square(&project, material(1.0, 1.0, 0.0, json!({})));
    gltf["extensions"] = json!({ "KHR_lights_punctual": { "lights": [{ "type": "point" }] } });
    let lamp = json!({
        "translation": [0, 0, -1],
        "extensions": { "KHR_lights_punctual": { "light": 0 } },
    });
    gltf["nodes"].as_array_mut().unwrap().push(lamp);
    project.save("mirror.gltf", &gltf.to_string());
    let picture = project.render_linear("deferred --scene mirror.gltf --size 64x64 --target hdr");
    let (top, bottom) = (picture[(32, 12)][1], picture[(32, 50)][1]);
    assert!(bottom > 0.01 && top > 1.3 * bottom, "{top} {bottom}");
}

#[test]
fn a_scene_may_ask_for_the_studio_and_turn_it() {
    let brightest = |environment: &str| {
        let scene = format!(
            "camera.position = [0, 0, 3]\nenvironment = {{ {environment} }}
            materials.mirror = {{ metallic = 1, roughness = 0 }}
            objects = [{{ shape = 'sphere', material = 'mirror' }}]"
        );
        let picture = radiance(&Project::empty(), &scene, "--size 64x64 --set bloom=false");
        let (x, _, pixel) =
            picture.enumerate_pixels().max_by(|a, b| a.2[0].total_cmp(&b.2[0])).unwrap();
        (x, pixel[0])
    };
    assert_eq!(brightest("").1, 0.0);
    let (key, turned) = (brightest("studio = true"), brightest("studio = true, map_rotation = 90"));
    assert!(key.1 > 2.0 && key.0 < 32 && turned.0 > 32, "{key:?} {turned:?}");
}
