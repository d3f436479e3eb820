use framewright_model::LightKind;
use framewright_world::{Light, MaterialData, MeshData, ObjectId, ObjectOptions, Transform};

use super::*;

fn add_box(scene: &mut Scene, x: f32) -> ObjectId {
    scene.add(a_box(), ObjectOptions { transform: at(x), ..Default::default() }).unwrap()
}

fn at(x: f32) -> Transform {
    Transform { position: [x, 0.0, 0.0], ..Transform::default() }
}

fn triangle() -> MeshData {
    MeshData { positions: vec![[0.0; 3], [1.0, 0.0, 0.0], [0.0, 1.0, 0.0]], ..MeshData::default() }
}

/// Last frame's and this frame's.
fn xs(scene: &Scene, row: usize) -> [f32; 2] {
    ["previous_world_from_object", "world_from_object"]
        .map(|name| cell(&scene.data().objects, name, row)[12])
}

#[test]
fn last_frames_transform_follows_one_frame_behind_even_while_the_clock_stands() {
    let mut scene = scene("");
    scene.advance(tick(1.0));
    let id = add_box(&mut scene, 1.0);
    let mut step = |x: Option<f32>| {
        x.into_iter().for_each(|x| scene.world.objects.set_transform(id, at(x)).unwrap());
        scene.advance(tick(1.0));
        xs(&scene, 0)
    };
    let steps = [Some(2.0), Some(3.0), None, None, Some(4.0)].map(&mut step);
    assert_eq!(steps, [[2.0, 2.0], [2.0, 3.0], [3.0, 3.0], [3.0, 3.0], [3.0, 4.0]]);
}

#[test]
fn the_first_move_of_a_files_object_has_a_past() {
    let mut scene = scene("objects = [{ name = 'a', shape = 'box' }]");
    scene.advance(tick(0.0));
    scene.world.objects.set_transform(scene.find_object("a").unwrap(), at(1.0)).unwrap();
    scene.advance(tick(0.25));
    assert_eq!(xs(&scene, 0), [0.0, 1.0]);
}

#[test]
fn objects_come_and_go_without_a_recompile_or_a_rebind() {
    let mut scene = scene("materials.spare.double_sided = true\nobjects = [{ shape = 'box' }]");
    let mesh = scene.world.meshes.add(triangle()).unwrap();
    let mesh = scene.world.meshes.get(mesh).unwrap();
    let cutout = MaterialData { queue: framewright_model::Queue::Cutout, ..Default::default() };
    let materials = [scene.world.materials.add(cutout).ok(), scene.find_material("spare")];
    scene.advance(tick(0.0));
    let before = (scene.profile().clone(), scene.data().assets_revision);

    let first = add_box(&mut scene, 1.0);
    for material in materials {
        scene.add(mesh.clone(), ObjectOptions { material, ..Default::default() }).unwrap();
    }
    scene.advance(tick(0.0));
    scene.world.remove_object(first).unwrap();
    scene.advance(tick(0.25));
    assert_eq!(drawn(&scene).instances.len(), 3);
    add_box(&mut scene, 7.0);
    scene.advance(tick(0.5));
    assert_eq!((scene.data().objects.rows(), xs(&scene, 1)), (4, [7.0; 2]));
    assert_eq!((scene.profile().clone(), scene.data().assets_revision), before);
    assert!(scene.world.objects.set_transform(first, at(0.0)).is_err());
}

#[test]
fn a_negative_scale_turns_the_winding() {
    let mut scene = scene("");
    let id = add_box(&mut scene, 0.0);
    scene.advance(tick(0.0));
    scene
        .world
        .objects
        .set_transform(id, Transform { scale: [-1.0, 1.0, 1.0], ..at(0.0) })
        .unwrap();
    scene.advance(tick(0.0));
    let state = drawn(&scene).batches[0].state;
    assert!(state.mirrored && scene.profile().states.contains(&state));
}

#[test]
fn descendants_and_their_lights_go_with_an_object() {
    let mut scene = scene(
        "objects = [{ name = 'b', parent = 'a', shape = 'box' }, { name = 'a' }, { shape = 'box' }]
        lights = [{ kind = 'point', name = 'lamp', parent = 'b' }]",
    );
    scene.world.remove_object(scene.find_object("a").unwrap()).unwrap();
    scene.advance(tick(0.0));
    assert_eq!((scene.find_object("b"), scene.find_light("lamp")), (None, None));
    assert_eq!((drawn(&scene).instances, scene.data().lights.rows()), (vec![1], 0));
}

#[test]
fn lights_stay_sorted_and_number_their_shadow_views() {
    let mut scene = scene(
        "lights = [{ kind = 'point', name = 'a', shadows = true }, { kind = 'spot', shadows = true }]",
    );
    let sun = Light { kind: LightKind::Sun, shadows: true, ..Light::default() };
    let ids = [sun; 2].map(|sun| scene.world.lights.add(sun).unwrap());
    scene.advance(tick(0.0));
    assert_eq!(column(&scene.data().lights, "shadows"), [1.0, 0.0, 1.0, 1.0]);
    assert_eq!(shadow_views(&mut scene), [-1.0, -1.0, 0.0, 6.0]);

    scene.world.lights.remove(scene.find_light("a").unwrap()).unwrap();
    scene.world.lights.set(ids[0], Light::default()).unwrap();
    scene.advance(tick(0.0));
    assert_eq!(column(&scene.data().lights, "kind"), [0.0, 2.0, 1.0]);
    assert_eq!(shadow_views(&mut scene), [-1.0, 0.0, -1.0]);
    assert_eq!((scene.data().sun_count, scene.world.lights.get(ids[1]).unwrap().light), (1, sun));
}

#[test]
fn bad_input_is_refused_and_changes_nothing() {
    let mut other = scene("");
    let (mesh, material) =
        (other.world.meshes.add(triangle()), other.world.materials.add(Default::default()));
    let mut scene = scene("materials.a = {}\nobjects = [{ name = 'a', shape = 'box' }]");
    let (id, paint) = (scene.find_object("a").unwrap(), scene.find_material("a").unwrap());
    let errors = [
        (scene.world.meshes.add(MeshData::default()).err(), "needs `positions`"),
        (
            scene.world.meshes.add(MeshData { indices: vec![0, 1, 3], ..triangle() }).err(),
            "index 3",
        ),
        (
            scene.world.meshes.add(MeshData { indices: vec![0, 1], ..triangle() }).err(),
            "whole triangles",
        ),
        (scene.world.meshes.add(MeshData { uvs: vec![[0.0; 2]], ..triangle() }).err(), "1 `uvs`"),
        (scene.world.meshes.get(mesh.unwrap()).err(), "this mesh"),
        (
            scene
                .add(a_box(), ObjectOptions { material: material.ok(), ..Default::default() })
                .err(),
            "this material",
        ),
        (framewright_assets::shapes::Shape::named("spere").err(), "`sphere`?"),
        (scene.world.objects.set_transform(id, at(f32::NAN)).err(), "finite"),
        (
            scene
                .world
                .objects
                .set_transform(id, Transform { rotation: [0.0; 4], ..at(0.0) })
                .err(),
            "quaternion",
        ),
        (scene.world.objects.set_value(id, "id", &[1.0]).err(), "standard column"),
        (scene.world.objects.set_value(id, "heat", &[]).err(), "1 to 16"),
        (scene.world.materials.set_value(paint, "color", &[1.0; 5]).err(), "takes 4"),
        (scene.play(id, Some("Walk"), 0.0).err(), "no animations"),
        (scene.play(id, None, f64::NAN).err(), "cannot start"),
        (scene.world.lights.add(Light { range: Some(0.0), ..Default::default() }).err(), "`range`"),
        (scene.world.cameras.check("top").err(), "no camera"),
    ];
    for (error, wanted) in errors {
        let report = error.expect(wanted).render(false);
        assert!(report.contains(wanted), "{report}");
    }
    scene.advance(tick(0.0));
    assert_eq!((scene.data().objects.rows(), scene.data().meshes.len()), (1, 1));
}

#[test]
fn a_reload_keeps_what_the_host_did() {
    let named = "{ name = 'a', shape = 'box', spin = 5 }, { name = 'b', shape = 'box' }";
    let rest = "materials.m = {}\ncameras = { near = {}, far = { position = [0, 0, 9] } }
        lights = [{ kind = 'point', name = 'lamp' }]";
    let mut old = scene(&format!("objects = [{named}]\n{rest}"));
    let (moved, lamp) = (old.find_object("a").unwrap(), old.find_light("lamp").unwrap());
    old.world.objects.set_transform(moved, at(3.0)).unwrap();
    old.world.objects.set_value(moved, "heat", &[2.0]).unwrap();
    old.world.remove_object(old.find_object("b").unwrap()).unwrap();
    old.world.materials.set_value(old.find_material("m").unwrap(), "color", &[0.5; 3]).unwrap();
    old.world.lights.set(lamp, Light { intensity: 8.0, ..Light::default() }).unwrap();
    old.world.lights.add(Light { intensity: 9.0, ..Light::default() }).unwrap();
    old.look_through(CameraChoice::Named("far".into()));
    let added = add_box(&mut old, 5.0);

    // The names are lost for one edit, and then come back in other places.
    let emptied = old.reloaded(load(&files("")).unwrap());
    assert!(emptied.world.objects.get(moved).is_err());
    let text = format!("objects = [{{ shape = 'cone' }}, {named}]\n{rest}");
    let mut new = emptied.reloaded(load(&files(&text)).unwrap());
    new.advance(tick(1.0));
    assert_eq!((new.find_object("a"), new.find_object("b")), (Some(moved), None));
    assert_eq!([xs(&new, 1), xs(&new, 2)], [[3.0; 2], [5.0; 2]]);
    assert_eq!(cell(&new.data().objects, "heat", 1), [2.0]);
    assert_eq!(cell(&new.data().materials, "color", 0), [0.5, 0.5, 0.5, 1.0]);
    assert_eq!(column(&new.data().lights, "intensity"), [8.0, 9.0]);
    assert_eq!(new.camera().position, [0.0, 0.0, 9.0]);
    new.world.remove_object(added).unwrap();
}
