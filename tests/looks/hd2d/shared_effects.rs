//! The effects that serve every look, on this one.

use super::*;
use crate::lab::assert_near;

#[test]
fn the_grade_looks_colours_up_in_the_image_lut() {
    let red_for_blue = "LUT_3D_SIZE 2\n0 0 0\n0 0 1\n0 1 0\n0 1 1\n1 0 0\n1 0 1\n1 1 0\n1 1 1\n";
    let scene = format!("{FROM_THE_FRONT}\nenvironment.background = [1, 0, 0]");
    let setup = plain(&scene).file("swap.cube", red_for_blue).image("lut", "swap.cube");
    assert_eq!(setup.start().display()[(32, 32)].0, [255, 0, 0]);
    assert_eq!(setup.set("grade=true").start().display()[(32, 32)].0, [0, 0, 255]);
}

#[test]
fn a_leaning_billboard_has_motion_and_its_clear_texels_have_none() {
    let taa = "
        views.camera.jitter = 16
        [passes.steady]
        before = 'depth_of_field'
        use = 'effects/taa.toml'
        read = { source = 'hdr', depth = 'depth' }
        write = { result = 'hdr' }";
    let scene = "
        camera = { position = [0, 10, 10], projection = 'orthographic', height = 4, far = 30 }
        [[objects]]
        sprite = 'square.png'
        billboard = 'camera'
        scale = 2
        keys.position = { times = [0, 1], values = [[0, 0, 0], [0.25, 0, 0]] }";
    let setup = variant(taa, scene).png("square.png", [16, 16], square);
    let mut lab = setup.keep("motion steady.motion").start();
    lab.frame(1.0);
    for target in ["motion", "steady.motion"] {
        let moved = lab.target(target);
        assert_near(moved[(36, 28)][0], 4.0, 0.01);
        assert_near(moved[(48, 32)][0], 0.0, 0.01);
    }
}
