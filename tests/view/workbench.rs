//! The controls, the inspector and the comparisons.

use std::fs;

use image::Rgb;

use crate::support::{Desktop, Live, Project, flat_shader, wait_for};

const BLACK: [u8; 3] = [0, 0, 0];
const RED: [u8; 3] = [255, 0, 0];
const GREEN: [u8; 3] = [0, 255, 0];
const BLUE: [u8; 3] = [0, 0, 255];
const YELLOW: [u8; 3] = [255, 255, 0];
const MAGENTA: [u8; 3] = [255, 0, 255];
const CYAN: [u8; 3] = [0, 255, 255];

/// The theme's colour for the part of a slider that lies behind its handle.
const SLIDER_FILL: Rgb<u8> = Rgb([0x2b, 0x52, 0x88]);

const KNOB: &str = r#"# Kept as it is.
output = "color"

[params]
level   = { default = 0.5, range = [0, 1] }   # how red

[targets]
color = { format = "rgba16float" }

[passes.paint]
shader = "knob.wgsl"
write = "color"
"#;

fn knob_project() -> Project {
    let project = Project::copy_of("live");
    let params = "struct Params { level: f32 }\nvar<uniform> params: Params;\n";
    project.save("knob.wgsl", &(params.to_owned() + &flat_shader("vec3(params.level, 0.0, 0.0)")));
    project.save("knob.toml", KNOB);
    project
}

/// A paused window draws only when something happens, which leaves the processor to other tests.
fn view_paused(desktop: &Desktop, project: &Project, arguments: &str) -> Live {
    let live = desktop.view(project, arguments);
    desktop.xdotool("key space");
    desktop.wait_for_title(|title| title.contains("paused"));
    live
}

/// Waits until these columns, a little below the top, have these colours.
#[track_caller]
fn wait_for_row(desktop: &Desktop, wanted: &[(u32, [u8; 3])]) {
    let is_shown = || wanted.iter().all(|&(x, color)| desktop.pixel([x, 10]) == color);
    wait_for(&format!("{wanted:?}"), || is_shown().then_some(()));
}

fn drag(desktop: &Desktop, [x, y]: [u32; 2], to: u32) {
    desktop.xdotool(&format!("mousemove {x} {y} mousedown 1 mousemove {to} {y} mouseup 1"));
}

#[test]
fn a_slider_moves_a_param_and_saving_keeps_what_an_editor_wrote_meanwhile() {
    let (project, desktop) = (knob_project(), Desktop::new());
    let live = view_paused(&desktop, &project, "knob.toml --size 900x500");
    let slider = wait_for("the slider", || {
        let side = desktop.region([700, 60], [200, 300]);
        let (x, y, _) = side.enumerate_pixels().find(|(.., color)| **color == SLIDER_FILL)?;
        Some([700 + x + 10, 60 + y])
    });
    let slide = |to, color| {
        drag(&desktop, slider, to);
        wait_for("the new level", || (desktop.pixel([200, 100]) == color).then_some(()));
    };
    let wait_for_file = |text: &str| {
        wait_for("the saved file", || (project.read("knob.toml") == text).then_some(()));
    };
    slide(899, RED);
    let edited = format!("# From the editor.\n{KNOB}");
    project.save("knob.toml", &edited);
    desktop.xdotool("key ctrl+s");
    wait_for_file(&edited.replace("0.5", "1.0"));
    // The reload of the saved file would otherwise count as a later edit than the next slide.
    wait_for("the reload", || {
        let side = desktop.region([585, 60], [115, 300]);
        side.pixels().all(|Rgb([red, _, blue])| red.abs_diff(*blue) < 60).then_some(())
    });

    slide(600, BLACK);
    let half_typed = edited.replace("0.5", "1.0").replace("[targets]", "[targets");
    project.save("knob.toml", &half_typed);
    desktop.wait_for_title(|title| title.starts_with("error: knob.toml"));
    let reports = || live.stderr().matches("knob.toml:8").count();
    let before = wait_for("the error", || Some(reports()).filter(|count| *count > 0));
    desktop.xdotool("key ctrl+s");
    wait_for("the refusal", || (reports() > before).then_some(()));
    assert_eq!(project.read("knob.toml"), half_typed);

    project.edit("knob.toml", "[targets", "[targets]");
    desktop.xdotool("key ctrl+s");
    wait_for_file(&edited.replace("0.5", "0.0"));
}

#[test]
fn two_variants_stand_side_by_side_and_are_wiped_and_subtracted() {
    let (project, desktop) = (Project::copy_of("live"), Desktop::new());
    project.save("blue.wgsl", &flat_shader("0.0, 0.0, 1.0"));
    project.save("blue.toml", "extends = 'paint'\npasses.paint.shader = 'blue.wgsl'");
    let _live = view_paused(&desktop, &project, "paint.toml blue.toml --size 200x100");
    wait_for_row(&desktop, &[(1, RED), (97, RED), (103, BLUE), (198, BLUE)]);

    desktop.xdotool("key v");
    wait_for_row(&desktop, &[(96, RED), (100, [255; 3]), (104, BLUE)]);
    drag(&desktop, [100, 50], 40);
    wait_for_row(&desktop, &[(36, RED), (44, BLUE), (100, BLUE)]);

    desktop.xdotool("key v");
    wait_for_row(&desktop, &[(20, MAGENTA), (180, MAGENTA)]);
    // FLIP's map is pale where the difference is plain to see, and nearly black where there is none.
    desktop.xdotool("key v");
    wait_for("the error map", || (desktop.pixel([100, 10])[1] > 128).then_some(()));
    project.save("blue.wgsl", &project.read("paint.wgsl"));
    wait_for("an empty map", || desktop.pixel([100, 10]).iter().all(|it| *it < 8).then_some(()));
}

#[test]
fn any_version_of_a_target_is_shown_with_nan_and_infinity_marked() {
    let (project, desktop) = (Project::copy_of("live"), Desktop::new());
    let odd = "@fragment fn main(@location(0) uv: vec2f) -> @location(0) vec4f {
        var bits = array(0x3f800000u, 0x7fc00000u, 0x7f800000u);
        return vec4(bitcast<f32>(bits[u32(uv.x * 3.0)]), 0.0, 0.0, 1.0);
    }";
    project.save("odd.wgsl", odd);
    let passes = "passes.odd = { before = 'paint', shader = 'odd.wgsl', write = 'color' }";
    project.save("odd.toml", &format!("extends = 'paint'\n{passes}"));
    project.save("paint.wgsl", &flat_shader("0.0, 1.0, 0.0"));
    let _live = view_paused(&desktop, &project, "odd.toml --size 90x40");
    desktop.xdotool("key t bracketleft");
    wait_for_row(&desktop, &[(15, RED), (42, [153, 0, 153]), (46, MAGENTA), (78, CYAN)]);
    desktop.xdotool("key t");
    wait_for_row(&desktop, &[(15, GREEN), (45, GREEN), (75, GREEN)]);
}

#[test]
fn a_screenshot_and_a_recording_hold_the_picture_alone() {
    let (project, desktop) = (Project::copy_of("live"), Desktop::new());
    let live = view_paused(&desktop, &project, "paint.toml --size 64x48");
    desktop.xdotool("key F2 F3");
    wait_for("three frames", || fs::metadata(project.path("captures/paint-002/00002.png")).ok());
    desktop.xdotool("key F3 Escape");
    live.expect_exit();
    let wanted = project.render("paint.toml --size 64x48");
    assert_eq!(project.picture("captures/paint-001.png"), wanted);
    assert_eq!(project.picture("captures/paint-002/00002.png"), wanted);
}

/// F5 destroys the device in the middle of a frame, and the viewer goes on as after any loss.
#[test]
fn a_new_device_forgets_history_and_keeps_values_pin_wipe_and_last_good_files() {
    let (project, desktop) = (knob_project(), Desktop::new());
    project.edit(
        "knob.toml",
        "write =",
        "read.last = { target = 'color', previous = true }\nwrite =",
    );
    let keeping = "max(vec3(params.level, 0.0, 1.0), textureLoad(last, vec2(0), 0).rgb)";
    project.edit("knob.wgsl", "@fragment", "var last: texture_2d<f32>;\n@fragment");
    project.edit("knob.wgsl", "vec3(params.level, 0.0, 0.0)", keeping);
    let live = view_paused(&desktop, &project, "knob.toml --set level=1 --size 200x100");
    desktop.xdotool("key p");
    wait_for_row(&desktop, &[(100, [255; 3])]);
    drag(&desktop, [100, 50], 40);
    wait_for_row(&desktop, &[(36, MAGENTA), (40, [255; 3]), (100, MAGENTA)]);

    // Blue now comes from earlier frames alone.
    project.edit("knob.wgsl", "level, 0.0, 1.0", "level, 1.0, 0.0");
    live.expect_reload(true);
    wait_for_row(&desktop, &[(36, MAGENTA), (100, [255; 3])]);
    project.edit("knob.wgsl", "params.level", "params.lev");
    live.expect_reload(false);

    desktop.xdotool("key F5");
    wait_for_row(&desktop, &[(36, MAGENTA), (44, YELLOW), (100, YELLOW)]);
    live.expect_reload(false);
    desktop
        .wait_for_title(|title| title.starts_with("error: knob.wgsl") && title.contains("paused"));
    desktop.xdotool("key Escape");
    live.expect_exit();
}

#[test]
fn saving_refuses_a_read_only_file_and_gives_a_copy_a_new_one() {
    let (project, desktop) = (knob_project(), Desktop::new());
    let mut permissions = fs::metadata(project.path("knob.toml")).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(project.path("knob.toml"), permissions).unwrap();
    let live = view_paused(&desktop, &project, "knob.toml knob --set level=1 --size 200x100");
    desktop.xdotool("key ctrl+s");
    wait_for("the refusal", || live.stderr().contains("read-only").then_some(()));
    desktop.xdotool("key 2 ctrl+s");
    desktop.wait_for_title(|title| title.starts_with("my_knob.toml"));
    assert_eq!(project.read("knob.toml"), KNOB);
    assert_eq!(project.render("my_knob --size 4x4")[(0, 0)].0, RED);
}
