//! True depth and motion, for the effects that serve every look.

use crate::lab::{Setup, assert_near};

/// A metre is a pixel. The second box is 30 metres behind the first, but sorts in front of it.
fn boxes(camera_z: f32, first: &str) -> String {
    let [near, far] = [camera_z - 50.0, camera_z + 50.0];
    format!(
        "environment.ambient = [1, 1, 1]
        objects = [
            {{ shape = 'box', scale = 16, {first} }},
            {{ shape = 'box', scale = 16, position = [16, 0, -30], sort = 'last' }},
        ]
        [camera]
        position = [0, 0, {camera_z}]
        look_at = [0, 0, -90]
        projection = 'orthographic'
        height = 64
        near = {near}
        far = {far}"
    )
}

fn with_effect(effect: &str, scene: &str) -> Setup {
    let pipeline = format!(
        "extends = 'sprite_world'
        [passes.effect]
        before = 'upscale'
        use = 'effects/{effect}.toml'
        read = {{ source = 'picture', depth = 'depth' }}
        write = {{ result = 'picture' }}"
    );
    Setup::of_text(&pipeline).scene(scene).set("border=0 sky=false shadow_size=64")
}

#[test]
fn a_sprite_and_its_line_have_true_depth_and_motion() {
    let walks = "keys.position = { times = [0, 1], values = [[-16, 0, 0], [-13, 0, 0]] }";
    let setup = with_effect("taa", &boxes(50.0, walks));
    let mut lab = setup.keep("depth motion effect.motion").start();
    let depth = lab.frame(1.0).target("depth");
    // The first box covers the columns from 11 to 26, and its line one more on each side.
    for (x, expected) in [(9, 0.0), (10, 0.58), (20, 0.58), (27, 0.58), (48, 0.28)] {
        assert_near(depth[(x, 32)][0], expected, 1e-4);
    }
    for target in ["motion", "effect.motion"] {
        let moved = lab.target(target);
        for (x, expected) in [(8, 0.0), (10, 3.0), (20, 3.0), (27, 3.0), (48, 0.0)] {
            assert_near(moved[(x, 32)][0], expected, 0.01);
        }
    }
}

#[test]
fn the_lens_blurs_by_true_depth_wherever_an_orthographic_camera_stands() {
    for camera_z in [0.0, 500.0] {
        let setup = with_effect("depth_of_field", &boxes(camera_z, "position = [0, 0, 0]"));
        let radii = setup.keep("effect.measured").start().target("effect.measured");
        assert_eq!(radii[(32, 32)][3], 0.0);
        // The sharp band reaches 11.2 of the 30 metres, and the diameter is 4% of the rest.
        assert_near(radii[(48, 32)][3], 0.5 * 0.04 * (30.0 - 11.2), 0.04);
    }
}

#[test]
fn the_lens_refuses_a_picture_that_has_lost_its_border() {
    let pipeline = "
        extends = 'sprite_world'
        [passes.lens]
        use = 'effects/depth_of_field.toml'
        read = { source = 'color', depth = 'depth' }
        write = { result = 'color' }";
    let refusal = Setup::of_text(pipeline).scene(&boxes(50.0, "spin = 0")).size(128, 72).refusal();
    assert!(refusal.contains("do not line up"), "{refusal}");
}
