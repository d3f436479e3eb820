//! The bands of the clear sky, and how the camera moves them.

use image::RgbImage;

use super::{HEIGHT, USUAL_HEIGHT, WIDTH, aim, colors_of, is_shifted, sky, zoom};
use crate::lab::{Lab, assert_near};

/// Red rises all the way up the sky, so it tells the bands apart and orders them.
const RISING: &str = "[environment.params]
    sky_nadir = '#000080'\nsky_horizon = '#500080'\nsky_middle = '#a00080'\nsky_zenith = '#f00080'";
const BAND_HEIGHT: f32 = 0.28 / 2.0 * HEIGHT as f32;

fn plain() -> Lab {
    sky(RISING).set("sky.clouds=false sky.wobble=0 sky.dither=0 sky.band_count=2").start()
}

/// How many of a column's pixels are redder than the horizon's band: the row of its upper border.
fn border(picture: &RgbImage, x: u32) -> f32 {
    (0..HEIGHT).filter(|&y| picture[(x, y)][0] > 0x50).count() as f32
}

fn borders(picture: &RgbImage) -> Vec<u32> {
    (1..HEIGHT).filter(|&y| picture[(0, y)] != picture[(0, y - 1)]).collect()
}

#[test]
fn without_noise_or_dither_each_row_is_one_color() {
    let picture = plain().display();
    assert!(picture.enumerate_pixels().all(|(_, y, pixel)| *pixel == picture[(0, y)]));
    let reds: Vec<u8> = colors_of(&picture).iter().map(|color| color[0]).collect();
    assert_eq!(reds, [0x00, 0x28, 0x50, 0x78, 0xa0, 0xc8, 0xf0]);
}

#[test]
fn bands_move_with_pitch_and_spread_with_zoom() {
    let mut lab = plain();
    for pitch in [0.0_f32, 15.0, 30.0, 60.0] {
        let horizon = HEIGHT as f32 * (1.0 - 0.24 - 0.4 * pitch.to_radians());
        let found = border(&aim(&mut lab, 0.0, pitch).display(), 0);
        assert_near(found, horizon - BAND_HEIGHT / 2.0, 1.0);
    }
    aim(&mut lab, 0.0, 30.0);
    for (factor, spread) in [(0.64, 0.8), (1.0, 1.0), (1.69, 1.3), (100.0, 1.4)] {
        let rows = borders(&zoom(&mut lab, factor).display());
        assert_near((rows[4] - rows[0]) as f32, 4.0 * BAND_HEIGHT * spread, 1.0);
    }
}

#[test]
fn noise_moves_borders_within_its_amplitude_and_adds_no_color() {
    let mut lab = plain();
    let level = lab.display();
    let wobbly = lab.param("sky.wobble", &[0.06]).display();
    let moved = (0..WIDTH).map(|x| (border(&wobbly, x) - border(&level, x)).abs());
    let farthest = moved.fold(0.0, f32::max);
    assert!((2.0..=6.0).contains(&farthest), "{farthest}");
    assert_eq!(colors_of(&wobbly), colors_of(&level));
}

#[test]
fn the_noise_closes_on_itself_after_a_turn() {
    let mut lab = plain();
    let first = lab.param("sky.wobble", &[0.06]).display();
    // The strip is 480 pixels around, so 30 degrees is 40.
    let mut before = first.clone();
    for step in 1..=12 {
        let after = aim(&mut lab, 30.0 * step as f32, 30.0).display();
        assert!(after != before && is_shifted(&before, &after, [-40, 0]), "step {step}");
        assert!((1..WIDTH).all(|x| (border(&after, x) - border(&after, x - 1)).abs() <= 1.0));
        before = after;
    }
    assert!(before == first);
}

#[test]
fn dither_alternates_two_colors_along_the_wobbling_borders_only() {
    let mut lab = plain();
    let solid = lab.param("sky.wobble", &[0.04]).display();
    let dithered = lab.param("sky.dither", &[3.0]).display();
    assert_eq!(colors_of(&dithered), colors_of(&solid));
    for (x, y, pixel) in dithered.enumerate_pixels().filter(|&(_, y, _)| (5..95).contains(&y)) {
        assert!([y - 3, y + 3].iter().any(|&near| solid[(x, near)] == *pixel), "at {x}, {y}");
    }
    for x in 0..WIDTH {
        let above = |y: u32| dithered[(x, y)][0] > 0x50;
        let flips: Vec<u32> = (1..HEIGHT).filter(|&y| above(y) != above(y - 1)).collect();
        let (top, bottom) = (flips[0], flips[flips.len() - 1]);
        assert!(flips.len() >= 3 && flips.len() as u32 == bottom - top + 1, "{flips:?}");
        assert_near((top + bottom) as f32 / 2.0, border(&solid, x), 1.0);
    }
}

#[test]
fn a_pan_shifts_the_whole_sky_by_whole_pixels_or_leaves_it_still() {
    let mut lab = sky("environment.params.star_color = '#ffffff'").start();
    let (first, start) = (lab.frame(7.0).display(), lab.renderer.camera());
    let pan = |lab: &mut Lab, right: f32, up: f32| {
        let pixel = USUAL_HEIGHT / HEIGHT as f32;
        let by = glam::vec3(right, up * 0.75_f32.sqrt(), up * -0.5) * pixel;
        let moved = |point: [f32; 3]| (glam::Vec3::from(point) + by).into();
        lab.camera(|it| (it.position, it.look_at) = (moved(start.position), moved(start.look_at)));
        lab.display()
    };
    for (right, up) in [(0.3, -0.4), (0.7, 0.0), (-3.2, 1.4), (41.1, -18.8_f32)] {
        let shift = [-f32::round(right) as i32, up.round() as i32];
        assert!(is_shifted(&first, &pan(&mut lab, right, up), shift), "{right}, {up}");
    }
    assert!(lab.param("sky.pan_gain", &[0.0]).display() == first);
}

#[test]
fn the_anchor_brings_the_horizon_to_a_scene_far_from_the_origin() {
    let mut lab = plain();
    let at_home = lab.display();
    lab.camera(|camera| {
        camera.position[1] += 64.0;
        camera.look_at[1] += 64.0;
    });
    assert_eq!(colors_of(&lab.display()).len(), 1);
    assert!(lab.param("sky.anchor", &[0.0, 64.0, 0.0]).display() == at_home);
}
