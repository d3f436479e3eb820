//! The bloom chain.

use image::Rgba32FImage;

use super::{WHITE_FLOOR, assert_color, effect, lamp, plain, rgb, total_red};
use crate::lab::{Lab, Setup, assert_near};

const FLAT: &str = "params.value.rgb";
/// A square whose corner is `value.xy`, with the side `value.z` and the brightness `value.w`.
const DOT: &str = "vec3(params.value.w * f32(all(p == clamp(p, params.value.xy, params.value.xy + params.value.z - 1.0))))";
const EXTRACTED: &str = "bloom.chain@bloom.extract";

/// The glow alone, as `lit2d` makes it, at full strength.
fn glow(source: &str) -> Setup {
    effect("bloom", source, "", "")
        .set("bloom.glow_only=true bloom.strength=1 bloom.normalize=false bloom.per_pixel=true")
}

fn extracted(lab: &mut Lab, [red, green, blue]: [f32; 3]) -> [f32; 3] {
    rgb(&lab.param("value", &[red, green, blue, 0.0]).target(EXTRACTED), 1, 1)
}

/// How far the least of some measures lies under the greatest, as a share of that.
fn variation(measures: impl Iterator<Item = f32>) -> f32 {
    let (least, most) = measures.fold((f32::MAX, 0.0f32), |(a, b), it| (a.min(it), b.max(it)));
    (most - least) / most
}

/// Measures the glow of a dot at each step of a slanting path, given the dot's corner.
fn panned(setup: &Setup, measure: impl Fn(&Rgba32FImage, u32, u32) -> f32) -> f32 {
    let mut lab = setup.clone().size(128, 128).set("bloom.levels=4").start();
    variation((0..16).map(|step| {
        let (x, y) = (56 + step, 60 + step / 2);
        measure(&lab.param("value", &[x as f32, y as f32, 3.0, 4.0]).output(), x, y)
    }))
}

#[test]
fn the_bright_pass_keeps_hue_and_eases_in() {
    for per_pixel in ["bloom.per_pixel=true", "bloom.per_pixel=false"] {
        let lab = &mut glow(FLAT).size(8, 8).set(per_pixel).keep(EXTRACTED).start();
        assert_color(extracted(lab, [4.0, 0.0, 0.0]), [3.0, 0.0, 0.0]);
        assert_color(extracted(lab, [0.0, 0.0, 4.0]), [0.0, 0.0, 3.0]);
        assert_color(extracted(lab, [4.0, 2.0, 1.0]), [3.0, 1.5, 0.75]);
        for (input, kept) in [(0.5, 0.0), (0.75, 0.03125), (1.0, 0.125), (1.5, 0.5), (4.0, 3.0)] {
            assert_color(extracted(lab, [input; 3]), [kept; 3]);
        }
        assert_eq!(extracted(lab, [0.0; 3]), [0.0; 3]);
        lab.param("bloom.knee", &[0.0]);
        for (input, kept) in [(0.0, 0.0), (1.0, 0.0), (2.0, 1.0)] {
            assert_color(extracted(lab, [input; 3]), [kept; 3]);
        }
    }
}

#[test]
fn six_halvings_of_1080p_cost_a_third_of_it() {
    let lab = glow(FLAT).size(1920, 1080).start();
    let mut allocations = lab.renderer.plan().allocations.iter();
    let chain = allocations.find(|it| it.holds.contains(&"bloom.chain".to_owned())).unwrap();
    let shape = chain.texture().unwrap();
    let sizes: Vec<_> =
        (0..shape.mips).map(|mip| shape.extent(mip)).map(|[x, y, _]| (x, y)).collect();
    assert_eq!(sizes, [(960, 540), (480, 270), (240, 135), (120, 67), (60, 33), (30, 16)]);
    let pixels: u32 = sizes.iter().map(|(width, height)| width * height).sum();
    assert_near(pixels as f32 / (1920.0 * 1080.0), 0.333, 5e-4);
}

#[test]
fn halving_keeps_a_constant_and_the_energy_of_an_impulse() {
    let levels = [0, 1, 2].map(|mip| format!("bloom.chain@bloom.down,mip={mip}"));
    for taps in ["bloom.taps=4", "bloom.taps=13"] {
        let setup = glow(DOT).set(taps).set("bloom.threshold=0 bloom.knee=0");
        let mut lab = setup.keep(&levels.join(" ")).start();
        for (level, area) in levels.iter().zip([4.0, 16.0, 64.0]) {
            let flat = lab.param("value", &[0.0, 0.0, 64.0, 2.0]).target(level);
            flat.pixels().for_each(|pixel| assert_near(pixel[0], 2.0, 0.004));
            for (x, y) in [(32.0, 32.0), (29.0, 34.0), (35.0, 27.0)] {
                let impulse = lab.param("value", &[x, y, 1.0, 100.0]).target(level);
                assert_near(total_red(&impulse) * area, 100.0, 2.0);
            }
        }
    }
}

#[test]
fn a_moving_dot_glows_as_evenly_with_13_taps_as_with_4() {
    let beside = |glow: &Rgba32FImage, x, y| glow[(x + 5, y + 1)][0];
    let [four, thirteen] =
        ["bloom.taps=4", "bloom.taps=13"].map(|taps| panned(&glow(DOT).set(taps), beside));
    assert!(thirteen <= four, "{thirteen} against {four}");
}

#[test]
fn a_moving_dot_does_not_flicker_unless_halving_takes_one_tap() {
    let total = |glow: &Rgba32FImage, _, _| total_red(glow);
    assert!(panned(&glow(DOT), total) < 0.05);

    let one_tap = "var source: texture_2d<f32>;\n\
        @fragment fn main(@builtin(position) pixel: vec4<f32>) -> @location(0) vec4<f32> {\n\
        return textureLoad(source, 2u * vec2<u32>(pixel.xy), 0);\n}";
    let mut faulty = glow(DOT);
    faulty.files = faulty.files.with_content("shaders/post/bloom_down.wgsl", one_tap.as_bytes());
    assert!(panned(&faulty, total) > 0.5);
}

#[test]
fn the_glow_of_a_dot_is_symmetric_and_falls_away() {
    let glow = glow(DOT).start().param("value", &[31.0, 31.0, 2.0, 50.0]).output();
    for (x, y, pixel) in glow.enumerate_pixels() {
        for mirrored in [(63 - x, y), (x, 63 - y), (y, x)] {
            assert_near(glow[mirrored][0], pixel[0], 0.01 * pixel[0]);
        }
    }
    assert!((32..63).all(|x| glow[(x + 1, 32)][0] <= glow[(x, 32)][0]));
    assert!(glow[(63, 32)][0] < glow[(32, 32)][0] / 20.0);
}

#[test]
fn the_glow_stays_centred_through_odd_sizes() {
    let mut lab = glow(DOT).size(135, 135).set("bloom.levels=3").start();
    for (x, y) in [(67.0, 67.0), (44.0, 91.0), (90.0, 45.0)] {
        let glow = lab.param("value", &[x, y, 1.0, 100.0]).output();
        let (mut across, mut down) = (0.0, 0.0);
        for (column, row, pixel) in glow.enumerate_pixels() {
            (across, down) = (across + column as f32 * pixel[0], down + row as f32 * pixel[0]);
        }
        assert_near(across / total_red(&glow), x, 0.5);
        assert_near(down / total_red(&glow), y, 0.5);
    }
}

#[test]
fn levels_add_up_unless_normalized_and_a_small_picture_has_fewer() {
    for (side, normalize, gain) in
        [(64, false, 6.0), (64, true, 1.0), (8, false, 3.0), (1, false, 1.0)]
    {
        let setup = glow(FLAT).size(side, side).set(&format!("bloom.normalize={normalize}"));
        let glow = setup.start().param("value", &[4.0; 4]).output();
        glow.pixels().for_each(|pixel| assert_near(pixel[0], 3.0 * gain, 0.03 * gain));
    }
}

#[test]
fn each_level_doubles_the_reach() {
    let reaches = [2, 3, 4, 5, 6].map(|levels| {
        let setup = glow(DOT).size(1024, 2).set(&format!("bloom.levels={levels}"));
        let glow = setup.start().param("value", &[511.0, 0.0, 2.0, 1000.0]).output();
        (512..1024).take_while(|&x| glow[(x, 0)][0] > 0.0).count() as f32
    });
    assert!(reaches[0] < 20.0 && reaches[4] > 160.0, "{reaches:?}");
    reaches.windows(2).for_each(|pair| assert_near(pair[1] / pair[0], 2.0, 0.35));
}

#[test]
fn invalid_pixels_add_nothing() {
    // Dividing by a param hides the zero from the shader compiler.
    let spoilt =
        "vec3(select(2.0, (p.x - 20.0) / params.value.x, p.y == 30.0 && abs(p.x - 20.5) < 1.0))";
    for per_pixel in ["bloom.per_pixel=true", "bloom.per_pixel=false"] {
        let mut lab = glow(spoilt).set(per_pixel).keep("source").start();
        let source = lab.target("source");
        assert!(source[(20, 30)][0].is_nan() && source[(21, 30)][0].is_infinite());
        lab.output().pixels().for_each(|pixel| assert_near(pixel[0], 5.6, 0.45));
    }
}

#[test]
fn what_bloom_adds_is_linear_in_its_strength() {
    let setup =
        plain(&format!("{WHITE_FLOOR}{}", lamp(32, 32, 12.0, "intensity = 6"))).keep("hdr bloom");
    let mut lab = setup.clone().set("bloom=true").start();
    let usual = lab.target("bloom");
    assert!(usual[(50, 32)][0] > 1e-4);
    for strength in [0.03, 0.04, 0.08] {
        let added = lab.param("bloom.strength", &[strength]).target("bloom");
        for (x, y, _) in added.enumerate_pixels() {
            assert_color(rgb(&added, x, y), rgb(&usual, x, y).map(|it| it * strength / 0.04));
        }
    }
    assert!(lab.param("bloom.strength", &[0.0]).target("hdr") == setup.start().target("hdr"));
}
