//! More than four joints a vertex.

use super::*;

/// Joint `n` lies `n` metres along Z, and each has this weight at every corner.
fn skinned(weights: [[f32; 4]; 2]) -> Value {
    let mut document = triangle();
    for (set, joints) in [[0.0, 1.0, 2.0, 3.0], [4.0, 5.0, 6.0, 7.0]].into_iter().enumerate() {
        set_attribute(&mut document, &format!("JOINTS_{set}"), &[joints; 3]);
        set_attribute(&mut document, &format!("WEIGHTS_{set}"), &[weights[set]; 3]);
    }
    let joints = (0..8).map(|z| push(&mut document, "nodes", json!({ "translation": [0, 0, z] })));
    let joints: Vec<usize> = joints.collect();
    document["skins"] = json!([{ "joints": joints }]);
    document["nodes"][0]["skin"] = json!(0);
    document
}

#[test]
fn eight_joints_are_baked_bounded_and_picked() {
    let mut document = skinned([[0.125; 4]; 2]);
    assert_eq!(mesh_of(&document).positions[1], [1.0, 0.0, 3.5]);
    point_at(&mut document, "/nodes/8/translation", [[0.0, 0.0, 7.0], [0.0, 0.0, 87.0]]);
    assert_eq!(depth_at(&staged(&document, PLAYING, 2.0), [0.2, 0.2]), Some(13.5));
    let scene = staged(&document, PLAYING, 1.0);
    let bounds = scene.world.objects.bounds(&scene.world.objects.roots(), None).unwrap();
    assert_eq!(bounds.center.z + bounds.half_size.z, 47.0);
}

#[test]
fn four_joints_take_no_more_room_for_being_spread_over_two_sets() {
    let mesh = mesh_of(&skinned([[0.25, 0.0, 0.0, 0.25], [0.0, 0.25, 0.25, 0.0]]));
    assert_eq!((mesh.influences.len(), mesh.positions[0][2]), (3, 3.5));
}
