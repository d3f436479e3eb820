//! Point lights, as rings.

use glam::Vec3;

use super::{diffuse::greys, photo::*, studio::Studio};

/// A lamp just before a wall.
fn pool(params: &str) -> Photo {
    let studio = Studio::dark().ambient(Vec3::ZERO, Vec3::ZERO).ramp("diffuse", &greys(16));
    let lamp = "kind = 'point', position = [0, 0, 6], range = 20, intensity = 3.14159";
    studio.light(&format!("{lamp}, params = {{ {params} }}")).card([0, 0, 64, 64], 0.0, "").shoot()
}

fn footprint(photo: &Photo) -> Pixels {
    pixels(|at| photo.shaded.at(at).x > 0.0)
}

/// How far the outer ring's radius varies.
fn raggedness(photo: &Photo) -> f32 {
    let edge = ring_around(&footprint(photo));
    let radii = || edge.iter().map(|&at| from_middle(at).length());
    radii().fold(0.0, f32::max) - radii().fold(f32::MAX, f32::min)
}

#[track_caller]
fn assert_only_ramp_colours(photo: &Photo) {
    let ramp: Vec<_> = (0..16).map(|band| Vec3::splat(band as f32 / 15.0)).collect();
    let colors = photo.shaded.colors(&pixels(|_| true));
    assert!(colors.len() > 8 && colors.iter().all(|&color| is_among(color, &ramp)), "{colors:?}");
}

#[test]
fn falloff_steps_down_the_ramp_in_rings() {
    let photo = pool("");
    assert_only_ramp_colours(&photo);
    let outward: Vec<_> = (32..SIZE).map(|x| photo.shaded.at((x, 32)).x).collect();
    assert!(outward.is_sorted_by(|inner, outer| inner >= outer) && outward[31] == 0.0);
    assert!(raggedness(&photo) <= 1.0);
}

#[test]
fn noise_frays_the_rings_in_proportion() {
    let [some, twice] = [0.25, 0.5].map(|noise| {
        let photo = pool(&format!("falloff_noise = {noise}"));
        assert_only_ramp_colours(&photo);
        raggedness(&photo)
    });
    assert!(some > 4.0 && (twice - 2.0 * some).abs() <= 2.0, "{some} and {twice}");
}

#[test]
fn a_lamp_has_a_size_in_each_direction() {
    // A ramp that is lit from the very start, so that the footprint is the lamp's whole reach.
    let size = |stretch: &str| {
        let studio = Studio::dark().ambient(Vec3::ZERO, Vec3::ZERO).ramp("diffuse", &[[255; 4]; 2]);
        let lamp =
            format!("kind = 'point', position = [0, 0, 3], range = 15, params.stretch = {stretch}");
        extent(&footprint(&studio.light(&lamp).card([0, 0, 64, 64], 0.0, "").shoot()))
    };
    let (wide, tall) = (size("[2, 1, 1]"), size("[1, 2, 1]"));
    assert!((wide.x / 2.0 - wide.y).abs() <= 1.0 && wide.y > 25.0, "{wide}");
    assert_eq!([tall.y, tall.x], wide.to_array());
}
