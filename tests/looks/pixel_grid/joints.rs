use super::{puppet::*, stage::*};

/// The hips, the head and the foot, over half a sway.
fn swaying(keys: &str, settings: &str) -> Vec<[Shape; 3]> {
    let puppet = format!(
        "{{ model = 'puppet.gltf', animation = 'Sway', position = [0.13, 0.27, 0], {keys} }}"
    );
    let angle = Angle { yaw: 20.0, pitch: 15.0, ..FRONT };
    let mut lab = with_puppet(angle.scene(&puppet, ""), 0.0).set(settings).start();
    let frame = |step| [HIPS, HEAD, FOOT].map(|it| part(lab.frame(f64::from(step) / 12.0), it));
    (0..12).map(frame).collect()
}

#[test]
fn a_bobbing_head_keeps_its_pattern_and_its_place_on_the_body() {
    let frames = swaying("scale = 1.1", "");
    assert!(distinct(frames.iter().map(|[_, head, _]| corner(head).to_array())) > 6);
    assert_eq!(distinct(frames.iter().map(|[_, head, _]| pattern(head))), 1);
    assert_eq!(
        distinct(frames.iter().map(|[hips, head, _]| (corner(head) - corner(hips)).to_array())),
        1
    );
    let loose = swaying("scale = 1.1", "snap_joints=false");
    assert!(distinct(loose.iter().map(|[_, head, _]| pattern(head))) > 3);
}

#[test]
fn a_planted_foot_stays_while_the_hips_move() {
    let feet = |keys| distinct(swaying(keys, "").into_iter().map(|[.., foot]| foot));
    assert_eq!(feet("planted_joints = ['foot']"), 1);
    assert!(feet("planted_joints = []") > 1);
}
