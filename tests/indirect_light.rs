//! The options `global_illumination` and `reflections`, on scenes with known answers.

use std::ops::Range;

use image::{Rgb, Rgb32FImage, Rgba32FImage};

use crate::support::Project;

const SMALL: &str = "--size 32x32 --target hdr --set bloom=false";
const BOUNCES: &str = "--set global_illumination=true";
const PATHS: [&str; 4] =
    ["path=deferred", "path=forward_plus", "path=visibility", "antialiasing=msaa"];

fn project() -> Project {
    Project::copy_of("indirect_light")
}

#[track_caller]
fn radiance(project: &Project, scene: &str, flags: &str) -> Rgba32FImage {
    project.render_linear(&format!("deferred --scene {scene}.toml {SMALL} {flags}"))
}

/// The mean red, green and blue of some columns.
fn mean(picture: &Rgba32FImage, columns: Range<u32>) -> [f32; 3] {
    let count = (columns.end - columns.start) * picture.height();
    [0, 1, 2].map(|channel| {
        let inside = picture.enumerate_pixels().filter(|(x, _, _)| columns.contains(x));
        inside.map(|(_, _, pixel)| pixel[channel]).sum::<f32>() / count as f32
    })
}

/// The floor has a radiance of 0.8, and fills half of what the wall sees.
#[test]
fn a_red_floor_tints_a_white_wall_on_every_path() {
    let project = project();
    assert!(mean(&radiance(&project, "bounce", ""), 0..32)[0] < 0.01);
    for path in PATHS {
        let lit = radiance(&project, "bounce", &format!("{BOUNCES} --set {path} --frames 4"));
        let [red, green, _] = mean(&lit, 0..32);
        assert!((red - 0.4).abs() < 0.04 && green < 0.02, "{path}: {red}, {green}");
    }
}

/// Walls that give off 1 and reflect a half come to 1 + 1/2 + 1/4 + ...
#[test]
fn every_bounce_of_glowing_walls_counts() {
    let project = project();
    for (flags, wanted) in [(String::new(), 1.0), (format!("{BOUNCES} --frames 30"), 2.0)] {
        let [red, ..] = mean(&radiance(&project, "glowing", &flags), 0..32);
        assert!((red - wanted).abs() < 0.06, "{red} is not {wanted}");
    }
}

#[test]
fn a_closed_room_keeps_out_the_sky() {
    let project = project();
    project.save("day.toml", "include = ['room.toml']\nenvironment.ambient = [1, 1, 1]");
    assert!(mean(&radiance(&project, "day", ""), 0..32)[0] > 0.45);
    assert!(mean(&radiance(&project, "day", &format!("{BOUNCES} --frames 4")), 0..32)[0] < 0.001);
}

#[test]
fn no_light_leaks_through_a_wall() {
    let project = project();
    let direct = mean(&radiance(&project, "divided", ""), 0..15)[0];
    let lit = radiance(&project, "divided", &format!("{BOUNCES} --frames 16"));
    let (left, right) = (mean(&lit, 0..15)[0], mean(&lit, 18..32)[0]);
    assert!(left > 1.3 * direct && right < 0.001 * left, "{direct}, {left}, {right}");
}

#[test]
fn bounced_light_follows_a_lamp_within_half_a_second() {
    let project = project();
    let after = |frames: u32| {
        mean(&radiance(&project, "switched", &format!("{BOUNCES} --frames {frames}")), 0..32)
    };
    let ([before, none, _], [red, green, _]) = (after(20), after(50));
    assert!(before > 0.02 && none == 0.0, "{before}, {none}");
    assert!(red < 0.1 * before && green > 0.9 * before, "{before}, {red}, {green}");
}

#[test]
fn bounced_light_follows_a_material_that_reads_the_clock() {
    let lit = radiance(&project(), "flashing", &format!("{BOUNCES} --fps 40 --frames 111"));
    let [red, ..] = mean(&lit, 0..32);
    assert!(red < 0.1, "{red} is left of 1");
}

/// The walls come to 2, and the veil reflects a half.
#[test]
fn a_blended_surface_gets_bounced_light() {
    let lit = radiance(&project(), "veiled", &format!("{BOUNCES} --frames 30"));
    let [red, ..] = lit[(16, 16)].0;
    assert!((red - 1.0).abs() < 0.06, "{red}");
}

/// The scene changes in every frame, so few frames are averaged. All that the camera sees has bounced.
#[test]
fn bounced_light_does_not_flicker() {
    let project = project();
    project.succeed(&format!(
        "render deferred --scene restless.toml {SMALL} {BOUNCES} --frames 40 --from 38 -o ####.exr"
    ));
    let (first, second) = (project.values("0038.exr"), project.values("0039.exr"));
    let pairs = first.pixels().zip(second.pixels());
    let change = pairs.map(|(a, b)| (a[0] - b[0]).abs()).sum::<f32>() / (32.0 * 32.0);
    let [red, ..] = mean(&first, 0..32);
    assert!(red > 0.02 && change < 0.02 * red, "{change} of {red}");
}

#[test]
fn a_mirror_shows_what_is_behind_the_camera_on_every_path() {
    let project = project();
    assert!(mean(&radiance(&project, "mirror", ""), 0..32)[1] < 0.01);
    for path in PATHS {
        let seen = radiance(&project, "mirror", &format!("--set reflections=true --set {path}"));
        let ([red, left, _], [_, right, _]) = (mean(&seen, 0..14), mean(&seen, 18..32));
        assert!((left - 1.0).abs() < 0.1, "{path}: {left}");
        assert!(red < 0.01 && right < 0.01, "{path}: {red}, {right}");
    }
}

#[test]
fn a_mirror_shows_the_map_unblurred() {
    let project = project();
    // Stripes of 22.5 degrees. The right half of the mirror shows a dim one.
    let texel = |x: u32, _| Rgb([if x / 16 % 2 == 1 { 0.25 } else { 4.0 }; 3]);
    Rgb32FImage::from_fn(256, 128, texel).save(project.path("stripes.exr")).unwrap();
    project.save("striped.toml", "include = ['mirror.toml']\nenvironment.map = 'stripes.exr'");
    let seen = radiance(&project, "striped", "--set reflections=true");
    let [red, ..] = mean(&seen, 20..28);
    assert!((red - 0.25).abs() < 0.01, "{red}");
}

#[test]
fn switched_off_they_leave_no_pass() {
    let project = project();
    for pipeline in ["deferred", "hd2d"] {
        let plan =
            |flags: &str| project.succeed(&format!("plan {pipeline} --scene room.toml {flags}"));
        assert!(!plan("").contains("traced_lighting."), "{pipeline}");
        assert!(plan(BOUNCES).contains("traced_lighting."), "{pipeline}");
    }
}
