use super::{puppet::with_puppet, stage::*};

#[test]
fn instances_of_one_model_have_one_silhouette() {
    let places = (0..6)
        .map(|at| [at as f32 * 0.83 - 2.1, (at % 2) as f32 * 1.37 - 0.7, 2.2 - at as f32 * 0.91]);
    let cones: Vec<_> = places
        .map(|at| format!("{{ shape = 'cone', rotation = [10, 0, 25], position = {at:?} }}"))
        .collect();
    let silhouettes = |setting| {
        let mut lab = CORNER.scene(&cones.join(","), "").set(setting).start();
        distinct((1..=6).map(|id| pattern(&shape(&mut lab, id))))
    };
    assert_eq!(silhouettes("snap_objects=true"), 1);
    assert!(silhouettes("snap_objects=false") > 3);
}

#[test]
fn what_a_hand_holds_keeps_its_distance_as_the_body_moves() {
    let offsets = |snap| {
        let objects = format!(
            "{{ name = 'hero', model = 'puppet.gltf', keys.position = {{ times = [0, 9], values = [[-1, 0, 0], [1.3, 0.4, 0]] }} }},
            {{ shape = 'cone', parent = 'hero', joint = 'head', position = [1.23, 0.17, 0], snap = {snap} }}"
        );
        let mut lab = with_puppet(FRONT.scene(&objects, ""), 0.0).start();
        let frames = (0..10).map(|time| [1, 2].map(|id| shape(lab.frame(f64::from(time)), id)));
        let frames: Vec<_> = frames.collect();
        assert_eq!(distinct(frames.iter().map(|[body, _]| corner(body).to_array())), 10);
        distinct(
            frames
                .iter()
                .map(|[body, held]| ((corner(held) - corner(body)).to_array(), pattern(held))),
        )
    };
    assert_eq!([offsets(false), offsets(true)], [1, 1]);
}

#[test]
fn pieces_that_do_not_snap_leave_no_seam() {
    let gaps = |snap| {
        let wall = format!(
            "{{ shape = 'box', scale = [0.67, 2, 1], snap = {snap}, grid = {{ count = [10, 1, 1], spacing = 0.67 }} }}"
        );
        let ids = FRONT.scene(&wall, "").start().target("ids");
        (18..78).filter(|&x| ids.get_pixel(x, 32)[0] == 0.0).count()
    };
    assert_eq!(gaps(false), 0);
    assert!(gaps(true) > 0);
}
