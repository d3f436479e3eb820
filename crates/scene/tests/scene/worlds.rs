//! Scenes far larger than their picture.

use framewright_world::Transform;
use glam::Vec3Swizzles;

use super::*;

/// The camera sees 16 by 9 metres, and passes over the whole world in ten seconds.
const WORLD: &str = "
    camera = { pixels_per_unit = 10, keys.position = { times = [0, 10], values = [[-50, -50], [50, 50]] } }
    objects = [
        { name = 'crowd', sprite = 'a', animation = { clip = 'step', stagger = 1 }, scatter = { count = 5000, size = [100, 100, 0] } },
        { sprite = 'a', material = 'other', scatter = { count = 3000, size = [100, 100, 0], seed = 1 } },
        { sprite = 'a', layer = -1, tint = [1, 1, 1, 0.5], scatter = { count = 2000, size = [100, 100, 0], seed = 2 } },
        { sprite = 'a', keys.position = { times = [0, 10], values = [[-50, -50], [50, 50]] } },
    ]
    materials.other.textures.mask = 'sheet.png'
    sheets.a = { file = 'sheet.png', frame = [16, 16], animations.step = { frames = [1, 2, 3], fps = 3 } }";

fn anchor(scene: &Scene, row: u32) -> Vec3 {
    vector(&scene.data().objects, "anchor", row as usize)
}

#[track_caller]
fn assert_culls_like_brute_force(scene: &Scene) {
    let (middle, ids) = (Vec3::from(scene.camera().look_at), column(&scene.data().objects, "id"));
    let is_seen = |&row: &u32| {
        let offset = (anchor(scene, row) - middle).abs();
        ids[row as usize] > 0.0 && offset.x <= 8.5 && offset.y <= 5.0
    };
    let wanted: Vec<u32> = (0..ids.len() as u32).filter(is_seen).collect();
    let mut found = drawn(scene).instances;
    found.sort_unstable();
    assert!(wanted.len() > 20);
    assert_eq!(found, wanted);
}

#[test]
fn culling_finds_what_stands_still_moves_comes_and_goes() {
    let mut scene = scene_from(&sprite_files(WORLD));
    for second in 0..=10 {
        scene.advance(tick(second.into()));
        assert_culls_like_brute_force(&scene);
    }
    let at = |point: Vec3| Transform {
        position: (point.xy() * 50.0).extend(0.0).into(),
        ..Transform::default()
    };
    for (index, point) in scattered(3000).enumerate() {
        let id = scene.find_object(&format!("crowd[{index}]")).unwrap();
        match index % 30 {
            0 => scene.world.remove_object(id).unwrap(),
            _ => scene.world.objects.set_transform(id, at(point)).unwrap(),
        }
    }
    scene
        .add(
            a_box(),
            framewright_world::ObjectOptions { transform: at(Vec3::ZERO), ..Default::default() },
        )
        .unwrap();
    // Long enough for all that to be grouped again.
    for frame in 0..300 {
        scene.advance(tick(5.0));
        if frame % 100 == 0 || frame == 299 {
            assert_culls_like_brute_force(&scene);
        }
    }
}

#[test]
fn a_frame_changes_only_the_rows_that_move_or_are_seen_to_animate() {
    let mut scene = scene_from(&sprite_files(WORLD));
    let show = |scene: &mut Scene, time: f64| {
        scene.advance(tick(time));
        let list = drawn(scene);
        scene.stage.animate_drawn(std::slice::from_ref(&list));
        list.instances
    };
    show(&mut scene, 4.5);
    show(&mut scene, 4.75);
    let before = scene.data().objects.clone();
    let seen = show(&mut scene, 5.0);
    for name in before.names() {
        let (old, new) = (before.column(name).unwrap(), scene.data().objects.column(name).unwrap());
        let changed: Vec<usize> = new.changed_since(old.revision).expect(name).collect();
        match name {
            "world_from_object" | "previous_world_from_object" | "anchor" => {
                assert_eq!(changed, [3])
            }
            "values_changed" => assert!(changed.len() <= 2 * seen.len()),
            "uv_rect" => {
                assert!(changed.iter().all(|&row| seen.contains(&(row as u32))))
            }
            _ => assert!(changed.is_empty(), "{name}"),
        }
    }
    // A crowd that is small enough to play whole shows the same frames.
    let mut few = scene_from(&sprite_files(&WORLD.replace("5000", "4000")));
    few.advance(tick(5.0));
    let shared: Vec<_> =
        seen.iter().map(|&row| row as usize).filter(|row| (4..4000).contains(row)).collect();
    assert!(shared.len() > 20 && shared.iter().all(|&row| shown(&scene, row) == shown(&few, row)));
    assert!((1..=3).all(|frame| shared.iter().any(|&row| shown(&scene, row).0 == frame)));
}

#[test]
fn layers_keep_the_painters_order_where_it_shows_in_few_batches() {
    let mut scene = scene_from(&sprite_files(WORLD));
    scene.advance(tick(5.0));
    let list = drawn_by(&scene, &views_of(&scene, []), 0, &[], Sort::Layers);
    let key =
        |row: u32| (cell(&scene.data().objects, "layer", row as usize)[0], -anchor(&scene, row).y);
    let mut overlaps = 0;
    for (place, &earlier) in list.instances.iter().enumerate() {
        for &later in &list.instances[place + 1..] {
            let [one, other] = [earlier, later].map(|row| anchor(&scene, row));
            if (one - other).abs().max_element() < 1.0 {
                assert!(key(earlier) <= key(later), "{earlier} is drawn before {later}");
                overlaps += 1;
            }
        }
    }
    let mut strict = list.instances.clone();
    strict.sort_by(|&one, &other| key(one).partial_cmp(&key(other)).unwrap());
    let material = |row: u32| cell(&scene.data().objects, "material", row as usize)[0];
    let strict_batches = strict.chunk_by(|&one, &next| material(one) == material(next)).count();
    assert!(overlaps > 100 && list.batches.len() * 3 < strict_batches, "{}", list.batches.len());
}
