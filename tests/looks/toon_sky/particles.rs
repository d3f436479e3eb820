//! Particles on the pixel grid, and their two clocks. A metre is a pixel here.

use std::collections::BTreeSet;

use super::{colors_of, is_shifted};
use crate::lab::{Lab, Setup};

const CAMERA: &str = "camera = { position = [0, 0, 10], look_at = [0, 0, 0], projection = 'orthographic', height = 64 }";

/// One particle, born at the origin at time zero, that lives a second.
const LONE: &str = "
    [materials.kind.params]
    particle_count = 1
    particle_lifetime = [1, 1]
    particle_velocity = [0, 0, 0]
    particle_spread = 0
    particle_size = [3, 3]
    particle_step_rate = 60
    particle_display_rate = 0
    [[objects]]
    name = 'emitter'
    shape = 'box'
    material = 'kind'
    scale = 1e-6";

fn particles(scene: &str) -> Setup {
    Setup::new("tests/looks/toon_sky/particles.toml").scene(&format!("{CAMERA}\n{scene}"))
}

fn change<'a>(lab: &'a mut Lab, name: &str, value: &[f32]) -> &'a mut Lab {
    let mut scenery = lab.renderer.scenery();
    let kind = scenery.player.find_material(&scenery.world, "kind").unwrap();
    scenery.world.materials.set_value(kind, &format!("particle_{name}"), value).unwrap();
    drop(scenery);
    lab
}

fn lit(lab: &mut Lab) -> Vec<[u32; 2]> {
    let picture = lab.display();
    picture.enumerate_pixels().filter(|(.., it)| it.0 != [0; 3]).map(|(x, y, _)| [x, y]).collect()
}

/// The corner and the width of the one full square in the picture.
#[track_caller]
fn square(lab: &mut Lab) -> ([u32; 2], u32) {
    let pixels = lit(lab);
    let ([left, top], width) = (pixels[0], pixels.len().isqrt() as u32);
    let expected: Vec<_> =
        (0..width * width).map(|i| [left + i % width, top + i / width]).collect();
    assert_eq!(pixels, expected);
    ([left, top], width)
}

fn frames() -> impl Iterator<Item = f64> {
    (0..60).map(|frame| f64::from(frame) / 60.0)
}

/// Many particles, with every force.
fn swarm() -> Lab {
    let mut lab = particles(LONE).start();
    change(&mut lab, "count", &[20.0]);
    change(&mut lab, "spread", &[40.0]);
    change(&mut lab, "gravity", &[0.0, -30.0, 0.0]);
    change(&mut lab, "drag", &[1.0]);
    change(&mut lab, "swirl", &[10.0]);
    lab
}

#[test]
fn a_moving_particle_of_any_size_is_one_exact_square() {
    for display in [64, 65] {
        let scene = format!("{}\n{LONE}", CAMERA.replace("64", &display.to_string()));
        let mut lab = particles("").scene(&scene).size(display, display).start();
        change(&mut lab, "velocity", &[13.7, 5.3, 0.0]);
        for (size, width) in [(1.0, 1), (2.4, 2), (2.6, 3), (4.0, 4), (5.3, 5), (5.5001, 6)] {
            change(&mut lab, "size", &[size, size]);
            for time in frames().step_by(5) {
                let ([left, _], found) = square(lab.frame(time));
                assert_eq!(found, width);
                let middle = f64::from(2 * left + width) / 2.0 - f64::from(display) / 2.0;
                let slack = 0.52 + f64::from(display % 2) / 2.0;
                assert!((middle - 13.7 * time).abs() <= slack, "{middle} at {time}");
            }
        }
    }
}

#[test]
fn a_disc_keeps_its_footprint_only_with_snapping() {
    let footprints = |snap: bool| {
        let mut lab = particles(LONE).set(&format!("particles.snap={snap}")).start();
        change(&mut lab, "velocity", &[13.7, 5.3, 0.0]);
        change(&mut lab, "size", &[5.3, 5.3]);
        change(&mut lab, "round", &[1.0]);
        let shapes = frames().step_by(3).map(|time| {
            let pixels = lit(lab.frame(time));
            pixels.iter().map(|[x, y]| [x + 8 - pixels[0][0], y - pixels[0][1]]).collect::<Vec<_>>()
        });
        shapes.collect::<BTreeSet<_>>()
    };
    assert_eq!(footprints(true).iter().map(Vec::len).collect::<Vec<_>>(), [21]);
    assert!(footprints(false).len() > 5);
}

#[test]
fn a_shrinking_particle_stops_at_its_least_width_and_never_blinks() {
    let mut lab = particles(LONE).start();
    change(&mut lab, "velocity", &[9.1, 3.7, 0.0]);
    change(&mut lab, "size", &[5.0, 0.0]);
    for least in [1, 2] {
        change(&mut lab, "min_width", &[least as f32]);
        let mut widths: Vec<u32> = frames().map(|time| square(lab.frame(time)).1).collect();
        widths.dedup();
        assert_eq!(widths, Vec::from_iter((least..=5).rev()));
    }
}

#[test]
fn twelve_pictures_a_second_each_last_five_frames() {
    let mut lab = swarm();
    change(&mut lab, "display_rate", &[12.0]);
    let pictures: Vec<_> = frames().map(|time| lab.frame(time).display()).collect();
    for (frame, pair) in pictures.windows(2).enumerate() {
        assert_eq!(pair[0] == pair[1], frame % 5 != 4, "after frame {frame}");
    }
}

#[test]
fn the_state_at_a_time_does_not_depend_on_how_often_it_is_shown() {
    let mut lab = swarm();
    let at_once = lab.frame(1.5).display();
    for (display_rate, frame_rate) in [(0.0, 60), (12.0, 24), (4.0, 10)] {
        change(&mut lab, "display_rate", &[display_rate]);
        for frame in 0..=frame_rate * 3 / 2 {
            lab.frame(f64::from(frame) / f64::from(frame_rate));
        }
        assert!(lab.display() == at_once, "shown {display_rate} times a second");
    }
}

#[test]
fn the_simulation_takes_steps_of_its_own_length() {
    let mut lab = particles(LONE).start();
    change(&mut lab, "size", &[2.0, 2.0]);
    change(&mut lab, "gravity", &[0.0, -128.0, 0.0]);
    // After n steps of h seconds it has fallen g h² n (n + 1) / 2.
    for (rate, fallen) in [(4.0, 24), (8.0, 20), (32.0, 17)] {
        change(&mut lab, "step_rate", &[rate]);
        assert_eq!(square(lab.frame(0.5)).0, [31, 31 + fallen]);
        assert_eq!(square(lab.frame(0.52)).0, [31, 31 + fallen]);
    }
}

#[test]
fn a_particle_has_a_color_for_each_third_of_its_life() {
    let mut lab = particles(LONE).start();
    let colors = [0.3, 0.35, 0.7, 1.05].map(|time| lab.frame(time).display()[(32, 32)].0);
    let [young, middle, old] = [[0xff, 0xf1, 0xa8], [0xff, 0xa1, 0x2e], [0xd6, 0x43, 0x2b]];
    assert_eq!(colors, [young, middle, old, young]);
}

#[test]
fn a_pan_shifts_particles_by_whole_pixels() {
    let mut lab = swarm();
    let first = lab.frame(0.8).display();
    for right in [0.4, 0.6, -7.3_f32] {
        lab.camera(|camera| (camera.position[0], camera.look_at[0]) = (right, right));
        assert!(is_shifted(&first, &lab.display(), [-right.round() as i32, 0]));
    }
}

#[test]
fn what_is_nearer_hides_a_particle() {
    assert_eq!(lit(&mut particles(LONE).set("wall=10.1").start()).len(), 9);
    assert_eq!(lit(&mut particles(LONE).set("wall=9.9").start()).len(), 0);
}

#[test]
fn every_emitter_emits_until_the_slots_run_out() {
    let row = format!(
        "{LONE}\ngrid = {{ count = [10, 10, 1], spacing = 6 }}\n[[objects]]\nshape = 'box'"
    );
    assert_eq!(lit(&mut particles(&row).set("particles.count=128").start()).len(), 100 * 9);
    assert_eq!(lit(&mut particles(&row).start()).len(), 64 * 9);
}

#[test]
fn no_emitter_gives_no_particle() {
    assert_eq!(colors_of(&particles("").start().display()), [[0; 3]].into());
    let mut lab = particles(LONE).start();
    let emitter = lab.object("emitter");
    lab.renderer.scenery().world.remove_object(emitter).unwrap();
    assert!(lit(lab.frame(0.1)).is_empty());
}

#[test]
fn absurd_settings_still_give_a_frame() {
    let mut lab = particles(LONE).start();
    change(&mut lab, "count", &[1e30]);
    for (lifetime, rate) in [(1e9, 1e9), (0.0, 0.0), (-1.0, -1.0)] {
        change(&mut lab, "lifetime", &[lifetime, lifetime]);
        change(&mut lab, "step_rate", &[rate]);
        assert_eq!(square(lab.frame(1e5)).1, 3);
    }
}
