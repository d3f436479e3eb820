//! Contact shadows.

use super::*;
use crate::lab::{Lab, assert_near};

const PERSPECTIVE: &str = "camera = { position = [1, 6, 5], fov = 30, near = 0.1, far = 20 }";

/// A floor under a sun that is 30 degrees up in the west.
fn floor_with(camera: &str, objects: &str) -> Setup {
    let scene = format!(
        "{camera}
        environment.ambient = [0.25, 0.25, 0.25]
        lights = [{{ kind = 'sun', shadows = true, direction = {:?} }}]
        objects = [{{ shape = 'plane', scale = 9 }}, {objects}]",
        sun_at(30.0)
    );
    plain(&scene).set("contact_shadows=true contact_shadows.thickness=1.2").keep("contact")
}

/// From above, the kerb's east face is at column 32. Its true shadow is 27.7 pixels long.
fn kerb(camera: &str) -> Setup {
    floor_with(camera, "{ shape = 'box', position = [-0.5, 0.5, 0], scale = [1, 1, 9] }")
}

/// The share of each column that is in shadow.
fn profile(lab: &mut Lab, target: &str) -> Vec<f32> {
    let mask = lab.target(target);
    (0..64).map(|x| mean((0..64).map(|y| 1.0 - mask[(x, y)][0]))).collect()
}

#[test]
fn they_close_the_gap_that_bias_opens_and_only_ever_take_sunlight_away() {
    // A thin step: a ray toward the sun is through it after 0.5 m.
    let step = "{ shape = 'box', position = [-0.05, 0.5, 0], scale = [0.1, 1, 9] }";
    let setup = floor_with(FROM_ABOVE, step).keep("sunlight hdr");
    let setup =
        setup.set("shadows=true shadow_size=512 shadow_bias=0.45 contact_shadows.length=0.6");
    let (mut with, mut without) = (setup.start(), setup.set("contact_shadows=false").start());
    let gap =
        |lab: &mut Lab| profile(lab, "sunlight")[32..48].iter().filter(|&&it| it < 0.5).count();
    assert!(gap(&mut without) >= 3);
    assert_eq!(gap(&mut with), 0);

    let (mapped, contact) = (without.target("sunlight"), with.target("contact"));
    let (combined, lit) = (with.target("sunlight"), with.target("hdr"));
    for (x, y, pixel) in combined.enumerate_pixels() {
        assert!([0.0, 1.0].contains(&contact[(x, y)][0]));
        assert_eq!(pixel[0], mapped[(x, y)][0].min(contact[(x, y)][0]));
        assert!(pixel[0] > 0.0 || lit[(x, y)][0] == 0.25, "ambient light is untouched");
    }
}

#[test]
fn they_reach_as_far_as_the_ray_is_long() {
    let mut lab = kerb(FROM_ABOVE).start();
    for length in [0.25, 0.5, 1.0] {
        let shadowed = profile(lab.param("contact_shadows.length", &[length]), "contact");
        let reach = 16.0 * length * sun_at(30.0)[0];
        assert_near(shadowed.iter().sum(), reach, 1.0);
        assert!(shadowed[32 + reach.ceil() as usize..].iter().all(|&share| share == 0.0));
    }
}

#[test]
fn more_steps_come_closer_to_the_truth() {
    let posts = "{ shape = 'box', scale = [0.1, 0.8, 0.4], grid = { count = [3, 1, 3] } }";
    let mut lab = floor_with(FROM_ABOVE, posts).set("contact_shadows.length=2").start();
    let mut mask = |steps| lab.param("contact_shadows.steps", &[steps]).target("contact");
    let reference = mask(256.0);
    let errors = [4.0, 8.0, 16.0, 32.0]
        .map(|steps| mask(steps).pixels().zip(reference.pixels()).filter(|(a, b)| a != b).count());
    assert!(errors.is_sorted_by(|coarse, fine| coarse > fine), "{errors:?}");
}

#[test]
fn something_far_in_front_leaves_no_halo() {
    let floating = "{ shape = 'box', position = [0, 4, 0] }";
    let mut lab = floor_with(FROM_ABOVE, floating).start();
    assert_eq!(pixels_where(&lab.target("contact"), |lit| lit == 0.0), []);
    lab.param("contact_shadows.thickness", &[9.0]);
    assert!(pixels_where(&lab.target("contact"), |lit| lit == 0.0).len() > 50);
}

#[test]
fn the_near_and_far_planes_do_not_matter() {
    let mut lab = kerb(PERSPECTIVE).start();
    let before = lab.target("contact");
    let after = lab.camera(|it| (it.near, it.far) = (1.0, 200.0)).target("contact");
    let changed = before.pixels().zip(after.pixels()).filter(|(a, b)| a != b).count();
    let shadowed = pixels_where(&before, |lit| lit == 0.0).len();
    assert!(shadowed > 200 && changed * 100 < shadowed, "{changed} of {shadowed}");
}

#[test]
fn a_ray_that_leaves_the_picture_hits_nothing() {
    // The ramp rises toward the sun less steeply than a ray does, and the left column is its top.
    let valley =
        "{ shape = 'box', position = [-2, 0, 0], rotation = [0, 0, -25], scale = [4, 0.1, 9] }";
    let wall = "{ shape = 'box', position = [2, 0.5, 0], scale = [0.5, 2, 9] }";
    let setup = floor_with(FROM_ABOVE, &format!("{valley}, {wall}"));
    let shadowed = profile(&mut setup.set("contact_shadows.length=1").start(), "contact");
    assert_eq!(shadowed[..16], [0.0; 16]);
}

#[test]
fn dither_turns_stairs_into_a_slope() {
    let setup = kerb(FROM_ABOVE).set("contact_shadows.length=1.5 contact_shadows.steps=3");
    let steepest_drop = |setup: Setup| {
        let shadowed = profile(&mut setup.start(), "contact");
        shadowed[36..].windows(2).map(|pair| pair[0] - pair[1]).fold(0.0, f32::max)
    };
    assert_eq!(steepest_drop(setup.clone().set("contact_shadows.dither=false")), 1.0);
    assert!((0.1..0.25).contains(&steepest_drop(setup)));
}
