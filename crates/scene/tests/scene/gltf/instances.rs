//! `EXT_mesh_gpu_instancing`.

use std::f32::consts::FRAC_1_SQRT_2;

use super::*;

const ATTRIBUTES: &str = "/nodes/0/extensions/EXT_mesh_gpu_instancing/attributes";

/// On a node at (0, 0, 1) that doubles it, the triangle is moved; and moved, turned and stretched.
fn instanced() -> Value {
    let mut document = triangle();
    let quarter_turn = [0.0, 0.0, FRAC_1_SQRT_2, FRAC_1_SQRT_2];
    let attributes = json!({
        "TRANSLATION": add_floats(&mut document, &[[1.0, 0.0, 0.0], [-1.0, 0.0, 1.0]]),
        "ROTATION": add_floats(&mut document, &[[0.0, 0.0, 0.0, 1.0], quarter_turn]),
        "SCALE": add_floats(&mut document, &[[1.0; 3], [3.0, 1.0, 1.0]]),
    });
    document["nodes"][0] = json!({
        "mesh": 0, "translation": [0, 0, 1], "scale": [2, 2, 2],
        "extensions": { "EXT_mesh_gpu_instancing": { "attributes": attributes } },
    });
    document
}

/// Where the triangle's corner (1, 0, 0) is.
fn corner(scene: &Scene, row: usize) -> Vec3 {
    matrix(&scene.data().objects, "world_from_object", row).transform_point3(Vec3::X)
}

#[test]
fn instances_lie_within_their_node_and_take_one_draw() {
    let scene = staged(&instanced(), "{ MODEL }", 0.0);
    assert_near(corner(&scene, 0), [4.0, 0.0, 1.0]);
    assert_near(corner(&scene, 1), [-2.0, 6.0, 3.0]);
    let list = drawn(&scene);
    assert_eq!((scene.data().meshes.len(), list.batches.len(), list.instances.len()), (1, 1, 2));
    let depths = [[2.5, 0.5], [-2.2, 4.0], [0.5, 0.5]].map(|at| depth_at(&scene, at));
    assert_eq!(depths, [Some(1.0), Some(3.0), None]);
    let bounds = scene.world.objects.bounds(&scene.world.objects.roots(), None).unwrap();
    assert_near(bounds.center, [0.0, 3.0, 2.0]);
    assert_near(bounds.half_size, [4.0, 3.0, 1.0]);
}

#[test]
fn instances_follow_their_nodes_clip_and_share_one_morphed_mesh() {
    let mut document = instanced();
    let offsets = add_floats(&mut document, &[[0.0, 0.0, 1.0]; 3]);
    primitive(&mut document)["targets"] = json!([{ "POSITION": offsets }]);
    point_at(&mut document, "/nodes/0/translation", [[0.0; 3], [2.0, 0.0, 0.0]]);
    point_at(&mut document, "/nodes/0/weights", [[0.0], [4.0]]);
    let scene = staged(&document, PLAYING, 1.0);
    assert_near(corner(&scene, 1), [-1.0, 6.0, 2.0]);
    assert_eq!([[3.5, 0.5], [-1.2, 4.0]].map(|at| depth_at(&scene, at)), [Some(4.0), Some(6.0)]);
    assert_eq!((scene.data().poses.deformations.len(), drawn(&scene).batches.len()), (1, 1));
}

#[test]
fn too_many_or_uneven_instances_are_refused() {
    let mut document = instanced();
    let endless = json!({ "componentType": 5126, "count": 4_000_000_000_u32, "type": "VEC3" });
    let endless = push(&mut document, "accessors", endless);
    for (attributes, wanted) in [
        (json!({ "SCALE": endless }), "more than 1048576 instances"),
        (json!({ "SCALE": 0, "TRANSLATION": 1 }), "node 0: `TRANSLATION` has 2 values, not 3"),
        (json!({ "SCALE": 99 }), "node 0: accessor 99 does not exist"),
    ] {
        *document.pointer_mut(ATTRIBUTES).unwrap() = attributes;
        assert_refused(&files_with(&document), wanted);
    }
    damage_each_value(&instanced());
}
