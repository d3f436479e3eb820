//! The optional effects of the built-in pipelines, each against a known answer and against itself
//! switched off.

mod antialiasing;
mod lighting;

use image::{RgbImage, Rgba32FImage};

use crate::{
    built_ins::PIPELINES,
    support::{Project, assert_has_detail},
};

/// `floor.toml` at this size has ten pixels to a metre.
const FROM_ABOVE: &str = "--size 65x65 --set bloom=false --target hdr";
/// The default of `auto_exposure.key`.
const KEY: f32 = 0.11;

fn project() -> Project {
    Project::copy_of("effects")
}

/// The root mean square difference, in steps of 8-bit sRGB.
fn rms_difference(first: &RgbImage, second: &RgbImage) -> f32 {
    assert_eq!(first.dimensions(), second.dimensions());
    let squares = first.iter().zip(second.iter()).map(|(a, b)| f32::from(a.abs_diff(*b)).powi(2));
    (squares.sum::<f32>() / first.len() as f32).sqrt()
}

#[track_caller]
fn assert_near(found: f32, wanted: f32, tolerance: f32) {
    assert!((found - wanted).abs() <= tolerance, "found {found}, wanted {wanted}");
}

#[test]
fn deferred_and_forward_plus_agree_with_each_effect() {
    let project = project();
    project.save("sky.toml", &lighting::sky_scene(&project, "still_life.toml", ""));
    let everything = "--set ambient_occlusion=true --set auto_exposure=true --set particles=true";
    for flags in [
        format!("--scene sky.toml --set antialiasing=taa {everything}"),
        format!("--scene sky.toml --set antialiasing=msaa {everything}"),
        "--scene still_life.toml --set antialiasing=fxaa".to_owned(),
    ] {
        let [deferred, forward] = PIPELINES
            .map(|pipeline| project.render(&format!("{pipeline} --size 64x36 --frames 3 {flags}")));
        assert_has_detail(&deferred);
        let difference = rms_difference(&deferred, &forward);
        assert!(difference < 1.0, "{flags}: {difference}");
    }
}

#[test]
fn effects_that_are_off_leave_no_pass() {
    let plan = project().json("plan deferred --scene floor.toml --json");
    let passes = plan["passes"].as_array().unwrap();
    let mut names: Vec<_> =
        passes.iter().filter_map(|pass| pass["name"].as_str()?.split('.').next()).collect();
    names.dedup();
    names.sort_unstable();
    let always =
        "bin_lights bloom cull_lights gbuffer lighting shadows sunlight tonemap transparent";
    assert_eq!(names.join(" "), always);
}

#[test]
fn automatic_exposure_brings_any_brightness_to_the_key() {
    let project = project();
    for ambient in [0.01, 5.0] {
        let scene = format!(
            "include = ['floor.toml']\n[environment]\nambient = [{ambient}, {ambient}, {ambient}]"
        );
        project.save("even.toml", &scene);
        let line = "deferred --scene even.toml --size 8x8 --set bloom=false --target hdr";
        let exposed = project.render_linear(&format!("{line} --set auto_exposure=true"));
        assert_near(exposed[(4, 4)][1], KEY, 0.006);
    }
}

#[test]
fn automatic_exposure_follows_a_change_at_its_speed_whatever_the_frame_rate() {
    let project = project();
    // The light jumps by four stops, and half a second at a speed of 2 leaves 4 / e of them.
    for clock in ["--frames 3 --fps 4", "--frames 11 --fps 20"] {
        let exposed = project.render_linear(&format!("dawn.toml --size 8x8 {clock}"));
        assert_near((exposed[(4, 4)][1] / KEY).log2(), 4.0 / std::f32::consts::E, 0.1);
    }
}

fn total_red(picture: &Rgba32FImage, columns: std::ops::Range<u32>) -> f32 {
    picture.enumerate_pixels().filter(|(x, ..)| columns.contains(x)).map(|(.., p)| p[0]).sum()
}

#[test]
fn particles_shine_move_and_hide_behind_surfaces() {
    let project = project();
    let roof = "[[objects]]\nshape = 'plane'\nposition = [-5, 9, 0]\nscale = 10";
    project.save("roofed.toml", &format!("include = ['floor.toml']\n{roof}"));
    let render = |flags: &str| {
        project.render_linear(&format!("deferred --scene roofed.toml {FROM_ABOVE} {flags}"))
    };
    assert_eq!(total_red(&render(""), 0..65), 0.0);

    let on = "--set particles=true --set particles.size=0.1 --set particles.count=64";
    let first = render(on);
    assert!(total_red(&first, 33..65) > 10.0);
    assert_eq!(total_red(&first, 0..32), 0.0, "the roof covers the left half");

    // Stepping through the history arrives about where a fresh start at that time does.
    let stepped = render(&format!("{on} --frames 11 --fps 20"));
    let apart = |other: &Rgba32FImage| -> f32 {
        stepped.iter().zip(other.iter()).map(|(a, b)| (a - b).abs()).sum()
    };
    let drift = apart(&render(&format!("{on} --time 0.5")));
    assert!(drift < 0.2 * apart(&first), "{drift}");
}

#[test]
fn a_swaying_dissolving_material_matches_in_both_paths_and_in_its_shadow() {
    let project = project();
    let source = project.read("banner.wgsl");
    assert!(include_str!("../docs/shaders.md").contains(&source), "the docs show this material");

    // The banner lies in the left half, and its shadow thirty pixels to the right.
    let masks = |pipeline: &str, time: f32| {
        let line = format!("{pipeline} --scene banner.toml {FROM_ABOVE} --time {time}");
        let picture = project.render_linear(&line);
        let pixels = (0..32).flat_map(|x| (0..65).map(move |y| (x, y)));
        let is_banner = |[red, green, ..]: [f32; 4]| red > 2.0 * green;
        let marks =
            pixels.map(|(x, y)| (is_banner(picture[(x, y)].0), picture[(x + 30, y)][0] < 0.5));
        marks.unzip::<_, _, Vec<_>, Vec<_>>()
    };
    let differing = |a: &[bool], b: &[bool]| a.iter().zip(b).filter(|(a, b)| a != b).count();
    let (banner, shadow) = masks("deferred", 0.8);
    let area = banner.iter().filter(|&&covered| covered).count();
    assert!((100..320).contains(&area), "of its 400 pixels, {area} are left");
    assert!(differing(&banner, &shadow) < area / 10, "{}", differing(&banner, &shadow));
    assert!(masks("forward_plus", 0.8) == (banner.clone(), shadow));
    assert!(differing(&banner, &masks("deferred", 2.4).0) > area / 3, "it sways");
}
