use super::*;
use crate::support::max_difference;

fn light_at(place: [f32; 3]) -> Value {
    json!({ "translation": place, "extensions": { "KHR_lights_punctual": { "light": 0 } } })
}

#[test]
fn a_gltf_is_well_exposed_in_any_units() {
    let project = Project::empty();
    let nodes = [json!({ "camera": 0, "translation": [0, 0, 6] }), light_at([0.0, 0.0, 3.0])];
    project.save("placed.toml", "camera.position = [0, 0, 6]\nobjects = [{ model = 'wall.gltf' }]");
    for (scene, kind, intensity) in [
        ("wall.gltf", "point", 54351.0),
        ("wall.gltf", "point", 0.5),
        ("wall.gltf", "directional", 100_000.0),
        ("placed.toml", "directional", 2049.0),
    ] {
        save_wall(&project, "wall.gltf", &nodes, json!([{ "type": kind, "intensity": intensity }]));
        let mut codes =
            project.render(&format!("deferred --scene {scene} --size 32x32")).into_raw();
        codes.sort_unstable();
        let median = codes[codes.len() / 2];
        assert!((150..=230).contains(&median), "{kind} of {intensity}: {median}");
    }
}

#[test]
fn a_room_is_exposed_for_its_lamp_and_not_for_the_sun_outside() {
    let project = Project::empty();
    let sun = json!({ "extensions": { "KHR_lights_punctual": { "light": 1 } } });
    let roof = json!({ "mesh": 0, "translation": [0, 0, 8] });
    let camera = json!({ "camera": 0, "translation": [0, 0, 6] });
    let lights = json!([{ "type": "point", "intensity": 800 }, { "type": "directional", "intensity": 100_000 }]);
    save_wall(&project, "room.gltf", &[camera, light_at([0.0, 0.0, 3.0]), sun, roof], lights);
    let middle = project.render("deferred --scene room.gltf --size 32x32")[(16, 16)][0];
    assert!((150..=240).contains(&middle), "{middle}");
}

#[test]
fn a_lamp_that_flies_in_is_exposed_for_its_arrival() {
    let project = Project::empty();
    let nodes = [json!({ "camera": 0, "translation": [0, 0, 6] }), light_at([0.0; 3])];
    save_wall(&project, "wall.gltf", &nodes, json!([{ "type": "point", "intensity": 5000 }]));
    let keys = [0.0_f32, 1.0, 2.0, 0.0, 0.0, 100.0, 0.0, 0.0, 3.0, 0.0, 0.0, 3.0];
    std::fs::write(project.path("keys.bin"), keys.map(f32::to_le_bytes).concat()).unwrap();
    let mut gltf: Value =
        serde_json::from_slice(&std::fs::read(project.path("wall.gltf")).unwrap()).unwrap();
    for (list, item) in [
        ("buffers", json!({ "uri": "keys.bin", "byteLength": 48 })),
        ("bufferViews", json!({ "buffer": 1, "byteLength": 48 })),
        (
            "accessors",
            json!({ "bufferView": 1, "componentType": 5126, "count": 3, "type": "SCALAR" }),
        ),
        (
            "accessors",
            json!({ "bufferView": 1, "byteOffset": 12, "componentType": 5126, "count": 3, "type": "VEC3" }),
        ),
    ] {
        gltf[list].as_array_mut().unwrap().push(item);
    }
    gltf["animations"] = json!([{
        "channels": [{ "sampler": 0, "target": { "node": 2, "path": "translation" } }],
        "samplers": [{ "input": 1, "output": 2 }],
    }]);
    project.save("wall.gltf", &gltf.to_string());
    let middle = project.render("deferred --scene wall.gltf --size 32x32 --time 1.5")[(16, 16)][0];
    assert!((150..=240).contains(&middle), "{middle}");
}

#[test]
fn a_gltf_lamp_without_a_range_never_ends() {
    let project = Project::empty();
    save_wall(&project, "wall.gltf", &[light_at([0.0, 0.0, 40.0])], json!([{ "type": "point" }]));
    project.save("scene.toml", "include = 'wall.gltf'\ncamera.position = [0, 0, 5]");
    let found =
        project.render_linear("deferred --scene scene.toml --size 9x9 --target hdr")[(4, 4)][0];
    let wanted = 1.0 / (std::f32::consts::PI * 40.0 * 40.0);
    assert!((found / wanted - 1.0).abs() < 0.1, "{found}");
}

#[test]
fn a_gltf_sun_casts_shadows() {
    let project = Project::empty();
    let lid = json!({ "mesh": 0, "translation": [10, 0, 9] });
    save_wall(
        &project,
        "wall.gltf",
        &[lid, light_at([0.0; 3])],
        json!([{ "type": "directional", "intensity": 2 }]),
    );
    let picture =
        draw(&project, "include = 'wall.gltf'\ncamera.position = [0, 0, 5]", "--size 16x16");
    assert!(picture[(3, 8)][0] > 150 && picture[(12, 8)][0] < 10);
}

#[test]
fn shadow_maps_go_to_the_lamps_in_view() {
    let project = Project::empty();
    let picture = |far_lamps: u32, place: &str, flags: &str| {
        let scene = format!(
            "camera.position = [0, 6, 0.01]\n\
             prefabs.far.lights = [{{ kind = 'point', range = 2, intensity = 900, shadows = true }}]\n\
             prefabs.near.lights = [{{ kind = 'point', position = [-1.5, 1, 0], intensity = 30, shadows = true }}]\n\
             objects = [{{ shape = 'plane', scale = 10 }}, {{ shape = 'box', position = [0, 0.5, 0] }}, \
             {{ prefab = 'far', position = {place}, grid = {{ count = [{far_lamps}, 1, 1], spacing = [0.01, 1, 1] }} }}, {{ prefab = 'near' }}]"
        );
        draw(&project, &scene, &format!("--size 32x18 {flags}"))[(22, 9)][0]
    };
    let (aside, buried) = ("[0, 0, 20]", "[0, -3, 0]");
    assert!(picture(1, aside, "--set shadows=false") > 100);
    assert_eq!([picture(1, aside, ""), picture(60, aside, ""), picture(60, buried, "")], [0; 3]);
}

#[test]
fn near_shadows_do_not_depend_on_what_lies_kilometres_away() {
    let project = Project::empty();
    let near = "camera = { position = [0, 6, 8], look_at = [0, 0, -6] }\n\
                lights = [{ kind = 'sun', direction = [1, -0.5, 0], intensity = 3, shadows = true }]\n\
                [[objects]]\nshape = 'plane'\nscale = 80\n\
                [[objects]]\nshape = 'box'\nscale = [0.1, 0.3, 0.1]\nposition = [0, 0.15, -12]\n\
                grid = { count = [5, 1, 16], spacing = 2 }\n";
    let far = |place: &str| {
        format!("{near}[[objects]]\nshape = 'box'\nscale = 300\nposition = {place}\n")
    };
    for (pipeline, size) in [("deferred", "192x108"), ("sprite_world --set sky=false", "320x180")] {
        let picture = |scene: &str, flags: &str| {
            project.save("scene.toml", scene);
            project.render(&format!("{pipeline} --scene scene.toml --size {size} {flags}"))
        };
        let alone = picture(near, "");
        assert!(max_difference(&alone, &picture(near, "--set shadows=false")) > 30);
        // Beside the way to the sun, and behind the camera.
        for place in ["[-8000, 4000, 900]", "[0, 0, 5000]"] {
            let wrong = alone
                .pixels()
                .zip(picture(&far(place), "").pixels())
                .filter(|(a, b)| a[0].abs_diff(b[0]) > 16)
                .count();
            assert!(wrong < 20, "{pipeline}, {place}: {wrong}");
        }
    }
}
