//! Ambient occlusion, lamps' shadows and environment maps.

use std::fs;

use super::{FROM_ABOVE, assert_near, project};
use crate::support::Project;

/// Deferred, forward+ and multisampled shading each wire these effects for themselves.
const PATHS: [&str; 3] = ["deferred", "forward_plus", "deferred --set antialiasing=msaa"];

/// A scene under a map that is red above the horizon, green toward +x, and blue everywhere.
pub fn sky_scene(project: &Project, include: &str, keys: &str) -> String {
    let mut file = b"#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 32 +X 64\n".to_vec();
    for (y, x) in (0..32).flat_map(|y| (0..64).map(move |x| (y, x))) {
        // With an exponent of 129, a mantissa of 128 is 1.
        file.extend([128 * u8::from(y < 16), 128 * u8::from(x >= 32), 128, 129]);
    }
    fs::write(project.path("sky.hdr"), file).unwrap();
    format!("include = ['{include}']\n[environment]\nmap = 'sky.hdr'\n{keys}")
}

#[test]
fn ambient_occlusion_darkens_corners_and_nothing_else() {
    let project = project();
    let block = "[[objects]]\nshape = 'box'\nscale = [2, 1, 2]";
    let scene = format!("include = ['floor.toml']\n[environment]\nambient = [1, 1, 1]\n{block}");
    project.save("block.toml", &scene);
    let render =
        |line: &str| project.render_linear(&format!("{line} --scene block.toml {FROM_ABOVE}"));
    assert_near(render("deferred")[(43, 32)][0], 1.0, 0.01);
    for path in PATHS {
        let lit = render(&format!("{path} --set ambient_occlusion=true"));
        assert!(lit[(43, 32)][0] < 0.7, "{path}: the foot of the block");
        assert_near(lit[(40, 32)][0], 1.0, 0.01);
        assert_near(lit[(60, 32)][0], 1.0, 0.01);
    }
}

#[test]
fn lamps_cast_shadows_when_they_ask() {
    let project = project();
    let scene = project.read("lamps.toml");
    project.save("plain.toml", &scene.replace("shadows = true", "shadows = false"));
    let plain = project.render_linear(&format!("deferred --scene plain.toml {FROM_ABOVE}"));
    for path in PATHS {
        let lit = project.render_linear(&format!("{path} --scene lamps.toml {FROM_ABOVE}"));
        let share = |pixel: (u32, u32), channel: usize| lit[pixel][channel] / plain[pixel][channel];
        for behind_a_ball in [(57, 32), (7, 32), (32, 57), (32, 7)] {
            assert_near(share(behind_a_ball, 0), 0.0, 0.02);
            assert_near(share(behind_a_ball, 1), 0.0, 0.02);
            assert_near(share(behind_a_ball, 2), 1.0, 0.02);
        }
        // The diagonal runs along the seams of the point light's cube.
        for open in (8..57).map(|along| (along, along)) {
            assert_near(share(open, 0), 1.0, 0.03);
            assert_near(share(open, 1), 1.0, 0.03);
        }
    }
}

#[test]
fn an_environment_map_is_the_background_and_lights_matte_and_metal() {
    let project = project();
    let render = |path: &str, keys: &str| {
        project.save("sky.toml", &sky_scene(&project, "balls.toml", keys));
        project.render_linear(&format!("{path} --scene sky.toml {FROM_ABOVE} --frames 2"))
    };
    let assert_color = |found: [f32; 4], wanted: [f32; 3]| {
        assert!((0..3).all(|i| (found[i] - wanted[i]).abs() < 0.1), "{found:?}, {wanted:?}");
    };
    for path in PATHS {
        let lit = render(path, "");
        assert_color(lit[(60, 4)].0, [1.0, 1.0, 1.0]);
        assert_color(lit[(4, 60)].0, [0.0, 0.0, 1.0]);
        // Thirty degrees above the horizon, matte sees three quarters red; a mirror sees only red.
        assert_color(lit[(32, 15)].0, [0.75, 0.5, 1.0]);
        assert_color(lit[(28, 41)].0, [1.0, 0.0, 1.0]);
    }
    let turned = render("deferred", "map_rotation = 180\nmap_intensity = 0.5");
    assert_color(turned[(60, 4)].0, [0.5, 0.0, 0.5]);
    assert_color(turned[(28, 41)].0, [0.5, 0.5, 0.5]);

    let bench = project.json("bench deferred --scene sky.toml --size 8x8 --frames 2 --json");
    let passes = bench["passes"].as_array().unwrap().iter();
    let prefilters = passes.filter(|pass| pass["name"].as_str().unwrap().contains("prefilter"));
    let runs: Vec<_> = prefilters.map(|pass| pass["runs"].as_f64()).collect();
    assert_eq!(runs, [Some(0.0); 4], "the map is blurred once");
}

#[test]
fn cropping_the_cascades_draws_less_and_changes_no_pixel() {
    let project = project();
    project.save("whole.toml", "extends = 'deferred'\n[views.cascades]\ncrop = false");
    project.save(
        "posts.toml",
        "camera = { position = [9, 14, 20], far = 90, orbit = 50 }
        lights = [{ kind = 'sun', direction = [-1, -1, -0.4], intensity = 3, shadows = true }]
        objects = [
            { shape = 'plane', scale = 200 },
            { shape = 'box', scale = [1, 4, 1], position = [0, 2, 0], scatter = { count = 400, size = [120, 0, 120] } },
        ]",
    );
    let flags = "--scene posts.toml --size 96x64";
    let render = |line: &str| project.render(&format!("{line} {flags}"));
    for time in [0, 2] {
        let cropped = render(&format!("deferred --time {time}"));
        assert!(cropped == render(&format!("whole.toml --time {time}")));
    }
    assert!(render("deferred") != render("deferred --set shadows=false"));
    let bench =
        project.json(&format!("bench deferred {flags} --set kept_shadows=false --frames 1 --json"));
    assert_eq!(bench["passes"][0]["views"], 3.0, "the first cascade lies above every object");
}

#[test]
fn a_floor_casts_a_shadow_only_where_something_lies_behind_it() {
    let project = project();
    let draws = |sun_y: f32, ball_y: f32| {
        project.save(
            "ball.toml",
            &format!(
                "camera = {{ position = [0, 3, 4], far = 8 }}
                lights = [{{ kind = 'sun', direction = [0.1, {sun_y}, 0], shadows = true }}]
                objects = [
                    {{ shape = 'plane', scale = 20 }},
                    {{ shape = 'sphere', position = [0, {ball_y}, 0], shadows = false }},
                ]"
            ),
        );
        let bench = project.json(
            "bench deferred --scene ball.toml --set kept_shadows=false --size 32x32 --frames 1 --json",
        );
        bench["passes"][0]["draws"].as_f64().unwrap()
    };
    assert_eq!(draws(-1.0, 1.0), 0.0);
    assert!(draws(-1.0, -1.0) > 0.0 && draws(1.0, 1.0) > 0.0);
}

#[test]
fn a_cascade_that_is_no_longer_needed_is_cleared_and_stays_so() {
    let project = project();
    project.save("small.toml", "extends = 'deferred'\n[targets.shadow_map]\nsize = [64, 64]");
    project.save(
        "rising.toml",
        "camera = { far = 90, keys.position = { times = [0, 1], values = [[0, 2, 3], [0, 40, 3]] } }
        lights = [{ kind = 'sun', direction = [-1, -1, 0], shadows = true }]
        objects = [{ shape = 'sphere', scale = 2 }]",
    );
    let first_layer = |flags: &str| {
        let shared = "--scene rising.toml --size 32x32 --fps 1 --target shadow_map";
        project.render(&format!("small.toml {shared} {flags}"))
    };
    let blank = first_layer("--time 1");
    assert!(first_layer("--frames 1") != blank);
    assert!(first_layer("--frames 2") == blank && first_layer("--frames 4") == blank);
}
