//! Lamps, the glow, glass and the sky, in both looks.

use image::RgbImage;

use super::stage::*;
use crate::lab::{Setup, assert_near};

fn both_looks(objects: &[String]) -> [Setup; 2] {
    ["shadowglass", "lowres"]
        .map(|look| staged(Setup::new(look), objects).set("pixel=4 outlines=false shadow_size=64"))
}

fn is_in_art_pixels(picture: &RgbImage) -> bool {
    picture.enumerate_pixels().all(|(x, y, it)| *it == picture[(x / 4 * 4, y / 4 * 4)])
}

#[test]
fn a_lamp_casts_shadows_and_flickers_on_every_frame() {
    for kind in ["'point'", "'spot'\ndirection = [0, 0, -1]"] {
        let lamp = format!(
            "[[lights]]\nkind = {kind}\nposition = [0, 0, -1]\nshadows = true\nrange = 20
            keys.intensity = {{ times = [0, 0.03], values = [10, 40] }}\n[materials.plain]\n"
        );
        let caster = panel("plain", [0.0, 0.0, -3.0], [0.6, 0.6]) + "visible = false\n";
        for setup in both_looks(&[lamp, caster, panel("plain", [0.0, 0.0, -5.0], [19.0, 19.0])]) {
            let mut lab = setup.start();
            let shown = [0.0, 0.01, 0.02].map(|time| lab.frame(time).display());
            assert!(shown.iter().all(|it| it[(48, 48)] == BLACK), "{kind}");
            let lit = shown.each_ref().map(|it| it[(60, 48)][0]);
            assert!(0 < lit[0] && lit[0] < lit[1] && lit[1] < lit[2], "{kind}: {lit:?}");
        }
    }
}

#[test]
fn only_what_is_brighter_than_white_glows_and_the_glow_is_in_art_pixels() {
    let ember = |strength: u8| {
        let material = "[materials.ember]\ncolor = [0, 0, 0]\nemissive = [1, 0.2, 0]";
        let material = format!("{material}\nemissive_strength = {strength}\n");
        both_looks(&[material, panel("ember", [0.0, 0.0, -4.0], [1.3, 1.3])])
    };
    for (bright, dim) in ember(8).into_iter().zip(ember(1)) {
        let shown = bright.start().display();
        let [red, green, blue] = shown[(58, 48)].0;
        assert!(red > 50 && red > green && blue == 0 && is_in_art_pixels(&shown));
        assert_eq!(bright.set("bloom=false").start().display()[(58, 48)], BLACK);
        assert_eq!(dim.start().display()[(58, 48)], BLACK);
    }
}

#[test]
fn blended_surfaces_add_up_before_a_wall_and_not_behind_it() {
    let pane = |z: f32| panel("tinted", [0.0, 0.0, z], [-z, -z]) + "rotation = [0, 0, 25]\n";
    let objects = [
        "[materials.tinted]\ncolor = [0, 0, 1, 0.5]\nunlit = true\n".to_owned(),
        pane(-2.0),
        pane(-3.0),
        panel("red", [0.0, 0.0, -4.0], [19.0, 19.0]),
        pane(-5.0),
    ];
    for setup in both_looks(&objects) {
        let mut lab = setup.start();
        let shown = lab.output();
        let middle = shown[(shown.width() / 2, shown.height() / 2)];
        assert_near(middle[0], 0.25, 0.01);
        assert_near(middle[2], 0.75, 0.01);
        assert!(is_in_art_pixels(&lab.display()));
    }
}

#[test]
fn a_sunlit_scene_that_says_no_background_gets_a_sky() {
    let sun = "[[lights]]\nkind = 'sun'\nintensity = 3\n".to_owned();
    let objects = [sun, "[environment]\nbackground = [0, 0, 0]\n".to_owned()];
    for (plain, said) in both_looks(&objects[..1]).into_iter().zip(both_looks(&objects)) {
        assert!(plain.start().display().pixels().all(|it| it[2] > 140));
        assert_eq!(count(&said.start().display(), BLACK), 96 * 96);
    }
}

#[test]
fn clouds_are_dark_at_night() {
    let reddest = |background: &str| {
        let sky = format!("[environment]\nbackground = '{background}'\nparams.cumulus = 1\n");
        both_looks(&[sky]).map(|it| it.start().display().pixels().map(|pixel| pixel[0]).max())
    };
    assert!(reddest("#3a82d6").iter().all(|red| *red > Some(230)));
    assert!(reddest("#0a1030").iter().all(|red| (Some(15)..Some(60)).contains(red)));
}
