//! What the lens makes of a point, and of an edge.

use std::f32::consts::{PI, TAU};

use super::*;
use crate::lab::{Lab, assert_near};

const MIDDLE: (u32, u32) = (48, 27);

/// By default a point of brightness 1000 on black, both 20 metres away, with the focus at 10.
pub fn card() -> Setup {
    let setup = Setup::new("tests/looks/hd2d/card.toml").size(96, 54);
    setup.scene("camera = { position = [0, 0, 1], near = 1, far = 100000 }")
}

/// Opens the aperture until a disc at 20 metres has this radius. One at 6.67 metres has it too.
fn blurred(setup: Setup, radius: f32) -> Lab {
    let aperture = 2.0 * radius / 54.0 * 24.0 * 2.0 * 9.95 / 0.05;
    setup.set(&format!("lens.aperture={aperture}")).start()
}

fn offset(x: u32, y: u32) -> (f32, f32) {
    (x as f32 - MIDDLE.0 as f32, y as f32 - MIDDLE.1 as f32)
}

/// The brightness of the pixels whose distance from the middle lies in a range.
fn ring(picture: &Rgba32FImage, radii: std::ops::Range<f32>) -> Vec<f32> {
    let within = |(x, y): (f32, f32)| radii.contains(&x.hypot(y));
    picture.enumerate_pixels().filter(|it| within(offset(it.0, it.1))).map(|it| it.2[0]).collect()
}

/// The sum of the picture, weighted by a function of each pixel's offset from the middle.
fn moment(picture: &Rgba32FImage, weight: impl Fn(f32, f32) -> f32) -> f32 {
    let weighted = |(x, y): (f32, f32), value: f32| weight(x, y) * value;
    picture.enumerate_pixels().map(|(x, y, pixel)| weighted(offset(x, y), pixel[0])).sum()
}

/// Of an even disc with the same spread.
fn diameter(picture: &Rgba32FImage) -> f32 {
    2.0 * (2.0 * moment(picture, |x, y| x * x + y * y) / moment(picture, |_, _| 1.0)).sqrt()
}

#[test]
fn a_point_becomes_a_round_flat_disc_with_the_same_energy() {
    // Behind the focus, and in front of a sharp backdrop.
    for settings in ["", "square=[1000,6.667] backdrop=[0,10]"] {
        let disc = blurred(card().set(&format!("half_width=1 {settings}")), 12.0).output();
        assert_near(moment(&disc, |_, _| 1.0), 9000.0, 900.0);
        assert!(mean(ring(&disc, 9.1..10.1)) > 0.8 * mean(ring(&disc, 2.0..5.0)), "{settings}");
        assert_eq!(mean(ring(&disc, 16.0..99.0)), 0.0);
        assert_near((moment(&disc, |x, _| x * x) / moment(&disc, |_, y| y * y)).sqrt(), 1.0, 0.03);
        assert!(disc[(52, 27)][0] > 10.0, "values above 1 survive");
    }
}

#[test]
fn the_disc_follows_the_aperture_and_the_focal_length() {
    let mut lab = blurred(card().set("half_width=1"), 6.0);
    let narrow = diameter(&lab.output());
    assert_near(narrow, 12.0, 1.0);
    assert_near(diameter(&blurred(card().set("half_width=1"), 12.0).output()), 2.0 * narrow, 1.0);
    let longer = diameter(&lab.param("lens.focal_length", &[150.0]).output());
    assert_near(longer, 12.0 * (0.15 / 9.85) / (0.05 / 9.95), 1.0);

    let pinhole = lab.param("lens.aperture", &[0.0]).output();
    assert_eq!(pixels_where(&pinhole, |red| red != 0.0).len(), 9);
    assert_eq!(pinhole[MIDDLE][0], 1000.0);
}

#[test]
fn a_hexagon_has_six_corners() {
    let harmonics = |shape| {
        let disc = blurred(card().set(&format!("half_width=2 lens.shape={shape}")), 20.0).output();
        let strength = |order: f32| {
            // The outline alone: the middle of the disc has little weight.
            let wave = |phase: f32| {
                moment(&disc, |x, y| x.hypot(y).powi(4) * (order * y.atan2(x) + phase).cos())
            };
            wave(0.0).hypot(wave(PI / 2.0)) / moment(&disc, |x, y| x.hypot(y).powi(4))
        };
        [2.0, 3.0, 4.0, 5.0, 7.0, 8.0, 6.0].map(strength)
    };
    let [others @ .., sixth] = harmonics("hexagon");
    assert!(others.iter().all(|other| sixth > 3.0 * other), "{sixth}, {others:?}");
    assert!(sixth > 5.0 * harmonics("circle")[6]);
}

#[test]
fn unturned_taps_lie_on_the_golden_spiral() {
    let ghosts = blurred(card().set("lens.rotate=false lens.smooth=false"), 24.0).output();
    let lit = pixels_where(&ghosts, |red| red > 1.0);
    assert_eq!(lit.len(), 64);
    for index in (0..64_u8).map(f32::from) {
        let (radius, angle) = (24.0 * ((index + 0.5) / 64.0).sqrt(), (2.39996 * index) % TAU);
        // A pixel sees the point if the point lies at the tap's offset from it.
        let is_tap =
            |(x, y): (f32, f32)| (x + radius * angle.cos()).hypot(y + radius * angle.sin()) < 0.75;
        assert!(lit.iter().any(|&(x, y)| is_tap(offset(x, y))), "tap {index}");
    }
}

/// How far the pixels within a radius stray from their mean, as a share of it.
fn unevenness(picture: &Rgba32FImage, radius: f32) -> f32 {
    let inside = ring(picture, 0.0..radius);
    let level = mean(inside.clone());
    mean(inside.iter().map(|value| (value / level - 1.0).powi(2))).sqrt()
}

#[test]
fn one_picture_has_no_ghosts_and_is_repeatable() {
    let mut lab = blurred(card(), 20.0);
    let picture = lab.output();
    assert!(picture == lab.frame(1.0).output());
    let unturned = blurred(card().set("lens.rotate=false"), 20.0).output();
    assert!(unevenness(&picture, 16.0) < 0.05 * unevenness(&unturned, 16.0));
}

#[test]
fn a_small_light_is_an_even_disc_in_one_picture() {
    for settings in [
        "",
        "half_width=1",
        "backdrop=[0.5,20]",
        "square=[1000,6.667] backdrop=[0,10]",
        "lens.shape=hexagon",
    ] {
        for radius in [12.0, 20.0] {
            let disc = blurred(card().set(settings), radius).output();
            assert!(unevenness(&disc, 0.8 * radius - 2.5) < 0.02, "{settings}, {radius}");
        }
    }
    let sampled = blurred(card().set("lens.discs=false"), 12.0).output();
    assert!(unevenness(&sampled, 7.1) > 0.3);
}

#[test]
fn a_bright_background_in_a_small_gap_is_no_highlight() {
    let seen = blurred(card().set("half_width=1 square=[10,20] backdrop=[0,10]"), 12.0).output();
    assert_near(seen[MIDDLE][0], 10.0, 0.1);
    assert_eq!(pixels_where(&seen, |red| red > 0.0).len(), 9);
}

#[test]
fn a_background_stays_off_a_sharp_figure_but_a_foreground_spreads_over_one() {
    let mut lab = blurred(card().set("half_width=10 square=[0,10] backdrop=[10,20]"), 8.0);
    let sharp = lab.output();
    assert_eq!(pixels_where(&sharp, |red| red <= 1.0 / 255.0).len(), 21 * 21);
    assert_eq!(pixels_where(&sharp, |red| red > 9.9).len(), 96 * 54 - 21 * 21, "no dark halo");

    let near = lab.param("square", &[1.0, 6.667]).param("backdrop", &[0.0, 10.0]).output();
    let across = [48, 54, 58, 59, 63, 68].map(|x| mean((25..30).map(|y| near[(x, y)][0])));
    // The share of a disc that lies on the square, whose edge is at 58.5.
    for (found, expected) in across.into_iter().zip([1.0, 0.84, 0.54, 0.46, 0.16, 0.0]) {
        assert_near(found, expected, 0.06);
    }
}

#[test]
fn invalid_pixels_do_not_spread() {
    let picture = blurred(card().set("poison=1 half_width=1 backdrop=[0.5,20]"), 8.0).output();
    assert!(picture.iter().all(|value| value.is_finite()));
    ring(&picture, 12.0..99.0).into_iter().for_each(|value| assert_near(value, 0.5, 0.001));
}
