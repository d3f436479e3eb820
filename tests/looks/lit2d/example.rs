//! The example scene, and the one in the manual.

use std::{collections::HashSet, fs};

use super::rgb;
use crate::lab::{Setup, checkout};

fn shrine() -> Setup {
    Setup::new("lit2d").size(320, 180)
}

#[test]
fn the_shrine_is_a_night_with_warm_and_cold_light_and_shadows() {
    let mut lab = shrine().keep("light scene").start();
    assert!(lab.renderer.warnings().is_empty(), "{}", lab.renderer.warnings());
    let light = lab.target("light");
    let ([red, _, cold], [warm, _, blue]) = (rgb(&light, 217, 112), rgb(&light, 75, 158));
    assert!(cold > 2.0 && cold > 3.0 * red && warm > 1.5 && warm > 3.0 * blue);
    assert!(lab.target("scene").pixels().all(|pixel| pixel[3] == 1.0), "the art has no gaps");

    let unshadowed = lab.param("shadow_strength", &[0.0]).target("light");
    let pairs = light.pixels().zip(unshadowed.pixels());
    assert!(pairs.filter(|(with, without)| with[2] < 0.6 * without[2]).count() > 1000);

    let before = lab.target("scene");
    assert!(lab.camera(|_| ()).frame(0.4).target("scene") != before, "its figures move");
}

#[test]
fn with_a_palette_every_pixel_is_in_it() {
    let file = fs::read_to_string(checkout().join("pipelines/lit2d/night.hex")).unwrap();
    let strays = |settings| {
        let shown = shrine().set(settings).start().display();
        let colors: HashSet<_> = shown.pixels().map(|pixel| pixel.0).collect();
        let codes =
            colors.iter().map(|[red, green, blue]| format!("{red:02x}{green:02x}{blue:02x}"));
        assert!(colors.len() > 30);
        codes.filter(|code| !file.lines().any(|line| line == code)).count()
    };
    assert_eq!(strays("palette=true grade=true fine_bloom=true"), 0);
    assert!(strays("palette=false") > 1000);
}

#[test]
fn the_scene_in_the_manual_casts_a_shadow() {
    let manual = include_str!("../../../docs/looks/lit2d.md");
    let scene = manual.split("```toml").nth(1).unwrap().split("```").next().unwrap();
    let white = |_, _| [255; 4];
    let setup = shrine().scene(scene).png("hero.png", [16, 16], white);
    let shown = setup.png("floor.png", [320, 180], white).start().display();
    let [hero, behind, beside] = [(160, 90), (148, 90), (192, 134)].map(|at| shown[at][0]);
    assert!(hero > beside && beside > 200 && behind < 100, "{hero}, {behind}, {beside}");
}
