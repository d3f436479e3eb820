use framewright_world::Camera;

use super::*;

fn place(scene: &Scene, name: &str, row: usize, point: Vec3) -> Vec3 {
    matrix(&scene.data().objects, name, row).transform_point3(point)
}

const CAROUSEL: &str = "
    objects = [
        { shape = 'box', parent = 'arm', position = [1, 0, 0] },
        { name = 'arm', parent = 'hub', scale = 2 },
        { name = 'hub', position = [0, 5, 0], spin = 90 },
        { shape = 'box', position = [7, 0, 0], rotation = [90, 90, 0] },
    ]
    lights = [{ kind = 'spot', parent = 'arm', position = [1, 0, 0], direction = [1, 0, 0] }]";

#[test]
fn children_and_lights_follow_their_parents() {
    let mut scene = scene(CAROUSEL);
    assert_eq!(column(&scene.data().objects, "id"), [1.0, 4.0]);
    scene.advance(tick(0.0));
    scene.advance(tick(1.0));
    assert_near(place(&scene, "world_from_object", 0, Vec3::ZERO), [0.0, 5.0, -2.0]);
    assert_near(place(&scene, "previous_world_from_object", 0, Vec3::ZERO), [2.0, 5.0, 0.0]);
    for name in ["world_from_object", "previous_world_from_object"] {
        assert_near(place(&scene, name, 1, Vec3::Y), [8.0, 0.0, 0.0]);
    }
    assert_near(vector(&scene.data().lights, "position", 0), [0.0, 5.0, -2.0]);
    assert_near(vector(&scene.data().lights, "direction", 0), [0.0, 0.0, -1.0]);

    scene.advance(tick(1.0));
    assert_near(place(&scene, "previous_world_from_object", 0, Vec3::ZERO), [0.0, 5.0, -2.0]);
}

#[test]
fn a_scene_swapped_in_matches_one_that_ran_all_along() {
    let (mut running, mut fresh) = (scene(CAROUSEL), scene(CAROUSEL));
    (0..=8).for_each(|frame| running.advance(tick(f64::from(frame) / 4.0)));
    fresh.advance(tick(2.0));
    for name in ["world_from_object", "previous_world_from_object"] {
        assert_eq!(column(&running.data().objects, name), column(&fresh.data().objects, name));
    }
}

#[test]
fn what_stands_still_keeps_its_revisions() {
    let revisions = |table: &Table| -> Vec<u64> {
        table.names().map(|name| table.column(name).unwrap().revision).collect()
    };
    let mut scene =
        scene("objects = [{ shape = 'box' }, { spin = 9 }]\nlights = [{ kind = 'sun' }]");
    scene.advance(tick(0.0));
    let before = [revisions(&scene.data().objects), revisions(&scene.data().lights)];
    scene.advance(tick(1.0));
    assert_eq!([revisions(&scene.data().objects), revisions(&scene.data().lights)], before);
}

#[test]
fn the_camera_orbits_until_it_is_overridden() {
    let mut scene = scene("camera = { position = [1, 2, 3], look_at = [1, 0, 0], orbit = 90 }");
    scene.advance(tick(1.0));
    assert_near(scene.camera().position, [4.0, 2.0, 0.0]);
    let own = scene.camera();
    scene.look_through(CameraChoice::Own(Camera { position: [9.0; 3], ..own }));
    assert_eq!(scene.camera().position, [9.0; 3]);
    scene.look_through(CameraChoice::Active);
    assert_eq!(scene.camera(), own);
}

#[test]
fn a_scene_without_a_camera_is_framed_at_any_scale() {
    for size in [0.01, 1.0, 5000.0] {
        let scene =
            scene(&format!("[[objects]]\nshape = 'box'\nscale = {size}\nposition = [3, 0, 0]"));
        let views = views_of(&scene, []);
        let corner = |point: Vec3| Vec3::X * 3.0 + point.signum() * size / 2.0;
        assert!(scattered(50).all(|point| shows(&views.frames()[0].table, 0, corner(point))));
        assert!(!shows(&views.frames()[0].table, 0, Vec3::new(3.0, 2.0 * size, 0.0)));
    }
}
