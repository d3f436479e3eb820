//! From the model's numbers to a cloud's colours. The numbers here are given, in place of the model.

use image::RgbImage;

use super::{assert_color, colors_of};
use crate::lab::{Lab, Setup};

const SWEEP: u32 = 1000;

const PIPELINE: &str = "
    extends = 'effects/toon_sky.toml'
    output = 'result'
    outputs = []
    params.first = [0, 0, 0, 0]
    params.last = [0, 0, 0, 0]
    targets.result.format = 'rgba32float'
    passes.clouds.shader = 'given.wgsl'";

/// The light goes from `first` to `last` across the picture. The second row is the dithered one.
const GIVEN: &str = "
    struct Params { first: vec4<f32>, last: vec4<f32> }
    var<uniform> params: Params;
    struct Cloud { @location(0) light: vec4<f32>, @location(1) checker: f32 }
    @fragment fn main(@location(0) uv: vec2<f32>) -> Cloud {
        return Cloud(mix(params.first, params.last, uv.x), step(0.5, uv.y));
    }";

const SKY: [u8; 3] = [255, 0, 255];

fn given(ambient: &str, direct: &str, atmosphere: &str) -> Lab {
    let scene = format!(
        "[environment.params]
        sky_nadir = '#ff00ff'\nsky_horizon = '#ff00ff'\nsky_middle = '#ff00ff'\nsky_zenith = '#ff00ff'
        cloud_ambient = '{ambient}'\ncloud_direct = '{direct}'\ncloud_atmosphere = '{atmosphere}'"
    );
    Setup::of_text(PIPELINE).file("given.wgsl", GIVEN).scene(&scene).size(SWEEP, 2).start()
}

fn sweep(lab: &mut Lab, first: [f32; 4], last: [f32; 4]) -> RgbImage {
    lab.param("first", &first).param("last", &last).display()
}

fn color(lab: &mut Lab, light: [f32; 4]) -> [u8; 3] {
    sweep(lab, light, light)[(0, 0)].0
}

#[test]
fn a_cloud_is_opaque_under_three_quarters_transmittance_and_absent_above() {
    let mut lab = given("#000000", "#ffffff", "#000000");
    assert_eq!(color(&mut lab, [0.74, 0.0, 0.0, 0.0]), [0; 3]);
    assert_eq!(color(&mut lab, [0.76, 0.0, 0.0, 0.0]), SKY);
    assert_eq!(colors_of(&sweep(&mut lab, [0.0; 4], [1.0, 0.0, 0.0, 0.0])), [[0; 3], SKY].into());
}

#[test]
fn the_energies_pick_one_of_three_tones_mixed_in_srgb() {
    let mut lab = given("#000000", "#ffffff", "#000000");
    assert_eq!(color(&mut lab, [0.0, 0.0, 0.49, 0.0]), [255; 3]);
    assert_eq!(color(&mut lab, [0.0, 0.42, 0.48, 0.0]), [102; 3]);
    assert_eq!(color(&mut lab, [0.0, 0.40, 0.48, 0.0]), [0; 3]);
}

#[test]
fn dither_alternates_just_above_each_threshold() {
    let mut lab = given("#000000", "#ffffff", "#000000");
    let alternating = |picture: RgbImage| -> Vec<u32> {
        (0..SWEEP).filter(|&x| picture[(x, 0)] != picture[(x, 1)]).collect()
    };
    let by_direct = sweep(&mut lab, [0.0; 4], [0.0, 0.0, 1.0, 0.0]);
    assert_eq!(alternating(by_direct), Vec::from_iter(485..572));
    // With a direct energy of 0.3, sums from 0.891 to 1.065.
    let by_ambient = sweep(&mut lab, [0.0, 0.0, 0.3, 0.0], [0.0, 1.0, 0.3, 0.0]);
    assert_eq!(alternating(by_ambient), Vec::from_iter(591..765));
}

#[test]
fn haze_comes_in_four_steps_of_depth_squared() {
    let picture =
        sweep(&mut given("#000000", "#000000", "#c8c8c8"), [0.0; 4], [0.0, 0.0, 0.0, 1.0]);
    for x in 0..SWEEP {
        let steps = [500, 707, 866].iter().filter(|&&border| x >= border).count() as u8;
        assert_eq!(picture[(x, 0)].0, [50 * steps; 3], "at {x}");
    }
}

#[test]
fn each_color_reaches_only_the_tones_that_have_a_share_of_it() {
    // Each has a channel of its own.
    let mut lab = given("#c80000", "#00c800", "#0000c8");
    for (energies, [ambient, direct]) in
        [([0.0, 0.0], [200, 0]), ([0.9, 0.2], [120, 80]), ([0.0, 1.0], [0, 200])]
    {
        let [near, far] =
            [0.0, 0.75].map(|depth| color(&mut lab, [0.0, energies[0], energies[1], depth]));
        assert_color(near, [ambient, direct, 0]);
        assert_color(far, [ambient / 2, direct / 2, 100]);
    }
}
