//! When anchors move, and how one painting gives way to the next.

use glam::Vec3;

use super::stage::*;
use crate::lab::assert_near;

#[test]
fn each_layer_is_painted_again_after_its_own_step_and_never_for_a_turn() {
    let mut lab = glass(&[]).size(8, 8).start();
    for (x, yaw, wanted) in
        [(0.0, 170.0, 0.0), (1.98, 0.0, 0.0), (2.02, 0.0, 2.02), (2.02, 80.0, 2.02)]
    {
        look(&mut lab, [x, 0.0, 0.0], heading(yaw, 0.0), 0.0);
        assert_eq!(anchor(&mut lab, 0), Vec3::X * wanted);
    }
    let mut anchors = [Vec::new(), Vec::new(), Vec::new()];
    for half_metres in 0..=48_u8 {
        look(&mut lab, [2.02, 0.0, -0.5 * f32::from(half_metres)], AHEAD, 0.0);
        (0..).zip(&mut anchors).for_each(|(cube, all)| all.push(anchor(&mut lab, cube)));
    }
    for (mut anchors, step) in anchors.into_iter().zip([2.0, 4.0, 8.0]) {
        anchors.dedup();
        assert_near(anchors.len() as f32 - 1.0, 24.0 / step, 1.0);
    }
}

#[test]
fn a_fade_is_even_and_a_dithered_one_adds_no_colours() {
    const FRAMES: u8 = 10;
    let wall = [panel("fine", [0.0, 0.0, -6.0], [19.0, 19.0])];
    let there = [2.1, 0.0, 0.0];
    for blend in ["blend=dither", "blend=mix"] {
        // The near layer's fade takes a second.
        let mut lab = glass(&wall).set("fade=2").set(blend).start();
        let (mut pictures, mut weights) = (Vec::new(), Vec::new());
        for frame in 0..=FRAMES {
            pictures.push(look(&mut lab, there, AHEAD, 1.0 + f64::from(frame) / 10.0).output());
            weights.push(slots(&mut lab, 0)[1].1);
        }
        assert!(weights.is_sorted_by(|a, b| a < b) && (weights[0], weights[10]) == (0.0, 1.0));
        let change = |from: usize, to: usize| {
            pictures[from].iter().zip(pictures[to].iter()).map(|(a, b)| (a - b).abs()).sum::<f32>()
        };
        assert!(change(0, 10) > 1000.0);
        assert!(
            (0..10).all(|at| change(at, at + 1) < 1.5 * change(0, 10) / f32::from(FRAMES)),
            "{blend}"
        );
        let is_old_or_new = |(x, y, pixel): (u32, u32, &_)| {
            [0, 10].iter().any(|&at| pictures[at][(x, y)] == *pixel)
        };
        assert_eq!(pictures[5].enumerate_pixels().all(is_old_or_new), blend == "blend=dither");
    }
}

#[test]
fn both_paintings_follow_the_eye_during_a_fade() {
    let marker = [
        panel("red", [1.0, 0.0, -4.0], [1.0, 1.0]),
        panel("blue", [0.0, 0.0, -4.02], [19.0, 19.0]),
    ];
    let mut lab = glass(&marker).set("fade=2 blend=mix").start();
    look(&mut lab, [2.1, 0.0, 0.0], AHEAD, 1.0);
    let shown = look(&mut lab, [1.0, 0.0, 0.0], AHEAD, 1.5).display();
    assert_eq!(slots(&mut lab, 0).map(|(_, weight)| weight), [0.5, 0.5]);
    // It is pure red only where the two agree.
    assert!(count(&shown, RED) >= 100);
    assert_near(column_of(&shown, RED), 47.5, 1.0);
}

#[test]
fn a_distant_thing_keeps_its_texels_until_it_gains_more() {
    let mut lab = glass(&[panel("fine", [0.0, 0.0, -120.0], [60.0, 60.0])]).start();
    let first = lab.display();
    for from in [[3.0, 0.0, 0.0], [-5.0, 1.0, -4.0], [0.0, 0.0, -7.5]] {
        let shown = look(&mut lab, from, AHEAD, 0.0).display();
        assert!(colors(&shown) == colors(&first) && shown != first, "{from:?}");
    }
    for range in [120.0, 90.0, 65.0, 45.0] {
        let shown = look(&mut lab, [0.0, 0.0, range - 120.0], AHEAD, 0.0).display();
        let texels_across = ((colors(&shown).len() - 1) as f32).sqrt();
        assert_near(texels_across * range / (60.0 * 24.0), 1.0, 0.15);
    }
}

#[test]
fn on_a_grid_a_place_looks_the_same_by_any_route() {
    for (anchors, is_same) in [("anchors=grid", true), ("anchors=distance", false)] {
        let mut lab = glass(&yard()).set(anchors).start();
        let [one, other] = [[30.0, 0.0, 0.0], [0.0, 0.0, 30.0]].map(|far_off| {
            let place = Vec3::new(0.7, 0.1, -0.4);
            look(&mut lab, far_off, AHEAD, 0.0);
            look(&mut lab, place + Vec3::from(far_off) / 40.0, AHEAD, 0.0);
            look(&mut lab, place, AHEAD, 0.0).display()
        });
        assert_eq!(one == other, is_same);
    }
}

#[test]
fn the_near_layer_may_follow_the_eye() {
    let mut lab = glass(&yard()).set("near_follows_eye=true").keep("eye_color,layer=5").start();
    for (frame, x) in (1..).zip([0.01, 0.3, -0.8]) {
        let shown = look(&mut lab, [x, 0.0, 0.0], AHEAD, f64::from(frame) / 60.0).output();
        assert_eq!(anchor(&mut lab, 3), Vec3::X * x);
        let (found, own) = (lab.target("found"), lab.target("eye_color,layer=5"));
        let near: Vec<_> = found.enumerate_pixels().filter(|(.., it)| it[LAYER] == 1.0).collect();
        assert!(near.len() > 3000 && found.pixels().any(|it| it[LAYER] == 2.0));
        assert!(near.iter().all(|&(x, y, _)| same_color(shown[(x, y)], own[texel_ahead(x, y)])));
    }
}
