use super::{puppet::*, stage::*};

/// Something that looks different from every side, and turns once in 48 seconds.
fn turning(axis: usize, steps: &str) -> String {
    let mut turn = [0; 3];
    turn[axis] = 360;
    format!(
        "{{ name = 'body', shape = 'cone', scale = 2, rotation_steps = {steps}, keys.rotation = {{ times = [0, 48], values = [[0, 0, 0], {turn:?}] }} }},
        {{ shape = 'box', parent = 'body', position = [0.6, 0.1, 0.3], scale = [0.8, 0.2, 0.3] }}"
    )
}

fn pictures(objects: &str, settings: &str) -> Vec<Vec<u32>> {
    let mut lab = CORNER.scene(objects, "").set(settings).start();
    (0..48).map(|time| bits(&lab.frame(f64::from(time)).target("picture"))).collect()
}

#[test]
fn a_full_turn_has_as_many_pictures_as_steps() {
    assert_eq!(
        [0, 1, 2].map(|axis| distinct(pictures(&turning(axis, "[8, 1, 4]"), ""))),
        [8, 1, 4]
    );
    assert_eq!(distinct(pictures(&turning(1, "6"), "")), 6);
}

#[test]
fn key_angles_are_among_the_steps() {
    let [stepped, smooth] =
        ["true", "false"].map(|on| pictures(&turning(1, "8"), &format!("step_rotations={on}")));
    assert!([0, 6, 12].into_iter().all(|time| stepped[time] == smooth[time]));
    assert!(stepped[2] == stepped[0] && smooth[2] != smooth[0]);
}

#[test]
fn the_camera_turns_smoothly_around_a_stepped_model() {
    let seen = |yaw: f32, turn: f32, steps: u32| {
        let body = format!(
            "{{ shape = 'box', scale = [5, 2, 1], rotation = [0, {turn}, 0], rotation_steps = {steps} }}"
        );
        bits(&Angle { yaw, ..CORNER }.scene(&body, "").start().target("picture"))
    };
    assert!(seen(40.0, 10.0, 8) != seen(40.5, 10.0, 8));
    assert!(seen(40.5, 10.0, 8) == seen(40.5, 0.0, 0));
}

fn nodding(keys: &str, noise: f32, times: impl IntoIterator<Item = f64>) -> Vec<Shape> {
    let puppet = format!(
        "{{ model = 'puppet.gltf', animation = 'Nod', scale = 4, position = [0, -5, 0], {keys} }}"
    );
    let mut lab = with_puppet(FRONT.scene(&puppet, ""), noise).start();
    times.into_iter().map(|time| part(lab.frame(time), HEAD)).collect()
}

#[test]
fn frames_between_keys_are_identical() {
    let holds = |keys| {
        let frames = nodding(keys, 0.0, (0..24).map(|frame| f64::from(frame) / 12.0));
        frames.chunk_by(|a, b| a == b).map(<[_]>::len).collect::<Vec<_>>()
    };
    assert_eq!(holds("key_rate = 0"), [12, 12]);
    assert_eq!(holds("key_rate = 4"), [3; 8]);
    assert_eq!(holds("spin = 0"), [1; 24]);
}

#[test]
fn a_thousand_loops_change_no_pixel() {
    let times = |start: f64| (0..24).map(move |frame| start + f64::from(frame) / 12.0);
    let first = nodding("spin = 0", 0.0, times(0.0));
    assert!(distinct(&first) > 10);
    assert!(first == nodding("spin = 0", 0.0, times(2000.0)));
}

/// Noise seldom moves an edge across a pixel's middle, but it always shows in the last bits of a depth.
#[test]
fn noise_in_a_clip_changes_not_one_bit_of_a_pose() {
    let depths = |noise: f32| {
        let puppet =
            "{ model = 'puppet.gltf', animation = 'Nod', scale = 4, position = [0, -5, 0] }";
        let mut lab = with_puppet(CORNER.scene(puppet, ""), noise).start();
        (1..12)
            .map(|pose| bits(&lab.frame(f64::from(pose) / 12.0).target("true_depth")))
            .collect::<Vec<_>>()
    };
    assert!(distinct(depths(0.0)) > 8 && depths(0.0) == depths(2e-6));
}
