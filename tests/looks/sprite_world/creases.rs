//! Bright lines along ridges.

use glam::Vec3;

use super::{lines::JOINED, photo::*, studio::Studio};

const FROM_LEFT: Vec3 = Vec3::new(-0.5, 0.0, 1.0);
const FROM_RIGHT: Vec3 = Vec3::new(0.5, 0.0, 1.0);

/// Two faces that meet down the middle, in a ridge or, at a negative angle, a valley.
fn fold(degrees: f32, toward_sun: Vec3, params: &str) -> Photo {
    let mut studio = Studio::dark().sun(toward_sun, "");
    studio = studio.material("fold", &format!("color = [0.4, 0.3, 0.2], params = {{ {params} }}"));
    for side in [-1.0, 1.0] {
        let (sin, cos) = (degrees.to_radians() / 2.0).sin_cos();
        let (position, turn) = (Vec3::new(side * cos, 0.0, -sin) * 50.0, side * degrees / 2.0);
        studio = studio.object(&format!(
            "shape = 'box', scale = [100, 100, 0.001], position = {position},
            rotation = [0, {turn}, 0], material = 'fold', {JOINED}"
        ));
    }
    studio.shoot()
}

#[test]
fn a_cubes_ridge_has_a_line_and_a_sphere_has_none() {
    let studio = Studio::dark().sun(FROM_LEFT, "");
    let cube = studio.clone().object("shape = 'box', scale = 30, rotation = [0, 45, 0]").shoot();
    assert_eq!(cube.lines_of(Line::Crease), rectangle([31, 17, 32, 47]));
    assert!(studio.ball("").shoot().lines_of(Line::Crease).is_empty());
}

#[test]
fn the_angle_is_the_materials() {
    for threshold in [25.0, 70.0] {
        let params = format!("crease_angle = {threshold}");
        let crease = |degrees| fold(degrees, FROM_LEFT, &params).lines_of(Line::Crease);
        assert!(crease(threshold - 2.0).is_empty());
        assert_eq!(crease(threshold + 2.0), column(31));
    }
}

#[test]
fn a_valley_has_no_line() {
    assert!(fold(-90.0, FROM_LEFT, "").lines_of(Line::Crease).is_empty());
}

#[test]
fn a_crease_is_the_surface_times_a_factor_on_the_side_that_faces_the_light() {
    for (toward_sun, x, factor) in [(FROM_LEFT, 31, 1.75), (FROM_RIGHT, 32, 0.5)] {
        let photo = fold(90.0, toward_sun, &format!("crease_brightness = {factor}"));
        assert_eq!(photo.picture.differences(&photo.shaded), column(x));
        assert_color(photo.picture.rgb((x, 9)), photo.shaded.rgb((x, 9)) * factor);
    }
}

#[test]
fn a_crease_too_short_to_read_as_a_line_is_left_out() {
    let drawn = |height: u32| {
        let post = format!("shape = 'box', scale = [30, {height}, 30], rotation = [0, 45, 0]");
        let photo = Studio::dark().sun(FROM_LEFT, "").object(&post).shoot();
        (&photo.picture.differences(&photo.shaded) & &photo.object(1)).len()
    };
    assert_eq!([drawn(2), drawn(4)], [0, 4]);
}
