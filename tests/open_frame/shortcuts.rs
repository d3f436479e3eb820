//! The visibility path, occlusion culling and kept shadows: less work, and the same picture.

use serde_json::Value;

use super::rays::with_figures;
use crate::support::Project;

const STREET: &str = "--scene street.toml --size 160x90";
const PLAIN: &str = "kept_shadows = false, occlusion_culling = false";

/// The mean FLIP in the worst frame, for each variant after the first.
fn worst_flips(project: &Project, line: &str) -> Vec<f64> {
    let report = project.json(&format!("compare {line} {STREET} --from 0 -o out --json"));
    let variants = report["variants"].as_array().unwrap();
    variants[1..].iter().map(|it| it["range"]["flip_worst"].as_f64().unwrap()).collect()
}

fn pass<'a>(report: &'a Value, name: &str) -> &'a Value {
    report["passes"].as_array().unwrap().iter().find(|it| it["name"] == name).unwrap()
}

#[test]
fn shortcuts_change_no_pixel_on_any_path() {
    let project = with_figures();
    project.save("plain.toml", &format!("extends = 'deferred'\noptions = {{ {PLAIN} }}"));
    project.save("quick.toml", "extends = 'deferred'\noptions.culling_threshold = 0");
    // At one frame in four seconds, each is a cut.
    for (setting, fps) in [
        ("path=deferred", 8.0),
        ("path=forward_plus", 0.25),
        ("path=visibility --set antialiasing=taa", 0.25),
        ("antialiasing=msaa", 1.0),
    ] {
        let line = format!("plain.toml quick.toml --set {setting} --frames 8 --fps {fps}");
        assert_eq!(worst_flips(&project, &line), [0.0], "{setting}");
    }
}

#[test]
fn the_visibility_path_draws_what_the_others_do() {
    let project = with_figures();
    for setting in ["deferred --set antialiasing=taa", "hd2d"] {
        let line =
            format!("{setting} --vary path=visibility,deferred,forward_plus --frames 4 --fps 1");
        let flips = worst_flips(&project, &line);
        assert!(flips.iter().all(|&flip| flip > 0.0 && flip < 0.02), "{setting}: {flips:?}");
    }
}

#[test]
fn what_a_wall_hides_is_not_drawn_and_the_first_frame_has_all() {
    let project = with_figures();
    let seen = |frames: u32| {
        let line = format!("probe deferred {STREET} --set culling_threshold=0 --buffer seen_parts");
        let flags = project.json(&format!("{line} --frames {frames}"));
        flags["value"].as_array().unwrap().iter().filter(|flag| **flag == 1).count()
    };
    let (first, later) = (seen(1), seen(3));
    assert!(later > 10 && later + 4 < first, "{first}, then {later}");
}

#[test]
fn shadows_of_what_stands_still_are_seldom_drawn_under_a_moving_camera() {
    let project = with_figures();
    let street = project.read("street.toml");
    let still = street.replace("include = \"figures.toml\"", "").replace("spin = 50", "");
    let still = still.replace("material = \"leafy\"", "");
    project.save("street.toml", &still.replace("orbit", "position = [0, 2, 6]\norbit"));
    let views = |kept: bool| {
        let report = project
            .json(&format!("bench deferred {STREET} --frames 40 --set kept_shadows={kept} --json"));
        ["shadows", "lamp_shadows"].map(|name| pass(&report, name)["views"].as_f64().unwrap())
    };
    let ([sun, lamps], [kept_sun, kept_lamps]) = (views(false), views(true));
    assert!(sun >= 3.0 && lamps >= 4.0, "{sun} and {lamps}");
    assert!(kept_sun < sun / 4.0 && kept_lamps < lamps / 4.0, "{kept_sun} and {kept_lamps}");
}

#[test]
fn a_lamp_that_lights_nothing_in_view_draws_no_shadows() {
    let project = Project::empty();
    let lamp = |z| {
        let scene = format!(
            "camera = {{ position = [0, 1, 0], look_at = [0, 1, -1] }}
            objects = [{{ shape = 'plane', scale = 99 }}]
            lights = [{{ kind = 'point', position = [0, 1, {z}], range = 5, shadows = true }}]"
        );
        project.save("street.toml", &scene);
        let report = project
            .json(&format!("bench deferred {STREET} --frames 2 --set kept_shadows=false --json"));
        pass(&report, "lamp_shadows")["views"].as_f64().unwrap()
    };
    assert_eq!([-9, 2, 9].map(lamp), [6.0, 1.0, 0.0]);
}

#[test]
fn a_variant_that_draws_in_its_own_way_loses_the_shortcuts() {
    let project = with_figures();
    let plan = |change: &str| {
        project.save(
            "own.toml",
            &format!("extends = 'deferred'\noptions.culling_threshold = 0\n{change}"),
        );
        let plan = project.json("plan own.toml --json");
        let culls = plan["passes"]
            .as_array()
            .unwrap()
            .iter()
            .any(|it| it["name"] == "occlusion_culling.test");
        (pass(&plan, "shadows")["rests"] == true, culls)
    };
    assert_eq!(plan("passes.gbuffer.defines.BILLBOARDS = true"), (true, true));
    assert_eq!(plan("passes.gbuffer.draw.queues = ['opaque']"), (true, false));
    assert_eq!(plan("passes.shadows.shader = 'geometry/caster.wgsl'"), (false, true));
}
