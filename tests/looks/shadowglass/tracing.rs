//! Following rays through a cube from an eye that has left its anchor.

use glam::Vec3;
use image::Rgb;

use super::stage::*;
use crate::lab::{Lab, assert_near};

const TRACERS: [&str; 2] = ["trace=texels", "trace=steps"];

/// A red pole 2 metres away, before a wall at 8.
fn pole_and_wall() -> [String; 2] {
    [panel("red", [0.0, 0.0, -2.0], [0.5, 9.0]), panel("fine", [0.0, 0.0, -8.0], [19.0, 19.0])]
}

fn misses(lab: &mut Lab) -> Vec<(u32, u32)> {
    let found = lab.target("found");
    found.enumerate_pixels().filter(|(.., it)| it[MISSED] > 0.0).map(|(x, y, _)| (x, y)).collect()
}

#[test]
fn a_side_step_gives_each_depth_its_parallax_and_leaves_the_rest_clear() {
    let markers = [("red", RED, 3.0, -0.5), ("green", GREEN, 15.0, 0.0), ("blue", BLUE, 45.0, 0.5)];
    let objects = markers.map(|(name, _, z, y)| panel(name, [0.0, y * z, -z], [z / 4.0, z / 4.0]));
    // Steps may jump over a corner, so they get a whole art pixel.
    for (tracer, tolerance) in TRACERS.into_iter().zip([1.0, 2.0]) {
        let mut lab = glass(&objects).set(tracer).start();
        let before = lab.display();
        let after = look(&mut lab, [1.5, 0.0, 0.0], AHEAD, 0.0).display();
        for (_, color, z, _) in markers {
            let shift = column_of(&before, color) - column_of(&after, color);
            assert_near(shift, FOCAL * 1.5 / z, tolerance);
        }
        for offset in Vec3::AXES.into_iter().flat_map(|axis| [axis * 0.8, axis * -0.8]) {
            let shown = look(&mut lab, offset, AHEAD, 0.0).display();
            assert_eq!(anchor(&mut lab, 0), Vec3::ZERO);
            let found = lab.target("found");
            let is_clear = |(pixel, found): (&Rgb<u8>, &image::Rgba<f32>)| {
                (*pixel == BLACK) == (found[ALPHA] == 0.0)
            };
            assert!(shown.pixels().zip(found.pixels()).all(is_clear), "{tracer} {offset}");
            assert!(count(&shown, BLACK) > 8000);
        }
    }
}

#[test]
fn steps_grow_by_a_constant_factor_and_more_of_them_or_bisection_find_the_surface() {
    let wall = [panel("red", [0.0, 0.0, -6.1], [40.0, 40.0])];
    let mut lab =
        glass(&wall).set("trace=steps bisections=0").keep("near_distance,layer=5").start();
    let stored = lab.target("near_distance,layer=5");
    let ratios = |lab: &mut Lab| {
        let ratio = |(x, y, found): (u32, u32, &image::Rgba<f32>)| {
            found[RANGE] / (stored[texel_ahead(x, y)][0] * 20.0)
        };
        lab.target("found").enumerate_pixels().map(ratio).collect::<Vec<_>>()
    };
    let mean_error = |ratios: &[f32]| ratios.iter().sum::<f32>() / ratios.len() as f32 - 1.0;
    let mut errors = Vec::new();
    for steps in [8.0, 16.0, 32.0, 64.0] {
        let ratios = ratios(lab.param("steps", &[steps]));
        // From just short of the near plane to the layer's corner.
        let factor = (10.0 * 3_f32.sqrt() / 0.097).powf(1.0 / steps);
        assert!(ratios.iter().all(|ratio| (0.999..=factor).contains(ratio)), "{steps}");
        errors.push(mean_error(&ratios));
    }
    assert!(
        errors.is_sorted_by(|more, less| less <= more) && errors[3] < errors[0] / 4.0,
        "{errors:?}"
    );
    assert!(mean_error(&ratios(lab.param("bisections", &[5.0]))) < errors[3] / 10.0);
}

#[test]
fn each_layer_shows_its_own_band_and_nothing_lies_beyond_the_last() {
    let depths = [9.9, 10.1, 39.5, 40.5, 199.0, 201.0];
    let column = |index: usize| 8 + 16 * index as u32;
    let mut objects = vec![object("plane", "green", [0.0, -1.6, 0.0], [390.0; 3])];
    for (index, z) in depths.into_iter().enumerate() {
        objects.push(panel("red", (ray(column(index), 24) * z).into(), [z / 6.0, z / 6.0]));
    }
    // A far panel behind the first.
    objects.push(panel("blue", (ray(8, 24) * 100.0).into(), [25.0, 25.0]));
    let mut lab = glass(&objects).start();
    let found = lab.target("found");
    assert_eq!(
        [0, 1, 2, 3, 4, 5].map(|at| found[(column(at), 24)][LAYER]),
        [1.0, 2.0, 2.0, 3.0, 3.0, 0.0]
    );
    let shown = lab.display();
    assert_eq!([shown[(8, 24)], shown[(8, 19)], shown[(column(5), 24)]], [RED, BLUE, BLACK]);
    // The floor runs through all three without a seam, wherever the eye is.
    for from in [[0.0; 3], [0.9, 0.0, 0.0], [0.0, 0.0, -1.5], [-0.5, 0.3, 1.0], [0.0, -0.4, -3.5]] {
        let shown = look(&mut lab, from, AHEAD, 0.0).display();
        assert!(
            shown.enumerate_pixels().all(|(_, y, pixel)| y < 50 || *pixel == GREEN),
            "{from:?}"
        );
    }
}

#[test]
fn what_the_anchor_cannot_see_is_filled_from_the_eye_and_not_smeared() {
    for tracer in TRACERS {
        let mut lab = glass(&pole_and_wall()).set(tracer).keep("eye_color,layer=5").start();
        let width = count(&lab.display(), RED) / SIDE as usize;
        let shown = look(&mut lab, [0.6, 0.0, 0.0], AHEAD, 0.0).display();
        assert!((count(&shown, RED) / SIDE as usize).abs_diff(width) <= 1, "{tracer}");
        assert_eq!(count(&shown, BLACK), 0);

        // The pole has moved 11 pixels more than the wall.
        let missed = misses(&mut lab);
        assert!((7..=12).contains(&(missed.len() / SIDE as usize)), "{tracer}: {}", missed.len());
        let (shown, own) = (lab.output(), lab.target("eye_color,layer=5"));
        assert!(missed.iter().all(|&(x, y)| same_color(shown[(x, y)], own[texel_ahead(x, y)])));
    }
}

#[test]
fn the_miss_view_paints_exactly_the_misses() {
    let mut lab = glass(&pole_and_wall()).set("show=misses").start();
    let counts = [0.0, 0.3, 0.45, 0.6].map(|x| {
        let shown = look(&mut lab, [x, 0.0, 0.0], AHEAD, 0.0).display();
        let painted = shown.enumerate_pixels().filter(|(.., it)| it.0 == [255, 0, 255]);
        let painted: Vec<_> = painted.map(|(x, y, _)| (x, y)).collect();
        assert_eq!(painted, misses(&mut lab));
        painted.len()
    });
    assert!(counts[0] == 0 && counts.is_sorted_by(|less, more| less < more), "{counts:?}");
}

#[test]
fn a_wall_has_no_holes_though_the_anchor_is_behind_it_or_far_away() {
    let wall = object("box", "red", [-0.5, 0.0, 0.0], [2.0, 300.0, 300.0]);
    let mut lab = glass(&[wall]).set("fade=10").start();
    for (from, time) in [([1.0, 0.0, 0.0], 0.0), ([1.0, 0.0, -3.0], 0.1), ([1.0, 0.0, -60.0], 0.2)]
    {
        let shown = look(&mut lab, from, AHEAD, time).display();
        assert!(shown.enumerate_pixels().all(|(x, _, pixel)| x > 43 || *pixel == RED), "{from:?}");
    }
}
