//! What each target holds, and what it costs.

use super::{UNIT_LIGHT, WHITE_FLOOR, assert_color, encode, lamp, plain, rgb};
use crate::lab::{Setup, assert_near};

const STAGES: [&str; 5] = ["scene", "emissive", "light", "composite", "bloom"];

/// A colourful sprite that fills the picture, with a patch that glows.
fn painted(more: &str) -> Setup {
    let art = "[sheets.art]\nfile = 'albedo.png'\nemissive = 'emissive.png'\n[[objects]]\nsprite = 'art'\n";
    plain(&format!("{art}{more}"))
        .png("albedo.png", [64, 64], |x, y| [4 * x as u8, 4 * y as u8, 128, 255])
        .png("emissive.png", [64, 64], |x, y| [255 * u8::from(x < 16 && y < 16), 0, 0, 255])
        .keep(&STAGES.join(" "))
}

#[test]
fn the_hdr_targets_hold_bright_and_dim_values() {
    let floor =
        format!("{WHITE_FLOOR}material = 'vivid'\n[materials.vivid]\ncolor = [9, 0.02, 1]\n");
    let setup = plain(&format!("{floor}[environment]\nambient = [1, 1, 9]\n"));
    let mut lab = setup.keep("scene light composite").start();
    let expected =
        [("scene", [9.0, 0.02, 1.0]), ("light", [1.0, 1.0, 9.0]), ("composite", [9.0, 0.02, 9.0])];
    for (target, color) in expected {
        for (found, value) in rgb(&lab.target(target), 5, 5).into_iter().zip(color) {
            assert_near(found, value, 0.001 * value);
        }
    }
}

#[test]
fn the_composite_is_unlit_albedo_times_light_plus_emissive() {
    let mut dark = painted("").start();
    let mut lit = painted(&lamp(20, 20, 40.0, "intensity = 5\ncolor = [1, 0.6, 0.3]")).start();
    assert!(lit.target("scene") == dark.target("scene"));
    assert!(
        dark.target("composite").pixels().zip(lit.target("emissive").pixels()).all(|(a, b)| a == b)
    );
    assert_eq!(rgb(&dark.target("composite"), 8, 8), [1.0, 0.0, 0.0]);

    let [albedo, emissive, light, composite, _] = STAGES.map(|stage| lit.target(stage));
    assert!(composite[(20, 20)][2] > 0.3);
    for (x, y, _) in composite.enumerate_pixels() {
        let expected =
            [0, 1, 2].map(|it| albedo[(x, y)][it] * light[(x, y)][it] + emissive[(x, y)][it]);
        assert_color(rgb(&composite, x, y), expected);
    }
}

#[test]
fn a_sprite_in_front_hides_a_glow_as_far_as_it_is_opaque() {
    for (material, left) in
        [("color = [1, 1, 1]", 0.0), ("color = [1, 1, 1, 0.25]\nqueue = 'blended'", 0.75)]
    {
        let cover = "[[objects]]\nsprite = 'white.png'\nscale = 48\nlayer = 1\nmaterial = 'cover'";
        let composite =
            painted(&format!("{cover}\n[materials.cover]\n{material}")).start().target("composite");
        assert_eq!([composite[(4, 4)][0], composite[(12, 12)][0]], [1.0, left]);
    }
}

#[test]
fn a_mask_channel_glows_like_the_equivalent_texture() {
    let art = |x: u32, y: u32| [16 * x as u8, 16 * y as u8, 200, 255];
    let glows = |x: u32, y: u32| (x + 2 * y).is_multiple_of(5);
    let emissive = |sheet: &str, material: &str| {
        let scene = format!(
            "[sheets.art]\nfile = 'art.png'\n{sheet}\n[materials.glow]\n{material}\n\
             [[objects]]\nsprite = 'art'\nmaterial = 'glow'"
        );
        let setup = plain(&scene)
            .png("art.png", [16, 16], art)
            .png("lit.png", [16, 16], |x, y| if glows(x, y) { art(x, y) } else { [0, 0, 0, 255] })
            .png("mask.png", [16, 16], |x, y| [255, 255 * u8::from(glows(x, y)), 0, 255]);
        setup.keep("emissive").start().target("emissive")
    };
    let textured = emissive("emissive = 'lit.png'", "emissive_strength = 4");
    assert!(textured[(24, 24)][2] > 2.0 && textured[(25, 24)][2] == 0.0);
    assert!(
        textured
            == emissive("", "textures.glow = 'mask.png'\nparams = { glow = 4, glow_channel = 1 }")
    );
}

#[test]
fn the_background_is_unlit_and_haze_shows_the_lamps_over_it() {
    let night = "[environment]\nambient = [2, 2, 2]\nbackground = [0.25, 0, 0.5]\n";
    let mut lab =
        plain(&format!("{night}{}", lamp(32, 32, 8.0, "intensity = 4"))).keep("composite").start();
    assert_color(rgb(&lab.target("composite"), 32, 32), [0.25, 0.0, 0.5]);
    let hazy = lab.param("haze", &[0.125]).target("composite");
    assert_color(rgb(&hazy, 32, 32), [0.75, 0.5, 1.0]);
    assert_color(rgb(&hazy, 0, 0), [0.25, 0.0, 0.5]);
}

#[test]
fn sprites_are_decoded_once_and_the_picture_is_encoded_once() {
    let grey = |x: u32, y: u32| (16 * y + x) as u8;
    let setup = plain(&format!("{UNIT_LIGHT}[[objects]]\nsprite = 'greys.png'")).png(
        "greys.png",
        [16, 16],
        |x, y| [grey(x, y), grey(x, y), grey(x, y), 255],
    );
    let mut lab = setup.keep("scene").start();
    assert_near(lab.target("scene")[(24, 32)][0], 0.2159, 1e-3);
    let shown = lab.display();
    for (x, y) in (0..256).map(|index| (index % 16, index / 16)) {
        assert_eq!(shown[(24 + x, 24 + y)].0, [grey(x, y); 3]);
    }
}

#[test]
fn art_that_is_read_as_linear_is_washed_out() {
    let wrong = "[materials.wrong]\ntextures.color = { file = 'grey.png', color = 'linear' }\n\
                 [[objects]]\nshape = 'plane'\nrotation = [90, 0, 0]\nmaterial = 'wrong'";
    let setup = plain(wrong).png("grey.png", [1, 1], |_, _| [128, 128, 128, 255]);
    assert_near(setup.keep("scene").start().target("scene")[(32, 32)][0], 0.502, 5e-4);
}

#[test]
fn show_puts_each_stage_on_the_display() {
    let setup = painted(&lamp(40, 40, 20.0, "intensity = 6")).set("bloom=true tonemap=aces");
    let mut lab = setup.start();
    for stage in STAGES {
        let shown = setup.clone().set(&format!("show={stage}")).start().display();
        assert!(shown != lab.display());
        for (shown, held) in shown.pixels().zip(lab.target(stage).pixels()) {
            (0..3).for_each(|it| assert_near(shown[it].into(), encode(held[it]), 1.0));
        }
    }
}

#[test]
fn show_has_normals_and_occluders_too() {
    let setup = plain("[[objects]]\nsprite = 'white.png'\nscale = 16\ntags = ['occluder']");
    let normal = setup.clone().set("show=normal").start().display()[(32, 32)].0;
    assert!(normal[0].abs_diff(128) <= 1 && normal[2] == 255, "{normal:?}");
    let occluders = setup.set("show=occluders").start().display();
    assert_eq!([23, 24, 39, 40].map(|x| occluders[(x, 32)][0]), [0, 255, 255, 0]);
}

#[test]
fn a_1080p_target_takes_eight_bytes_a_pixel() {
    let lab = plain("").set("width=1920 height=1080").start();
    let plan = lab.renderer.plan();
    for target in ["scene", "light", "composite"] {
        let holder = plan.allocations.iter().find(|it| it.holds.iter().any(|name| name == target));
        assert_eq!(holder.unwrap().storage.bytes(), 16_588_800, "{target}");
    }
    assert_eq!(
        plan.memory.bytes,
        plan.allocations.iter().map(|it| it.storage.bytes()).sum::<u64>()
    );
}

#[test]
fn each_pass_reports_its_own_time() {
    let mut lab = painted(&lamp(40, 40, 20.0, "")).set("bloom=true").start();
    lab.frame(0.0).frame(0.0);
    let passes = lab.renderer.take_statistics().passes;
    for name in [
        "scene",
        "light",
        "composite",
        "bloom.extract",
        "bloom.down[5]",
        "bloom.up[1]",
        "tonemap.apply",
    ] {
        let pass = passes.iter().find(|pass| pass.name == name).expect(name);
        assert!(pass.gpu_ms.is_some_and(|time| time > 0.0), "{pass:?}");
    }
}
