//! Everything at once: the two paths, the switches, and figures that walk.

use framewright_compare::{Difference, Picture};

use super::*;
use crate::lab::Lab;

/// A little of all that the effects act on. Two of its sprites share a plane.
const CORNER: &str = "
    camera = { position = [0, 4, 7], look_at = [0, 0.6, 0], fov = 30, far = 20 }
    environment.ambient = [0.1, 0.1, 0.2]
    params.depth_of_field = { aperture = 2000, largest_blur = 0.1 }
    params.water_reflections.level = 0.1
    sheets.figure = { file = 'cross.png', pivot = [0.5, 1], normal = 'generate' }
    materials.glass = { color = [0.3, 0.6, 1, 0.5], emissive = [0, 2, 4] }
    lights = [
        { kind = 'sun', direction = [1, -0.7, -0.4], intensity = 3, shadows = true },
        { kind = 'point', position = [1, 1, 1.5], intensity = 4, range = 6, shadows = true },
    ]
    objects = [
        { shape = 'plane', scale = 30 },
        { shape = 'box', position = [-1.5, 0.5, -1] },
        { sprite = 'figure', billboard = 'camera', scale = 1.5 },
        { sprite = 'figure', position = [-1.5, 0, 1], tint = [1, 0, 0] },
        { sprite = 'figure', position = [-2.2, 0, 1], tint = [0, 1, 0] },
        { shape = 'box', material = 'glass', position = [2, 1.2, 0], scale = 0.6, tags = ['sharp'] },
    ]";

fn corner() -> Setup {
    let cross = |x, y| [255, 255, 255, 255 * u8::from((6..10).contains(&x) || (2..4).contains(&y))];
    let setup = Setup::new("hd2d").scene(CORNER).png("cross.png", [16, 16], cross);
    setup.size(64, 36).set("shadow_size=256 lamp_shadow_size=64")
}

fn shown(lab: &mut Lab) -> Picture {
    Picture::from_srgb(lab.renderer.size(), &lab.renderer.read_display().unwrap()).unwrap()
}

#[test]
fn forward_plus_matches_deferred_pixel_for_pixel() {
    let deferred = corner().start().display();
    let forward = corner().set("path=forward_plus").start().display();
    assert!(deferred.iter().zip(forward.iter()).all(|(a, b)| a.abs_diff(*b) <= 2));
}

#[test]
fn the_village_looks_the_same_on_both_paths() {
    let village = Setup::new("hd2d").size(160, 90).set("shadow_size=512 lamp_shadow_size=64");
    let mut lab = village.start();
    assert_eq!(lab.renderer.warnings().to_string(), "");
    let levels = lab.display().into_raw();
    assert!(levels.iter().any(|&level| level > 240) && levels.iter().any(|&level| level < 30));
    let forward = shown(&mut village.set("path=forward_plus").start());
    let flip = Difference::between(&shown(&mut lab), &forward).unwrap().flip_mean;
    assert!(flip < 0.02, "{flip}");
}

#[test]
fn each_effect_switches_off_alone_and_takes_its_passes_with_it() {
    let mut lab = corner().start();
    let everything = lab.display();
    let passes = |lab: &Lab| -> Vec<String> {
        lab.renderer.plan().passes.iter().map(|pass| pass.name.clone()).collect()
    };
    let all_passes = passes(&lab);
    for (switch, prefixes) in [
        ("shadows", &["shadows", "lamp_shadows"][..]),
        ("lamps_cast_shadows", &["lamp_shadows"]),
        ("contact_shadows", &["contact_shadows."]),
        ("ambient_occlusion", &["ambient_occlusion."]),
        ("fog", &["fog."]),
        ("water_reflections", &["water_reflections."]),
        ("depth_of_field", &["depth_of_field.", "copy_depth", "blended_depth"]),
        ("separate_translucency", &["overlay"]),
        ("bloom", &["bloom."]),
        ("vignette", &["vignette."]),
    ] {
        let settings = corner().set(&format!("{switch}=false")).request.settings;
        lab.renderer.reconfigure(|request| request.settings = settings).unwrap();
        assert!(lab.frame(0.0).display() != everything, "{switch} does nothing");
        let left = passes(&lab);
        // The steps that only clear or copy come and go with the passes that need them.
        for pass in all_passes.iter().filter(|pass| !pass.contains(' ')) {
            let is_its_own = prefixes.iter().any(|prefix| pass.starts_with(prefix));
            assert_eq!(left.contains(pass), !is_its_own, "{pass} without {switch}");
        }
    }
}

#[test]
fn every_pass_copes_with_the_thinnest_pictures() {
    let mut lab = corner().keep("hdr").start();
    for size in [[1, 1], [4096, 1], [1, 4096]] {
        lab.renderer.resize(size).unwrap();
        let lit = lab.frame(0.0).target("hdr");
        assert!(lit.iter().all(|value| value.is_finite()) && lit.pixels().any(|it| it[2] > 0.0));
    }
}

#[test]
fn a_walker_steps_and_shows_the_side_that_the_camera_should_see() {
    let scene = "
        camera = { position = [0, 3, 10], projection = 'orthographic', height = 4 }
        [sheets.walker]
        file = 'frames.png'
        frame = [1, 1]
        animations.walk = { fps = 4, down = [0, 4], up = [1, 5], left = [2, 6], right = [3, 7] }
        [[objects]]
        sprite = 'walker'
        scale = 60
        billboard = 'camera'
        animation = 'walk'
        facing = 'movement'
        keys.position = { times = [0, 1, 2], values = [[0, 0, 0], [1, 0, 0], [1, 0, -1]] }";
    // A frame's number is in the bits of its colour.
    let frames = |x: u32, _| [x & 1, x >> 1 & 1, x >> 2, 1].map(|bit| 255 * bit as u8);
    let mut lab = plain(scene).png("frames.png", [8, 1], frames).keep("base_color").start();
    let frame_at = |lab: &mut Lab, time| {
        dot(rgb(&lab.frame(time).target("base_color"), 32, 32), [1.0, 2.0, 4.0])
    };
    assert_eq!([0.1, 0.3, 1.1, 1.3].map(|time| frame_at(&mut lab, time)), [3.0, 7.0, 1.0, 5.0]);
    lab.camera(|camera| camera.position = [0.0, 3.0, -10.0]);
    assert_eq!(frame_at(&mut lab, 1.6), 0.0);
}
