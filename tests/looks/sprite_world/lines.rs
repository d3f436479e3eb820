//! Where lines are found.

use glam::Vec2;

use super::{photo::*, studio::Studio};

const LEFT: [i32; 4] = [-8, -8, 32, 72];
const RIGHT: [i32; 4] = [32, -8, 72, 72];
/// Objects that say this are one object, as far as lines go.
pub const JOINED: &str = "params.line_id = 9";

/// Two halves of one object, which fill the picture. The right one is `step` nearer.
pub fn halves(studio: Studio, left: &str, right: &str, step: f32) -> Studio {
    let studio = studio.material("left", left).material("right", right);
    let studio = studio.card(LEFT, 0.0, &format!("material = 'left', {JOINED}"));
    studio.card(RIGHT, step, &format!("material = 'right', {JOINED}"))
}

#[test]
fn a_straight_edge_has_one_line_pixel_across_it() {
    for degrees in [0.0, 26.565, 45.0, 90.0_f32] {
        let center = Vec2::from_angle(degrees.to_radians()).rotate(Vec2::new(0.0, -100.2));
        let (x, y) = center.into();
        let half_plane = format!(
            "shape = 'box', scale = [200, 200, 1], position = [{x}, {y}, 0], rotation = [0, 0, {degrees}]"
        );
        let line = Studio::lit().object(&half_plane).shoot().lines_of(Line::Object);
        for at in 1..SIZE - 1 {
            let crossing = if degrees > 45.0 { row(at) } else { column(at) };
            assert_eq!((&line & &crossing).len(), 1, "at {at} of {degrees} degrees");
        }
    }
}

#[test]
fn a_contour_is_closed_and_drawn() {
    let photo = Studio::lit().ball("").shoot();
    let contour = ring_around(&photo.object(1));
    assert!(contour.len() > 150);
    assert_eq!(photo.lines_of(Line::Object), contour);
    assert_eq!(photo.picture.differences(&photo.shaded), contour);
}

#[test]
fn touching_objects_are_told_apart_by_sixteen_bits() {
    let seam = |left: u32, right: u32| {
        let studio = Studio::lit().card(LEFT, 0.0, &format!("params.line_id = {left}"));
        studio.card(RIGHT, 0.0, &format!("params.line_id = {right}")).shoot().lines_of(Line::Object)
    };
    for (left, right) in [(0, 0), (1, 257), (32_767, 65_535)] {
        assert_eq!(seam(left, right), column(31), "{left} and {right}");
    }
    assert!(seam(257, 257).is_empty());
}

#[test]
fn a_child_may_share_its_parents_outline() {
    let between = |shares: bool| {
        let studio = Studio::lit().object("name = 'hand', shape = 'sphere', scale = 30");
        let sword = "parent = 'hand', shape = 'box', scale = [0.1, 1.8, 1.2]";
        let photo = studio.object(&format!("{sword}, part_of_parent = {shares}")).shoot();
        &photo.lines_of(Line::Object) - &photo.object(0)
    };
    assert!(between(true).is_empty());
    assert!(between(false).len() > 50);
}

#[test]
fn a_mesh_that_overlaps_itself_has_depth_lines_if_its_material_asks() {
    let ring = |wanted: bool| {
        let studio = Studio::lit().material("ring", &format!("params.depth_lines = {wanted}"));
        studio.pitch(12.0).object("shape = 'torus', scale = 60, material = 'ring'").shoot()
    };
    let line = ring(true).lines_of(Line::Depth);
    assert_eq!((&line & &column(32)).len(), 1);
    assert!(extent(&line).x > 20.0);
    assert!(ring(false).lines_of(Line::Depth).is_empty());
}

#[test]
fn the_depth_threshold_is_the_materials() {
    for threshold in [3.0, 10.0] {
        let material = format!("params.depth_threshold = {threshold}");
        let line = |share: f32| {
            halves(Studio::lit(), "", &material, share * threshold).shoot().lines_of(Line::Depth)
        };
        assert!(line(0.9).is_empty());
        assert_eq!(line(1.1), column(31));
    }
}

#[test]
fn a_steep_surface_has_lines_only_at_real_steps() {
    let floor = Studio::lit().pitch(5.0);
    let floor = floor.object(&format!("shape = 'plane', scale = [80, 1, 300], {JOINED}"));
    let photo = floor.shoot();
    assert!(photo.object(9).len() > 1500 && photo.lines_of(Line::Depth).is_empty());

    // This is 2 pixels up, and so 23 nearer; each row of the floor is 11 nearer than the last.
    let step = format!("shape = 'plane', scale = [80, 1, 140], position = [0, 2, 120], {JOINED}");
    assert_eq!(floor.object(&step).shoot().lines_of(Line::Depth), row(33));
}

#[test]
fn material_lines_come_from_params_or_from_a_texture() {
    let quarters = [(3, true), (7, true), (3, true), (7, false)];
    let mut by_params = Studio::lit();
    for (index, (id, is_drawn)) in (0..).zip(quarters) {
        let (left, top) = (index % 2 * 32, index / 2 * 32);
        let keys = format!("params = {{ material_id = {id}, material_lines = {is_drawn} }}");
        let object = format!("material = 'm{index}', {JOINED}");
        by_params = by_params.material(&format!("m{index}"), &keys);
        by_params = by_params.card([left, top, left + 32, top + 32], 0.0, &object);
    }
    let by_params = by_params.shoot();
    assert_eq!(by_params.lines_of(Line::Material), rectangle([32, 0, 33, 32]));

    let by_texture = Studio::lit().png("marks.png", [2, 2], |x, y| {
        let (id, is_drawn) = quarters[(2 * y + x) as usize];
        [id, 0, 128, if is_drawn { 255 } else { 0 }]
    });
    let painted = "textures.line_marks = { file = 'marks.png', color = 'linear' }";
    let by_texture = by_texture.material("m", painted).card([0, 0, 64, 64], 0.0, "material = 'm'");
    assert!(by_texture.shoot().lines == by_params.lines);
}

#[test]
fn a_material_may_go_without_an_outline() {
    let photo = Studio::lit().ball("params.object_lines = false").shoot();
    assert!(!photo.object(1).is_empty() && photo.picture == photo.shaded);
}
