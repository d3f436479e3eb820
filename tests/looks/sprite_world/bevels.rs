//! Bevelled edges, and the seams between flush objects.

use glam::{Vec2, Vec3};

use super::{lines::JOINED, photo::*, studio::Studio};
use crate::lab::assert_near;

/// Upright faces that run from left to right through corners given as X and Z.
fn wall(mut studio: Studio, corners: &[[f32; 2]], keys: &str) -> Studio {
    for pair in corners.windows(2) {
        let (start, end) = (Vec2::from(pair[0]), Vec2::from(pair[1]));
        let (x, z) = start.midpoint(end).into();
        let (width, turn) = (start.distance(end), -(end - start).to_angle().to_degrees());
        studio = studio.object(&format!(
            "shape = 'box', scale = [{width}, 100, 0.001], position = [{x}, 0, {z}],
            rotation = [0, {turn}, 0], {keys}"
        ));
    }
    studio
}

/// The creases of a square corner, whose tip is cut off along some points.
fn creases(tip: &[[f32; 2]]) -> Pixels {
    let ([left, left_z], [right, right_z]) = (tip[0], tip[tip.len() - 1]);
    let mut corners = vec![[left - 50.0, left_z - 50.0]];
    corners.extend_from_slice(tip);
    corners.push([right + 50.0, right_z - 50.0]);
    let studio = Studio::dark().sun(Vec3::new(-0.5, 0.0, 1.0), "");
    wall(studio, &corners, JOINED).shoot().lines_of(Line::Crease)
}

#[test]
fn a_narrow_bevel_has_one_crease_and_a_wide_one_has_two() {
    let bevel = |width: f32| creases(&[[0.0, 0.0], [width, 0.0]]);
    for width in [0.3, 1.0, 2.0, 3.0] {
        assert_eq!(bevel(width), column(31), "{width} wide");
    }
    assert_eq!(bevel(8.0), &column(31) | &column(39));
}

#[test]
fn a_rounded_edge_has_a_crease_though_no_one_fold_is_sharp() {
    assert_eq!(creases(&[[0.0, 0.0], [1.0, 0.27], [2.0, 0.0]]), column(31));
}

#[test]
fn the_line_between_flush_objects_is_faint() {
    let opacity = |step: f32, material: &str| {
        let studio = Studio::lit().material("tile", material);
        let studio = studio.card([-8, -8, 32, 72], 0.0, "material = 'tile'");
        let photo = studio.card([32, -8, 72, 72], step, "material = 'tile'").shoot();
        assert_eq!(photo.lines_of(Line::Object), column(31));
        photo.lines.at((31, 9)).z
    };
    assert_near(opacity(0.0, ""), 0.2, ROUNDING);
    assert_near(opacity(0.0, "params.seam_weight = 1"), 1.0, ROUNDING);
    assert_near(opacity(3.0, ""), 1.0, ROUNDING);
}

#[test]
fn flush_objects_of_unlike_colours_keep_their_line() {
    let opacity = |color: &str| {
        let studio = Studio::lit().material("left", "color = [0.5, 0.5, 0.5]");
        let studio = studio.material("right", &format!("color = {color}"));
        let studio = studio.card([-8, -8, 32, 72], 0.0, "material = 'left'");
        studio.card([32, -8, 72, 72], 0.0, "material = 'right'").shoot().lines.at((31, 9)).z
    };
    assert_near(opacity("[0.55, 0.5, 0.45]"), 0.2, ROUNDING);
    assert_near(opacity("[0.1, 0.2, 0.7]"), 1.0, ROUNDING);
}

#[test]
fn a_groove_between_flush_objects_needs_no_line() {
    let line = |right_z: f32| {
        let left = [[-40.0, 0.0], [-2.0, 0.0], [0.0, -2.0]];
        let right = [[0.0, -2.0], [2.0, right_z], [40.0, right_z]];
        let studio = wall(Studio::lit(), &left, "params.line_id = 1");
        wall(studio, &right, "params.line_id = 2").shoot().lines_of(Line::Object)
    };
    assert!(line(0.0).is_empty());
    assert_eq!(line(3.0).len(), SIZE as usize);
}
