use serde_json::{Value, json};

use super::{gltf::*, *};

fn add_clip<const N: usize>(
    document: &mut Value,
    (name, interpolation): (&str, &str),
    (node, path): (usize, &str),
    times: &[f32],
    values: &[[f32; N]],
) {
    let (input, output) =
        (add_floats(document, times.as_chunks::<1>().0), add_floats(document, values));
    let clip = json!({
        "name": name,
        "samplers": [{ "input": input, "output": output, "interpolation": interpolation }],
        "channels": [{ "sampler": 0, "target": { "node": node, "path": path } }],
    });
    push(document, "animations", clip);
}

/// Its clips move the second joint, which rests at (3, 0, 2), or its morph target.
pub fn animated() -> Value {
    let mut document = everything();
    document["nodes"][2]["name"] = json!("hand");
    let (hand, ends) = ((2, "translation"), [[0.0; 3], [80.0, 0.0, 0.0]]);
    add_clip(&mut document, ("Reach", "LINEAR"), hand, &[0.0, 2.0], &ends);
    add_clip(&mut document, ("Swell", "LINEAR"), (0, "weights"), &[0.0, 2.0], &[[0.0], [20.0]]);
    document
}

pub fn with_objects(document: &Value, objects: &str) -> Files {
    let objects = objects.replace("MODEL", "model = 'model.gltf'");
    let text = format!("camera.position = [0, 0, 20]\nobjects = [{objects}]");
    files_with(document).with_content("scene.toml", text.as_bytes())
}

fn playing(document: &Value, animation: &str, time: f64) -> Scene {
    let mut scene = scene_from(&with_objects(document, &format!("{{ MODEL, {animation} }}")));
    scene.advance(tick(time));
    scene
}

/// The model's light is on that joint.
pub fn hand(scene: &Scene) -> f32 {
    cell(&scene.data().lights, "position", 0)[0]
}

#[test]
fn a_clip_poses_joints_and_weights_and_no_clip_is_the_rest_pose() {
    let pose = |animation| {
        let poses = playing(&animated(), animation, 0.5).data().poses.clone();
        (poses.joints[1][3], poses.joints[1][11], poses.weights[0])
    };
    assert_eq!(pose("spin = 0"), (2.0, 2.0, 0.25));
    assert_eq!(pose("animation = 'Reach'"), (19.0, 2.0, 0.25));
    assert_eq!(pose("animation = 'Swell'"), (2.0, 2.0, 5.0));
}

#[test]
fn clips_that_move_different_things_also_play_together() {
    let as_a_scene = |document: &Value| {
        let mut scene = scene_from(&files_with(document));
        scene.advance(tick(0.5));
        (hand(&scene), scene.data().poses.weights[0])
    };
    let mut document = animated();
    assert_eq!(as_a_scene(&document), (20.0, 5.0));
    assert_eq!(playing(&document, "animation = 'all'", 0.5).data().poses.weights[0], 5.0);
    add_clip(&mut document, ("Shrink", "STEP"), (0, "weights"), &[0.0], &[[0.0]]);
    assert_eq!(as_a_scene(&document), (20.0, 0.25));
    assert_refused(&with_objects(&document, "{ MODEL, animation = 'all' }"), "no clip named");
}

#[test]
fn speed_offset_and_loop_set_a_clips_clock() {
    let at = |keys| {
        hand(&playing(&animated(), &format!("animation = {{ clip = 'Reach', {keys} }}"), 2.5))
    };
    let all = ["speed = 1", "loop = false", "speed = -1", "speed = 0, offset = 1"].map(at);
    assert_eq!(all, [20.0, 80.0, 60.0, 40.0]);
}

#[test]
fn steps_splines_turns_and_repeated_times_are_sampled_as_gltf_says() {
    let (mut document, slide) = (animated(), (2, "translation"));
    let xs = |xs: &[f32]| xs.iter().map(|&x| [x, 0.0, 0.0]).collect::<Vec<_>>();
    add_clip(&mut document, ("a", "STEP"), slide, &[0.0, 2.0], &xs(&[1.0, 2.0]));
    let spline = xs(&[99.0, 0.0, 4.0, -8.0, 2.0, 99.0]);
    add_clip(&mut document, ("b", "CUBICSPLINE"), slide, &[0.0, 2.0], &spline);
    let times = [0.0, 0.5, 0.5, 0.25, 1.5];
    add_clip(&mut document, ("c", "LINEAR"), slide, &times, &xs(&[0.0, 1.0, 2.0, 5.0, 7.0]));
    // The second key is the long way round, unless its sign is ignored.
    let turns = [[0.0, 0.0, 0.0, 1.0], [0.0, 0.0, -(0.75_f32.sqrt()), -0.5]];
    add_clip(&mut document, ("d", "LINEAR"), (1, "rotation"), &[0.0, 2.0], &turns);
    for (clip, wanted) in [("a", 1.0), ("b", 4.0), ("c", 6.0), ("d", 1.5)] {
        let found = hand(&playing(&document, &format!("animation = '{clip}'"), 1.0));
        assert!((found - wanted).abs() < 1e-3, "{clip} gives {found}");
    }
}

#[test]
fn bounds_follow_joints_and_morph_targets_into_view() {
    let is_seen = |clip: &str, position: &str, time| {
        let keys = format!("animation = '{clip}', position = {position}");
        !drawn(&playing(&animated(), &keys, time)).instances.is_empty()
    };
    assert_eq!([0.0, 1.0].map(|time| is_seen("Reach", "[-40, 0, 0]", time)), [false, true]);
    assert_eq!([0.0, 1.0].map(|time| is_seen("Swell", "[0, -40, 0]", time)), [false, true]);
}

#[test]
fn attachments_and_cameras_ride_on_joints() {
    let objects = "{ shape = 'box', parent = 'a', joint = 'hand', position = [0, 1, 0] },
        { name = 'a', MODEL, animation = 'Reach', scale = 2 }";
    let mut scene = scene_from(&with_objects(&animated(), objects));
    scene.advance(tick(1.0));
    let place = |name| matrix(&scene.data().objects, name, 0).w_axis.truncate();
    assert_near(place("world_from_object"), [80.0, 2.0, 4.0]);
    assert_near(place("previous_world_from_object"), [60.0, 2.0, 4.0]);

    let mut whole = scene_from(&files_with(&animated()));
    whole.look_through(CameraChoice::Named("hand".into()));
    whole.advance(tick(1.0));
    assert_near(whole.camera().position, [40.0, 0.0, 2.0]);

    assert_refused(&with_objects(&animated(), &objects.replace("hand", "hnad")), "`hand`");
    assert_refused(&with_objects(&animated(), &objects.replace("Reach", "Reech")), "`Reach`?");
}

#[test]
fn copies_in_one_pose_share_a_draw_and_primitives_on_one_skin_merge() {
    let mut document = animated();
    document["animations"].as_array_mut().unwrap().pop();
    let twin = document["meshes"][0]["primitives"][0].clone();
    push(&mut document["meshes"][0], "primitives", twin);
    let crowd = |stagger| {
        let animation = format!("animation = {{ clip = 'Reach', stagger = {stagger} }}");
        playing(&document, &format!("grid.count = [3, 1, 1], {animation}"), 0.0)
    };
    let batches = |scene: &Scene| drawn(scene).batches.len();
    assert_eq!((batches(&crowd(0)), batches(&crowd(1))), (1, 3));
    assert_eq!(crowd(0).data().meshes[0].indices, [0, 1, 2, 3, 4, 5]);
}

#[test]
fn a_host_plays_clips_and_poses_are_used_again() {
    let path = Path::new("/in-memory/model.gltf");
    let model = framewright_assets::Assets::default()
        .load_model(
            &files_with(&animated()),
            &framewright_assets::ModelRequest { path: path.into(), all_tangents: false },
        )
        .unwrap();
    let mut scene = scene("");
    let first = scene.add(model.clone(), Default::default()).unwrap();
    scene.advance(tick(0.0));
    let assets = scene.data().assets_revision;
    scene.world.remove_object(first).unwrap();
    let id = scene.add(model.clone(), Default::default()).unwrap();
    scene.play(id, Some("Reach"), 4.0).unwrap();
    scene.advance(tick(4.5));
    assert_eq!((hand(&scene), scene.data().assets_revision), (20.0, assets));

    let mut scene = scene.reloaded(load(&files("")).unwrap());
    scene.advance(tick(5.0));
    assert_eq!(hand(&scene), 40.0);
    scene.play(id, None, 0.0).unwrap();
    scene.advance(tick(5.25));
    let resting = scene.data().poses.revision;
    scene.advance(tick(5.5));
    assert_eq!((hand(&scene), scene.data().poses.revision), (3.0, resting));
}
