//! The band of light on hair. The head is a sphere, whose V runs from its top to its bottom.

use std::{collections::BTreeMap, f32::consts::PI};

use glam::Vec3;

use super::{
    highlights::{highlight, shiny},
    photo::*,
    studio::Studio,
};
use crate::lab::assert_near;

/// A level band of one width, but for the changes.
fn hair(changes: &[(&str, &str)]) -> String {
    let mut params = BTreeMap::from([
        ("position", "0.4"),
        ("pitch_gain", "0"),
        ("curvature", "0"),
        ("vertical_mask", "0"),
        ("distance_side", "0.1"),
        ("distance_top", "0.1"),
        ("exponent_side", "1"),
        ("exponent_top", "1"),
        ("gloss_side", "1"),
        ("gloss_top", "1"),
    ]);
    params.extend(changes.iter().copied());
    let params: Vec<_> =
        params.iter().map(|(name, value)| format!("hair_{name} = {value}")).collect();
    shiny(&format!("specular_mode = 2, {}", params.join(", ")))
}

/// Every side of the head is lit.
fn salon() -> Studio {
    Studio::lit().ramp("diffuse", &[[255; 4]; 2])
}

fn head(pitch: f32, changes: &[(&str, &str)]) -> Photo {
    salon().pitch(pitch).ball(&hair(changes)).shoot()
}

/// Before the ramp.
fn shine(photo: &Photo, at: Pixel) -> f32 {
    photo.terms.at(at).y
}

/// The V of the band's middle in a column, on the near side of a head whose crown is that way.
fn band_in(photo: &Photo, x: i32, crown: Vec3) -> f32 {
    let band = &highlight(photo) & &column(x);
    let v = |at| photo.point(at).normalize().dot(crown).acos() / PI;
    let weight = |at| shine(photo, at) - 0.5;
    band.iter().map(|&at| v(at) * weight(at)).sum::<f32>()
        / band.iter().map(|&at| weight(at)).sum::<f32>()
}

fn band(photo: &Photo) -> f32 {
    band_in(photo, 32, Vec3::Y)
}

#[test]
fn the_band_runs_along_one_v_at_its_position() {
    for (position, v) in [("0.4", 0.4), ("0.5", 0.5)] {
        let photo = head(15.0, &[("position", position)]);
        (14..50).for_each(|x| assert_near(band_in(&photo, x, Vec3::Y), v, 0.005));
    }
}

#[test]
fn the_band_slides_with_the_cameras_pitch_by_its_gain() {
    for pitch in [-20.0, 0.0, 20.0, 40.0] {
        assert_near(band(&head(pitch, &[])), 0.4, 0.005);
        assert_near(band(&head(pitch, &[("pitch_gain", "-0.3")])), 0.4 - 0.3 * pitch / 90.0, 0.005);
    }
}

#[test]
fn the_band_slides_as_the_head_nods() {
    let studio = salon().material("hair", &hair(&[("pitch_gain", "-0.3")]));
    let photo = studio
        .object("shape = 'sphere', scale = 56, material = 'hair', rotation = [30, 0, 0]")
        .shoot();
    assert_near(band_in(&photo, 32, Vec3::new(0.0, 0.75_f32.sqrt(), 0.5)), 0.3, 0.005);
}

#[test]
fn the_band_bends_toward_the_silhouette() {
    let photo = head(0.0, &[("curvature", "0.12")]);
    assert_near(band(&photo), 0.4, 0.005);
    for x in [7, 56] {
        assert_near(band_in(&photo, x, Vec3::Y), 0.4 + 0.12 * (24.5_f32 / 28.0).powi(2), 0.005);
    }
}

#[test]
fn the_value_is_distance_to_a_power_times_gloss() {
    let changes = [("distance_side", "0.3"), ("exponent_side", "2.5"), ("gloss_side", "0.8")];
    let studio = salon().material("hair", &hair(&changes));
    let photo =
        studio.object("shape = 'cylinder', scale = [56, 64, 56], material = 'hair'").shoot();
    for (x, y) in rectangle([5, 0, 59, 64]) {
        let nearness = 1.0 - ((y as f32 + 0.5) / 64.0 - 0.4).abs() / 0.3;
        let expected = nearness.max(0.0).powf(2.5) * 0.8;
        assert_near(shine(&photo, (x, y)), expected, 0.01 * expected + 1e-4);
    }
}

/// Each curve's name, its plain value, and another.
const CURVES: [(&str, f32, f32); 3] =
    [("distance", 0.1, 0.2), ("exponent", 1.0, 3.0), ("gloss", 1.0, 0.4)];

#[test]
fn each_end_of_a_curve_changes_only_its_part_of_the_band() {
    let plain = head(0.0, &[]);
    let across = |test: fn(f32) -> bool| pixels(|at| test(from_middle(at).x.abs() / 28.0));
    for (name, same, other) in CURVES {
        let changed = |curve: [f32; 4]| {
            let photo = head(0.0, &[(&format!("{name}_side"), &format!("{curve:?}"))]);
            photo.terms.differences(&plain.terms)
        };
        assert_within(&changed([other, same, same, same]), &across(|out| out > 0.66));
        assert_within(&changed([same, same, same, other]), &across(|out| out < 0.34));
    }
}

#[test]
fn side_curves_act_from_the_side_and_top_curves_from_above() {
    for (pitch, acting, idle) in [(0.0, "side", "top"), (90.0, "top", "side")] {
        let plain = head(pitch, &[]);
        for (name, _, other) in CURVES {
            let changed = |view: &str| {
                let photo = head(pitch, &[(&format!("{name}_{view}"), &other.to_string())]);
                photo.terms.differences(&plain.terms).len()
            };
            assert!(changed(acting) > 100 && changed(idle) == 0, "{name} at {pitch} degrees");
        }
    }
}

#[test]
fn pitch_blends_the_two_evenly() {
    for pitch in [10.0, 30.0, 50.0, 70.0] {
        // So wide a band is all but flat, and its peak is the gloss.
        let photo =
            head(pitch, &[("gloss_top", "0.2"), ("distance_side", "9"), ("distance_top", "9")]);
        let peak = photo.object(1).iter().map(|&at| shine(&photo, at)).fold(0.0, f32::max);
        assert_near(peak, 1.0 - 0.8 * pitch / 90.0, 0.005);
    }
}

#[test]
fn stripes_without_gloss_cut_the_band_into_clumps() {
    let studio =
        salon().png("clumps.png", [64, 1], |x, _| if x % 8 < 2 { [0; 4] } else { [255; 4] });
    let map = "textures.gloss = { file = 'clumps.png', filter = 'nearest' }";
    let clumps = |photo: &Photo| {
        let band = highlight(photo);
        (0..SIZE).filter(|&x| band.contains(&(x, 23)) && !band.contains(&(x - 1, 23))).count()
    };
    assert_eq!(clumps(&head(0.0, &[])), 1);
    assert_eq!(clumps(&studio.ball(&format!("{}, {map}", hair(&[]))).shoot()), 4);
}

#[test]
fn the_highlight_fades_as_strands_roll_from_upright_to_level() {
    for roll in [0.0, 30.0, 60.0, 90.0_f32] {
        let changes = [("position", "0.5"), ("distance_side", "9"), ("vertical_mask", "1")];
        let head =
            format!("shape = 'sphere', scale = 56, material = 'hair', rotation = [0, 0, {roll}]");
        let photo = salon().material("hair", &hair(&changes)).object(&head).shoot();
        assert_near(shine(&photo, MIDDLE), roll.to_radians().cos(), 0.02);
    }
}
