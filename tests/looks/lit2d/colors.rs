//! Palettes, dither and grading.

use std::collections::HashSet;

use image::RgbImage;

use super::{decode, effect, total_red};
use crate::lab::{Setup, assert_near};

const COLORS: [[u8; 3]; 5] = [[0, 0, 0], [200, 40, 40], [40, 160, 70], [50, 60, 220], [255; 3]];
/// Red grows to the right and green downward, and blue runs through its range in every 8 pixels.
const SWEEP: &str = "pow(vec3(p / 63.0, (p.x + 3.0 * p.y) % 8.0 / 7.0) + 1e-9, vec3(2.2))";

fn limited(source: &str, colors: &[[u8; 3]], swatch: u32) -> Setup {
    let size = [colors.len() as u32 * swatch, swatch];
    effect("palette", source, "images.colors = 'colors.png'", "read.palette = 'colors'").png(
        "colors.png",
        size,
        |x, _| {
            let [red, green, blue] = colors[(x / swatch) as usize];
            [red, green, blue, 255]
        },
    )
}

fn colors_of(picture: &RgbImage) -> HashSet<[u8; 3]> {
    picture.pixels().map(|pixel| pixel.0).collect()
}

/// The sweep, through a `.cube` file that holds `grade`.
fn graded(size: u8, grade: impl Fn([f32; 3]) -> [f32; 3]) -> Setup {
    let steps = || (0..size).map(|step| f32::from(step) / f32::from(size - 1));
    let mut cube = format!("LUT_3D_SIZE {size}\n");
    for (blue, green) in steps().flat_map(|blue| steps().map(move |green| (blue, green))) {
        for [red, green, blue] in steps().map(|red| grade([red, green, blue])) {
            cube += &format!("{red} {green} {blue}\n");
        }
    }
    let image = "images.table = { file = 'table.cube', color = 'linear' }";
    effect("grade", SWEEP, image, "read.lut = 'table'").file("table.cube", cube)
}

#[track_caller]
fn assert_graded(setup: &Setup, expected: impl Fn([u8; 3]) -> [u8; 3]) {
    let mut lab = setup.start();
    let (after, before) = (lab.display(), lab.param("grade.strength", &[0.0]).display());
    assert!(colors_of(&before).len() > 4000);
    for (after, before) in after.pixels().zip(before.pixels()) {
        let mut pairs = after.0.into_iter().zip(expected(before.0));
        assert!(pairs.all(|(a, b)| a.abs_diff(b) <= 1), "{before:?} became {after:?}");
    }
}

#[test]
fn every_pixel_is_in_the_palette_and_its_own_colours_stay() {
    for dither in ["palette.dither=true", "palette.dither=false"] {
        let swept = limited(SWEEP, &COLORS, 1).set(dither).start().display();
        assert_eq!(colors_of(&swept), HashSet::from(COLORS));
        assert!(swept == limited(SWEEP, &COLORS, 8).set(dither).start().display(), "as swatches");

        let mut lab = limited("params.value.rgb", &COLORS, 1).size(4, 4).set(dither).start();
        for color in COLORS {
            let [red, green, blue] = color.map(decode);
            let shown = lab.param("value", &[red, green, blue, 0.0]).display();
            assert_eq!(colors_of(&shown), HashSet::from([color]));
        }
    }
}

#[test]
fn dither_keeps_the_mean_in_an_ordered_pattern() {
    for side in [2, 4, 8] {
        let setup = limited("params.value.rgb", &[[0; 3], [255; 3]], 1).size(16, 16);
        let mut lab = setup.set(&format!("palette.pattern={side}")).start();
        for grey in [0.1, 0.25, 0.4, 0.75] {
            let shown = lab.param("value", &[grey; 4]).output();
            assert_near(total_red(&shown) / 256.0, grey, 0.5 / (side * side) as f32);
            assert!(shown.enumerate_pixels().all(|(x, y, it)| *it == shown[(x % side, y % side)]));
        }
        let half = lab.param("value", &[0.5; 4]).output();
        assert!(half.enumerate_pixels().all(|(x, y, it)| (it[0] > 0.5) == ((x + y) % 2 == 0)));
        let undithered = lab.param("palette.spread", &[0.0]).param("value", &[0.4; 4]).output();
        assert_eq!(total_red(&undithered), 0.0);
    }
}

#[test]
fn an_identity_table_changes_nothing() {
    for size in [2, 33] {
        assert_graded(&graded(size, |color| color), |color| color);
    }
}

#[test]
fn a_table_is_applied_to_encoded_colours_axis_by_axis() {
    let turned = graded(3, |[red, green, blue]| [blue, 1.0 - red, green / 2.0]);
    assert_graded(&turned, |[red, green, blue]| [blue, 255 - red, green / 2]);
}

#[test]
fn a_linear_table_is_applied_to_light() {
    let setup = graded(2, |color| color.map(|channel| channel / 4.0));
    let mut lab = setup.set("grade.space=linear").keep("source").start();
    assert_near(total_red(&lab.output()) / total_red(&lab.target("source")), 0.25, 1e-3);
}
