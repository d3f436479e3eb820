//! What moves, what sways, and their shadows.

use image::{Rgb, RgbImage};

use super::stage::*;
use crate::lab::{Setup, assert_near};

/// From a metre to the left of the walking eye to a metre to its right, in a second.
const OVERTAKES: &str = "keys.position = { times = [0, 1], values = [[-1, 0, -4], [4, 0, -4]] }\n";

fn places_of(picture: &RgbImage, color: Rgb<u8>) -> Vec<(u32, u32)> {
    picture.enumerate_pixels().filter(|(.., it)| **it == color).map(|(x, y, _)| (x, y)).collect()
}

/// The eye walks right at 3 metres a second, into a fade. All the while, one solid square of a
/// colour must show, 18 pixels a side, 4 metres away and at the X that `place` gives for the time.
#[track_caller]
fn assert_one_square(setup: Setup, color: Rgb<u8>, place: impl Fn(f32) -> f32) {
    let mut lab = setup.set("fade=2").start();
    for frame in 1..=20_u8 {
        let time = f32::from(frame) / 20.0;
        let shown =
            look(&mut lab, [3.0 * time, 0.0, 0.0], AHEAD, f64::from(frame) / 20.0).display();
        let area = count(&shown, color);
        assert!((14 * 14..=21 * 21).contains(&area), "{area} in frame {frame}");
        let column = 47.5 + FOCAL * (place(time) - 3.0 * time) / 4.0;
        let is_in_core = |x: u32, y: u32| (x as f32 - column).abs() < 5.0 && y.abs_diff(48) < 5;
        let is_whole = |(x, y, it): (u32, u32, &Rgb<u8>)| !is_in_core(x, y) || *it == color;
        assert!(shown.enumerate_pixels().all(is_whole), "frame {frame}");
        assert_near(column_of(&shown, color), column, 2.0);
    }
    assert!(slots(&mut lab, 0).iter().all(|(_, weight)| *weight > 0.0));
}

#[test]
fn a_figure_is_whole_in_every_frame() {
    let figure = panel("red", [0.0; 3], [1.5, 1.5]) + OVERTAKES;
    assert_one_square(glass(&[figure]), RED, |time| 5.0 * time - 1.0);
}

#[test]
fn a_figure_s_shadow_keeps_up_with_it() {
    let objects = [
        "[materials.plain]\n[environment]\nbackground = [0, 0, 0]\n".to_owned(),
        "[[lights]]\nkind = 'sun'\ndirection = [0, 0, -1]\nshadows = true\n".to_owned(),
        panel("plain", [0.0, 0.0, -4.3], [19.0, 19.0]),
        panel("red", [0.0; 3], [1.5, 1.5]) + OVERTAKES + "visible = false\n",
    ];
    let setup = glass(&objects).set("shadows=true shadow_size=512 shadow_distance=50");
    assert_one_square(setup, BLACK, |time| 5.0 * time - 1.0);
}

#[test]
fn both_paintings_of_a_fade_show_the_wind_at_one_tick() {
    let shader = "#import framewright::frame::frame
        #import framewright::mesh::MeshPoint
        fn displace(vertex: MeshPoint) -> MeshPoint {
            var point = vertex;
            point.position.x += 5.0 * frame.time;
            return point;
        }";
    let material = "[materials.blown]\nshader = 'blown.wgsl'\ncolor = [1, 0, 0]\nunlit = true\n";
    let objects = [material.to_owned(), panel("blown", [-1.0, 0.0, -4.0], [1.5, 1.5])];
    let setup = glass(&objects).file("blown.wgsl", shader).set("clock_rate=10");
    assert_one_square(setup, RED, |time| 0.5 * (10.0 * time + 0.01).floor() - 1.0);
}

#[test]
fn a_figure_slides_by_display_pixels_and_keeps_its_art_pixels() {
    // A metre is 12 of the display's pixels there.
    let slides = "rotation = [0, 0, 25]
        keys.position = { times = [0, 12], values = [[0, 0, -4], [1, 0, -4]] }\n";
    let mut lab = glass(&[panel("red", [0.0; 3], [3.0, 3.0]) + slides]).set("pixel=6").start();
    let first = lab.display();
    assert!(first.enumerate_pixels().all(|(x, y, it)| *it == first[(x / 6 * 6, y / 6 * 6)]));
    assert!(count(&first, RED) > 1000);
    for shift in 1..=8_u32 {
        let wanted: Vec<_> = places_of(&first, RED).iter().map(|&(x, y)| (x + shift, y)).collect();
        assert!(places_of(&lab.frame(f64::from(shift)).display(), RED) == wanted, "{shift}");
    }
}

#[test]
fn a_held_thing_is_steady_while_the_eye_turns_and_walks() {
    let scene = "
        camera = { parent = 'player', position = [0, 0, 0], look_at = [0, 0, -1], fov = 90 }
        materials.red = { color = [1, 0, 0], unlit = true }
        [[objects]]
        name = 'player'
        keys.position = { times = [0, 1], values = [[0, 0, 0], [3, 0, -2]] }
        keys.rotation = { times = [0, 1], values = [[0, 0, 0], [20, 100, 0]] }
        [[objects]]
        parent = 'player'
        shape = 'box'
        material = 'red'
        position = [0.31, -0.22, -0.6]
        rotation = [10, 20, 30]
        scale = [0.1, 0.5, 0.1]";
    let mut lab = glass(&[]).scene(scene).start();
    let first = lab.display();
    assert!(count(&first, RED) > 200);
    assert!((1..=10_u8).all(|frame| lab.frame(f64::from(frame) / 10.0).display() == first));
}
