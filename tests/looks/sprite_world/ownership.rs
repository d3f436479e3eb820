//! Who owns a line, and what the buffers hold under it.

use glam::Vec3;

use super::{
    lines::{JOINED, halves},
    photo::*,
    studio::Studio,
};
use crate::lab::assert_near;

const FIRST: [i32; 4] = [10, 10, 40, 40];
const SECOND: [i32; 4] = [25, 25, 55, 55];

fn red_and_green(first_z: f32, second_z: f32) -> Studio {
    let studio = Studio::lit().material("red", "color = [1, 0, 0]");
    let studio = studio.material("green", "color = [0, 1, 0]");
    studio.card(FIRST, first_z, "material = 'red'").card(SECOND, second_z, "material = 'green'")
}

#[test]
fn the_front_object_grows_by_its_line_and_the_other_loses_it() {
    for order in ["order_objects=false", "order_objects=true"] {
        for (front, back, area, z) in [(1, 2, FIRST, 9.0), (2, 1, SECOND, -9.0)] {
            let photo = red_and_green(z, 0.0).set(order).shoot();
            let ring = ring_around(&rectangle(area));
            assert_eq!(photo.sprite(front), &rectangle(area) | &ring, "{order}");
            assert!(
                photo.sprite(back).is_disjoint(&ring) && !photo.object(back).is_disjoint(&ring)
            );
            let own_line = photo.line_color.rgb((area[0], area[1]));
            ring.iter().for_each(|&at| assert_color(photo.picture.rgb(at), own_line));
        }
    }
}

#[test]
fn the_order_decides_ownership_even_against_true_depth() {
    let studio = Studio::lit().set("order_objects=true").card(FIRST, -9.0, "sort = 'last'");
    let photo = studio.card(SECOND, 0.0, "").shoot();
    assert_eq!(photo.sprite(1), &rectangle(FIRST) | &ring_around(&rectangle(FIRST)));
}

#[test]
fn a_depth_line_belongs_to_the_nearer_surface() {
    for (step, line, owner) in [(9.0, 31, 32), (-9.0, 32, 31)] {
        let photo = halves(Studio::lit(), "color = [1, 0, 0]", "color = [0, 1, 0]", step).shoot();
        assert_eq!(photo.lines_of(Line::Depth), column(line));
        assert_eq!(photo.extended_ids.at((line, 9)), photo.ids.at((owner, 9)));
        assert_ne!(photo.extended_ids.at((line, 9)), photo.ids.at((line, 9)));
        assert_color(photo.picture.rgb((line, 9)), photo.line_color.rgb((owner, 9)));
    }
}

#[test]
fn a_material_line_belongs_to_the_nearer_side_past_a_gap() {
    let line = |step| {
        let near = "params = { material_id = 7, depth_lines = false, owner_gap = 5 }";
        halves(Studio::lit(), "params.material_id = 3", near, step).shoot().lines_of(Line::Material)
    };
    assert_eq!(line(5.5), column(31));
    assert_eq!(line(4.5), column(32));
}

#[test]
fn on_a_flat_surface_the_smaller_material_id_owns_the_line() {
    let patch = [20, 20, 44, 44];
    let line = |inner: u32, outer: u32| {
        let studio = Studio::lit().material("outer", &format!("params.material_id = {outer}"));
        let studio = studio.material("inner", &format!("params.material_id = {inner}"));
        let studio = studio.card([0, 0, 64, 64], 0.0, &format!("material = 'outer', {JOINED}"));
        let studio = studio.card(patch, 0.01, &format!("material = 'inner', {JOINED}"));
        studio.shoot().lines_of(Line::Material)
    };
    assert_eq!(line(3, 7), ring_around(&rectangle(patch)));
    assert_eq!(line(7, 3), ring_around(&(&pixels(|_| true) - &rectangle(patch))));
}

#[test]
fn objects_outrank_depth_and_depth_outranks_materials() {
    // The left is last in the order. The right is nearer, and the left has the smaller material ID.
    let lines = |left_id: u32| {
        let studio = Studio::lit().set("order_objects=true").material("left", "");
        let studio = studio.material("right", "params.owner_gap = 99");
        let left = format!("material = 'left', sort = 'last', params.line_id = {left_id}");
        let studio = studio.card([0, 0, 32, 64], 0.0, &left);
        let photo =
            studio.card([32, 0, 64, 64], 9.0, &format!("material = 'right', {JOINED}")).shoot();
        [Line::Object, Line::Depth, Line::Material].map(|kind| photo.lines_of(kind))
    };
    assert_eq!(lines(8), [column(32), Pixels::new(), Pixels::new()]);
    assert_eq!(lines(9), [Pixels::new(), column(31), Pixels::new()]);
}

#[test]
fn every_buffer_is_extended_under_a_line() {
    let studio = Studio::lit().ball("color = [1, 0, 0], params.section = 4");
    let studio = studio.card([0, 0, 64, 64], -50.0, "");
    let buffers = [
        "ids@record",
        "marks@record",
        "normal@record",
        "slope@record",
        "albedo@shade",
        "terms@shade",
    ];
    let name = |version: &'static str| version.split('@').next().unwrap();
    let keep = format!("lines.found {} {}", buffers.join(" "), buffers.map(name).join(" "));
    studio.render(&keep, |lab| {
        let lines = Buffer(lab.target("lines.found"));
        for version in buffers {
            let [before, after] = [version, name(version)].map(|it| Buffer(lab.target(it)));
            assert!(before != after, "{version}");
            for (x, y) in pixels(|_| true) {
                let to_owner = lines.at((x, y)).as_ivec4();
                assert_eq!(
                    after.at((x, y)),
                    before.at((x + to_owner.x, y + to_owner.y)),
                    "{version}"
                );
            }
        }
    });
}

#[test]
fn fog_takes_a_line_for_its_owner() {
    let studio = Studio::lit().card(FIRST, -10.0, "").card([0, 0, 64, 64], -90.0, "");
    let fog = "fog_color = [0, 0, 1], fog_density = 1, fog_distances = [0, 100]";
    let [clear, foggy] =
        ["", fog].map(|it| studio.clone().environment(it).set("fog_steps=0").shoot());
    for at in ring_around(&rectangle(FIRST)) {
        assert_color(foggy.picture.rgb(at), clear.picture.rgb(at).lerp(Vec3::Z, 0.1));
    }
}

#[test]
fn extended_depth_follows_the_slope() {
    let studio = Studio::lit().pitch(40.0).yaw(25.0).object("shape = 'plane', scale = 40");
    let mut photo = studio.shoot();
    photo.depth = studio.render("true_depth", |lab| Buffer(lab.target("true_depth")));
    let line = photo.lines_of(Line::Object);
    assert!(line.len() > 100);
    // From one row to the next, the floor's height at a fixed depth changes by the pitch's cosine.
    let one_row = 40.0_f32.to_radians().cos();
    line.iter().for_each(|&at| assert_near(photo.point(at).y, 0.0, 0.1 * one_row));
}
