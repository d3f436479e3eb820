//! Defaults that suit a scene of any size.

use super::*;
use crate::lab::assert_near;

/// A post on a slab, with no camera.
fn diorama(metres: f32, params: &str) -> Setup {
    let scene = format!(
        "environment.ambient = [0.3, 0.3, 0.3]
        params = {{ {params} }}
        lights = [{{ kind = 'sun', direction = [1, -1, -0.5], intensity = 3, shadows = true }}]
        objects = [
            {{ name = 'all', scale = {metres} }},
            {{ shape = 'box', parent = 'all', scale = [1, 0.1, 1] }},
            {{ shape = 'box', parent = 'all', position = [0, 0.2, 0], scale = [0.2, 0.4, 0.2] }},
        ]"
    );
    Setup::new("hd2d").scene(&scene).set("shadow_size=256 depth_of_field.largest_blur=0.1")
}

fn mean_difference(first: &Rgba32FImage, second: &Rgba32FImage) -> f32 {
    mean(first.iter().zip(second.iter()).map(|(a, b)| (a - b).abs()))
}

#[test]
fn a_scene_without_a_camera_looks_the_same_at_any_size() {
    let usual = diorama(8.0, "").start().output();
    for metres in [0.125, 512.0] {
        assert!(
            mean_difference(&diorama(metres, "").start().output(), &usual) < 0.0005,
            "{metres}"
        );
    }
}

#[test]
fn a_scene_s_own_values_are_in_metres() {
    let sky = |metres| {
        let setup = diorama(metres, "fog = { density = 0.001, falloff = 0 }");
        setup.keep("hdr@fog").start().target("hdr@fog")[(0, 0)][0]
    };
    // Thin air glows in proportion to its depth.
    assert_near(sky(2.0) / sky(1.0), 2.0, 0.05);
}

#[test]
fn a_blended_surface_over_the_sky_is_in_focus_at_its_own_distance() {
    let scene = format!(
        "{FROM_THE_FRONT}
        materials.pane = {{ color = [1, 1, 1, 0.5], unlit = true }}
        objects = [{{ sprite = 'white.png', material = 'pane' }}]"
    );
    let lens =
        "depth_of_field=true depth_of_field.focus_distance=10 depth_of_field.largest_blur=0.2";
    let seen = plain(&scene).set(lens).keep("hdr").start().target("hdr");
    assert_eq!([23, 24].map(|x| seen[(x, 32)][0]), [0.0, 0.5]);
}

#[test]
fn autofocus_finds_what_is_off_the_middle_and_ignores_the_sky() {
    let scene = format!("{FROM_THE_FRONT}\nobjects = [{{ shape = 'box', position = [1, 1, 0] }}]");
    let setup = plain(&scene).set("depth_of_field=true").keep("depth_of_field.measured");
    let radii = setup.start().target("depth_of_field.measured");
    assert_eq!(radii[(48, 16)][3], 0.0);
    assert!(radii[(32, 32)][3] > 0.5);
}
