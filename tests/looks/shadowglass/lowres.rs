//! The plain way, and the two ways to hold still that need no depth.

use glam::Vec3;

use super::stage::*;
use crate::lab::Setup;

#[test]
fn every_block_of_the_display_is_one_colour() {
    let shown =
        staged(Setup::new("lowres"), &yard()).set("pixel=6 shadows=false").start().display();
    assert!(shown.enumerate_pixels().all(|(x, y, pixel)| *pixel == shown[(x / 6 * 6, y / 6 * 6)]));
    assert!(colors(&shown).len() > 50);
}

#[test]
fn an_orthographic_camera_moves_in_whole_pixels() {
    let wall = [panel("coarse", [0.0, 0.0, -5.0], [40.0, 40.0])];
    let mut lab = staged(Setup::new("lowres"), &wall).set("pixel=2 shadows=false").start();
    // An art pixel is a quarter of a metre.
    lab.camera(|it| it.projection = framewright_engine::Projection::Orthographic { height: 12.0 });
    let first = lab.output();
    for (x, shift) in [(0.1, 0), (0.2, 1), (0.3, 1), (0.7, 3)] {
        let moved = look(&mut lab, [x, 0.0, 0.0], AHEAD, 0.0).output();
        assert!((0..40).all(|x| (0..48).all(|y| moved[(x, y)] == first[(x + shift, y)])), "{x}");
        assert_eq!(moved == first, shift == 0);
    }
}

#[test]
fn the_one_bit_dither_is_fixed_to_directions() {
    // Two fifths of the way between the `levels`.
    let grey = "[environment]\nbackground = [0.27, 0.27, 0.27]\n".to_owned();
    let mut lab = glass(&[grey]).set("one_bit=true pixel=6").start();
    assert_eq!(colors(&lab.display()).len(), 2);
    // The middles of cells of the pattern, which has 32 along a face.
    let cells = (12..20).flat_map(|x| (12..20).map(move |y| ray(3 * x + 1, 3 * y + 1)));
    let mut is_paper_at = |yaw: f32| {
        let shown = look(&mut lab, Vec3::ZERO, heading(yaw, 0.0), 0.0).display();
        let seen = cells.clone().map(|cell| glam::Quat::from_rotation_y(yaw.to_radians()) * cell);
        let pixel = |across: f32, depth: f32| ((across / depth + 1.0) * FOCAL) as u32;
        seen.map(|it| shown[(pixel(it.x, -it.z), pixel(-it.y, -it.z))][0] > 128).collect::<Vec<_>>()
    };
    let pattern = is_paper_at(0.0);
    assert!((24..=27).contains(&pattern.iter().filter(|paper| **paper).count()));
    assert!([1.0, 7.3, -21.0].into_iter().all(|yaw| is_paper_at(yaw) == pattern));
}
