use framewright_model::{Anchor, VIEW_COLUMNS, ViewFrame};
use framewright_world::Camera;
use glam::Vec2;

use super::*;

fn project(frame: &ViewFrame, element: usize, point: Vec3) -> Vec3 {
    matrix(&frame.table, "clip_from_world", element).project_point3(point)
}

fn needed(frame: &ViewFrame) -> Vec<usize> {
    (0..frame.elements.len()).filter(|&element| frame.elements[element].needed).collect()
}

fn move_camera(scene: &mut Scene, position: Vec3, forward: Vec3) {
    let (position, look_at) = (position.into(), (position + forward).into());
    scene.look_through(CameraChoice::Own(Camera { position, look_at, ..scene.camera() }));
}

fn cube(anchor: Anchor, slots: u32) -> ViewKind {
    ViewKind::Cube {
        anchor,
        slots,
        fade: 1.0,
        near: 0.01,
        far: 100.0,
        coverage: framewright_model::Coverage::SeenFaces,
        together: 1,
    }
}

/// Points throughout the camera view's frustum.
fn points_in_view(views: &Views, count: u32) -> impl Iterator<Item = Vec3> {
    let world_from_clip = matrix(&views.frames()[0].table, "world_from_clip", 0);
    // Depth is far from linear, so most points need a depth near zero.
    scattered(count).map(move |point| world_from_clip.project_point3(point.with_z(point.z.powi(8))))
}

#[test]
fn every_element_has_every_column_even_when_spare() {
    let kinds = [
        ViewKind::Cascades {
            splits: Vec::new(),
            count: 2,
            distance: None,
            fit: false,
            all_around: false,
            crop: false,
        },
        ViewKind::Lights { count: 2, crop: false },
        ViewKind::Captures { tag: "none".to_owned(), count: 2, grid: 4 },
        cube(Anchor::EYE, 2),
    ];
    let views = views_of(&scene(""), kinds);
    for frame in views.frames() {
        assert_eq!(frame.table.names().count(), VIEW_COLUMNS.len());
        let mut numbers = VIEW_COLUMNS.iter().flat_map(|name| column(&frame.table, name));
        assert!(numbers.all(f32::is_finite));
    }
    for frame in &views.frames()[1..4] {
        assert!(needed(frame).is_empty() && column(&frame.table, "in_use") == [0.0; 2]);
    }
}

#[test]
fn depth_is_reversed_and_looking_straight_down_works() {
    for lens in ["fov = 90", "projection = 'orthographic', height = 10"] {
        let text = format!("camera = {{ position = [0, 5, 0], near = 1, far = 5, {lens} }}");
        let views = views_of(&scene(&text), []);
        assert_near(project(&views.frames()[0], 0, Vec3::Y * 4.0), [0.0, 0.0, 1.0]);
        assert_near(project(&views.frames()[0], 0, Vec3::new(5.0, 0.0, -5.0)), [0.5625, 1.0, 0.0]);
    }
}

#[test]
fn a_snapped_camera_moves_in_whole_pixels_inside_its_border() {
    let mut scene =
        scene("camera = { position = [0, 0, 5], projection = 'orthographic', height = 10 }");
    let specs = [spec(
        "art",
        [24, 24],
        ViewKind::Camera {
            keys: Box::default(),
            camera: None,
            snap: true,
            border: 2,
            jitter: 0,
            staging: framewright_model::Staging::NONE,
        },
    )];
    let mut views = Views::default();
    let mut step = |x: f32, time: f64| {
        move_camera(&mut scene, Vec3::new(x, 0.1, 5.0), Vec3::NEG_Z);
        views.update(&specs, &scene.stage, tick(time));
        views.frames()[0].clone()
    };
    let [first, second, third] = [step(0.0, 0.0), step(0.2, 1.0), step(0.3, 2.0)];
    assert_eq!(cell(&first.table, "texel_size", 0), [0.5]);
    assert_near(
        Vec2::from_slice(cell(&second.table, "remainder", 0)).extend(0.0),
        [0.4, -0.2, 0.0],
    );
    assert_eq!(
        (second.elements[0].moved, column(&second.table, "age")),
        (first.elements[0].moved, vec![1.0])
    );
    assert_ne!(third.elements[0].moved, first.elements[0].moved);
    assert_near(vector(&third.table, "origin", 0), [0.5, 0.0, 5.0]);
    assert_near(vector(&third.table, "previous_origin", 0), [0.0, 0.0, 5.0]);
}

#[test]
fn jitter_shifts_the_picture_without_moving_the_view() {
    let scene = scene("camera.position = [0, 0, 5]");
    let jittered = spec(
        "taa",
        [100, 50],
        ViewKind::Camera {
            keys: Box::default(),
            camera: None,
            snap: false,
            border: 0,
            jitter: 8,
            staging: framewright_model::Staging::NONE,
        },
    );
    let mut views = Views::default();
    views.update(std::slice::from_ref(&jittered), &scene.stage, tick(0.0));
    let moved = views.frames()[0].elements[0].moved;
    // A reload has put another view ahead of it.
    views.update(
        &[spec("new", [1, 1], ViewKind::plain_camera(None)), jittered],
        &scene.stage,
        tick(0.25),
    );
    let frame = &views.frames()[1];
    let shift = project(frame, 0, Vec3::ZERO) * Vec3::new(50.0, -25.0, 0.0);
    assert_near(shift, [-0.25, 1.0 / 6.0, 0.0]);
    assert_near(Vec2::from_slice(cell(&frame.table, "jitter", 0)).extend(0.0), shift.into());
    assert_eq!(frame.elements[0].moved, moved);
}

#[test]
fn cascades_cover_their_slices_and_all_casters_on_a_fixed_grid() {
    let mut scene = scene(
        "camera = { position = [0, 2, 9], far = 270 }
        objects = [{ shape = 'box', position = [300, 900, 0] }]
        lights = [{ kind = 'sun', direction = [-1, -3, 0], shadows = true }]",
    );
    for pose in scattered(12) {
        move_camera(&mut scene, pose * 20.0, pose.cross(Vec3::ONE));
        let views = views_of(
            &scene,
            [ViewKind::Cascades {
                splits: Vec::new(),
                count: 4,
                distance: Some(270.0),
                fit: false,
                all_around: false,
                crop: false,
            }],
        );
        let (camera, cascades) = (&views.frames()[0].table, &views.frames()[1]);
        let splits = column(&cascades.table, "split");
        assert_near(Vec3::from_slice(&splits), [10.0, 30.0, 90.0]);
        for point in points_in_view(&views, 500) {
            let depth = (point - vector(camera, "origin", 0)).dot(vector(camera, "forward", 0));
            let cascade = splits[..3].iter().filter(|&&split| split < depth).count();
            assert!(shows(&cascades.table, cascade, point), "{point} is outside cascade {cascade}");
        }
        for cascade in 0..4 {
            let caster = project(cascades, cascade, Vec3::new(300.5, 900.5, 0.0));
            assert!(caster.z < 1.0 || caster.truncate().abs().max_element() > 1.0);
            let texel = project(cascades, cascade, Vec3::ZERO).truncate() * 256.0;
            assert!(texel.abs_diff_eq(texel.round(), 0.01), "the origin is at texel {texel}");
        }
    }
}

/// The face, and the place on it with y down, that a cube texture gives a direction.
fn cube_lookup(Vec3 { x, y, z }: Vec3) -> (usize, Vec2) {
    let faces = [(x, -z, -y), (-x, z, -y), (y, x, z), (-y, x, -z), (z, x, -y), (-z, -x, -y)];
    let face = (0..6).max_by(|&a, &b| faces[a].0.total_cmp(&faces[b].0)).unwrap();
    (face, Vec2::new(faces[face].1, faces[face].2) / faces[face].0)
}

#[test]
fn cube_faces_and_point_lights_match_a_cube_texture() {
    let scene = scene("lights = [{ kind = 'point', position = [1, 2, 3], shadows = true }]");
    let kinds =
        [cube(Anchor::Fixed([1.0, 2.0, 3.0]), 1), ViewKind::Lights { count: 6, crop: false }];
    for frame in &views_of(&scene, kinds).frames()[1..] {
        assert!(frame.elements.iter().all(|element| element.mirrored));
        for direction in scattered(100) {
            let (face, wanted) = cube_lookup(direction);
            let found = project(frame, face, Vec3::new(1.0, 2.0, 3.0) + direction);
            assert_near(found.with_z(0.0), [wanted.x, -wanted.y, 0.0]);
        }
    }
}

#[test]
fn a_face_is_needed_when_the_camera_can_see_into_it() {
    let mut scene = scene("camera = { position = [0, 0, 1], fov = 60 }");
    let mut needed_from = |position, forward| {
        move_camera(&mut scene, position, forward);
        let views = views_of(&scene, [cube(Anchor::Fixed([0.0; 3]), 1)]);
        let needed = needed(&views.frames()[1]);
        assert!(points_in_view(&views, 500).all(|point| needed.contains(&cube_lookup(point).0)));
        needed
    };
    assert_eq!(needed_from(Vec3::ZERO, Vec3::NEG_Z), [0, 1, 5]);
    assert_eq!(needed_from(Vec3::ZERO, Vec3::new(0.0, 0.4, -1.0)), [0, 1, 2, 5]);
    assert_eq!(needed_from(Vec3::Z, Vec3::NEG_Z).len(), 6);
    for pose in scattered(30) {
        needed_from(pose, pose.cross(Vec3::ONE));
    }
}

#[test]
fn two_slots_alternate_and_fade() {
    let (mut scene, mut views) = (scene("camera.position = [0, 0, 1]"), Views::default());
    let specs = specs([
        cube(Anchor::Follow { distance: 0.0, ahead: 0.0, grid: [2.0; 3] }, 2),
        cube(Anchor::Follow { distance: 3.0, ahead: 0.0, grid: [0.0; 3] }, 1),
    ]);
    let mut step = |x: f32, time: f64| {
        move_camera(&mut scene, Vec3::X * x, Vec3::NEG_Z);
        views.update(&specs, &scene.stage, tick(time));
        let (grid, leashed) = (&views.frames()[1], &views.frames()[2]);
        let slot = |face: usize| {
            let element = grid.elements[face];
            let [x, weight] = ["origin", "weight"].map(|name| cell(&grid.table, name, face)[0]);
            (x, weight, element.needed, element.fading_out)
        };
        (slot(5), slot(11), cell(&leashed.table, "origin", 0)[0])
    };
    assert_eq!(step(0.5, 0.0), ((0.0, 1.0, true, false), (0.0, 0.0, false, false), 0.5));
    assert_eq!(step(1.5, 1.0), ((0.0, 1.0, true, true), (2.0, 0.0, true, false), 0.5));
    assert_eq!(step(3.25, 1.25), ((0.0, 0.75, true, true), (2.0, 0.25, true, false), 0.5));
    assert_eq!(step(4.0, 2.0), ((4.0, 0.0, true, false), (2.0, 1.0, true, true), 4.0));
    assert_eq!(step(4.0, 3.0), ((4.0, 1.0, true, false), (2.0, 0.0, false, false), 4.0));
}

#[test]
fn an_anchor_lands_ahead_of_a_walking_eye_and_on_one_that_is_cut_to_or_moved_while_paused() {
    let (mut scene, mut views) = (scene("camera.position = [0, 0, 1]"), Views::default());
    let specs = specs([cube(Anchor::Follow { distance: 3.0, ahead: 2.0, grid: [0.0; 3] }, 1)]);
    let path = [(0.0, 0.0), (2.0, 1.0), (4.0, 2.0), (2.0, 3.0), (4.0, 3.0), (20.0, 4.0)];
    let anchors = path.map(|(x, time)| {
        move_camera(&mut scene, Vec3::X * x, Vec3::NEG_Z);
        views.update(&specs, &scene.stage, tick(time));
        cell(&views.frames()[1].table, "origin", 0)[0]
    });
    assert_eq!(anchors, [0.0, 0.0, 6.0, 0.0, 4.0, 20.0]);
}

#[test]
fn a_capture_holds_its_subject_and_rests_within_a_cell() {
    let mut scene = scene(
        "objects = [{ shape = 'plane' }, { shape = 'box', scale = 2, spin = 33, tags = 'a' }]",
    );
    let specs = specs([ViewKind::Captures { tag: "a".to_owned(), count: 1, grid: 8 }]);
    let mut views = Views::default();
    let mut step = |position: Vec3, time: f64| {
        scene.advance(tick(time));
        move_camera(&mut scene, position, -position);
        views.update(&specs, &scene.stage, tick(time));
        let frame = &views.frames()[1];
        assert!(scattered(50).all(|point| shows(&frame.table, 0, point.signum())));
        assert!(vector(&frame.table, "forward", 0).dot(-position.normalize()) > 0.85);
        assert_eq!(cell(&frame.table, "subject", 0), [1.0]);
        frame.elements[0].moved
    };
    let first = step(Vec3::new(1.0, 3.0, 6.0), 0.0);
    assert_eq!(step(Vec3::new(1.1, 3.0, 6.0), 1.0), first);
    assert!(scattered(40).all(|point| step(point * 9.0, 2.0) != first));
}
