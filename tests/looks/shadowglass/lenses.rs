//! An orthographic camera, and the shared effects that need depth.

use super::stage::*;
use crate::lab::Setup;

#[test]
fn an_orthographic_picture_slides_by_display_pixels() {
    let scene = "
        camera = { position = [0, 0, 0], look_at = [0, 0, -1], projection = 'orthographic', height = 12 }
        materials.coarse = { shader = 'speckled.wgsl', params = { grain = 1, specks = 0 } }
        objects = [{ shape = 'box', material = 'coarse', position = [0, 0, -5], scale = [40, 40, 1] }]";
    let mut lab = glass(&[]).scene(scene).set("pixel=4").start();
    let first = lab.display();
    assert!(colors(&first).len() > 100);
    for shift in [1_u32, 2, 3, 7] {
        let moved = look(&mut lab, [shift as f32 / 8.0, 0.0, 0.0], AHEAD, 0.0).display();
        assert!((0..80).all(|x| (0..SIDE).all(|y| moved[(x, y)] == first[(x + shift, y)])));
    }
}

/// A variant with one of the effects, before a near red panel and a far green one.
fn with_effect(head: &str, effect: &str, depth: &str) -> Setup {
    let pipeline = format!(
        "extends = 'shadowglass'\n{head}
        [passes.effect]
        use = 'effects/{effect}.toml'
        read = {{ source = 'color', depth = '{depth}' }}
        write = {{ result = 'color' }}"
    );
    let tilt = "rotation = [0, 0, 25]\n";
    let near = panel("red", [-1.0, 0.0, -2.0], [1.0, 1.0]) + tilt;
    let far = panel("green", [10.0, 0.0, -20.0], [10.0, 10.0]) + tilt;
    staged(Setup::of_text(&pipeline), &[near, far]).set("outlines=false shadows=false")
}

/// How many pixels are partly red, and how many partly green.
fn softened(picture: &image::RgbImage) -> [usize; 2] {
    [0, 1].map(|channel| picture.pixels().filter(|it| (20..235).contains(&it[channel])).count())
}

#[test]
fn depth_of_field_blurs_what_is_out_of_focus() {
    let setup = with_effect("", "depth_of_field", "shown_depth")
        .set("effect.aperture=120 effect.largest_blur=0.1");
    let [near_sharp, far_sharp] = ["effect.focus_distance=2", "effect.focus_distance=20"]
        .map(|focus| softened(&setup.clone().set(focus).start().display()));
    assert!(near_sharp[1] > 3 * far_sharp[1] && far_sharp[0] > 3 * near_sharp[0]);
}

#[test]
fn taa_smooths_the_edges_of_art_pixels() {
    let mut lab = with_effect("views.camera.jitter = 16", "taa", "depth").start();
    (1..=16_u8).for_each(|frame| _ = look(&mut lab, [0.0; 3], heading(3.0, 2.0), frame.into()));
    let counts = softened(&lab.display());
    assert!(counts.iter().all(|count| *count > 30), "{counts:?}");
}
