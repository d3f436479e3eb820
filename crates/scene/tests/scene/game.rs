//! Fades, attachments, hiding and queries.

use framewright_views::cast_ray;
use framewright_world::{AnimationData, Object, ObjectId, Transform};

use super::{
    clips::{animated, hand, with_objects},
    *,
};

const CAST: &str = "{ name = 'hero', MODEL }, { name = 'sword', shape = 'box', position = [0, 1, 0] }, \
                    { name = 'gem', shape = 'box', parent = 'sword', position = [0, 2, 0] }";

fn stage() -> (Scene, [ObjectId; 3]) {
    let mut scene = scene_from(&with_objects(&animated(), CAST));
    scene.advance(tick(0.0));
    let ids = ["hero", "sword", "gem"].map(|name| scene.find_object(name).unwrap());
    (scene, ids)
}

fn reloaded(scene: &Scene) -> Scene {
    scene.reloaded(load(&with_objects(&animated(), CAST)).unwrap())
}

/// `Reach` moves the hand from 0 to 80 in two seconds. It rests at 3.
fn reach() -> AnimationData {
    AnimationData::of(Some("Reach"))
}

fn object(scene: &Scene, id: ObjectId) -> &Object {
    &scene.world.objects.get(id).unwrap().object
}

fn hand_at(scene: &mut Scene, time: f64) -> f32 {
    scene.advance(tick(time));
    hand(scene)
}

#[test]
fn a_clip_plays_once_at_any_speed_and_tells_its_end() {
    let (mut scene, [hero, ..]) = stage();
    assert_eq!(object(&scene, hero).clip_length("Reach").unwrap(), 2.0);
    for (speed, places) in [(2.0, [20.0, 80.0]), (-2.0, [60.0, 0.0])] {
        scene
            .world
            .objects
            .animate(hero, &AnimationData { looped: Some(false), speed, ..reach() }, 1.0)
            .unwrap();
        assert_eq!([1.25, 7.5].map(|time| hand_at(&mut scene, time)), places);
        assert_eq!(object(&scene, hero).animation_end(), Some(2.0));
    }
    scene.world.objects.animate(hero, &reach(), 0.0).unwrap();
    assert_eq!(object(&scene, hero).animation_end(), None);
    assert!(
        scene.world.objects.animate(hero, &AnimationData { fade: -1.0, ..reach() }, 0.0).is_err()
    );
}

#[test]
fn a_fade_that_interrupts_another_starts_from_the_mixed_pose_and_outlasts_a_reload() {
    let (mut scene, [hero, ..]) = stage();
    scene.world.objects.animate(hero, &AnimationData { fade: 1.0, ..reach() }, 0.0).unwrap();
    assert_eq!([0.0, 0.5].map(|time| hand_at(&mut scene, time)), [3.0, 11.5]);
    scene
        .world
        .objects
        .animate(hero, &AnimationData { fade: 1.0, ..AnimationData::of(None) }, 0.5)
        .unwrap();
    for mut scene in [reloaded(&scene), scene] {
        assert_eq!([0.5, 1.0, 1.5].map(|time| hand_at(&mut scene, time)), [11.5, 21.5, 3.0]);
    }
}

#[test]
fn an_attached_object_follows_a_joint_with_its_children_and_goes_with_its_parent() {
    let (mut scene, [hero, sword, gem]) = stage();
    scene.play(hero, Some("Reach"), 0.0).unwrap();
    scene.attach(sword, hero, Some("hand")).unwrap();
    let refusal =
        |scene: &mut Scene, id, (to, joint)| scene.attach(id, to, joint).unwrap_err().render(false);
    assert!(refusal(&mut scene, hero, (gem, None)).contains("own ancestor"));
    assert!(refusal(&mut scene, gem, (hero, Some("hadn"))).contains("`hand`"));
    for mut scene in [reloaded(&scene), scene] {
        scene.advance(tick(0.5));
        let objects = &scene.data().objects;
        assert_eq!(
            cell(objects, "world_from_object", objects.rows() - 1)[12..15],
            [20.0, 3.0, 2.0]
        );
        assert_eq!(
            scene
                .world
                .objects
                .world_transform(scene.world.objects.parent(gem, None).unwrap())
                .position,
            [20.0, 3.0, 2.0]
        );
        assert_eq!(scene.world.objects.transform(gem).unwrap().position, [0.0, 2.0, 0.0]);
        let bounds = scene.world.objects.bounds(&[sword], None).unwrap();
        assert_eq!(
            [bounds.center.to_array(), bounds.half_size.into()],
            [[20.0, 2.0, 2.0], [0.5, 1.5, 0.5]]
        );
        scene.world.remove_object(hero).unwrap();
        assert!(
            scene.world.objects.transform(gem).is_err()
                && reloaded(&scene).world.objects.transform(gem).is_err()
        );
    }
}

#[test]
fn hiding_reaches_descendants_lights_and_rays() {
    let (mut scene, [hero, sword, gem]) = stage();
    let state = |scene: &mut Scene| {
        scene.advance(tick(0.0));
        let hit = cast_ray(&scene.stage, [0.0, 3.0, 9.0], [0.0, 0.0, -2.0]).unwrap();
        (hit.and_then(|hit| hit.object), cell(&scene.data().lights, "radiance", 0) != [0.0; 3])
    };
    assert_eq!(state(&mut scene), (Some(gem), true));
    [hero, sword].into_iter().for_each(|id| scene.world.objects.set_shown(id, false).unwrap());
    assert_eq!([state(&mut reloaded(&scene)), state(&mut scene)], [(None, false); 2]);
    scene.world.objects.set_shown(hero, true).unwrap();
    scene.world.objects.set_parent(gem, None).unwrap();
    scene
        .world
        .objects
        .set_transform(gem, Transform { position: [0.0, 3.0, 0.0], ..Transform::default() })
        .unwrap();
    assert_eq!(state(&mut scene), (Some(gem), true));
}

#[test]
fn a_ray_meets_the_nearest_triangle_and_not_its_box() {
    let scene = scene(
        "objects = [{ name = 'wall', shape = 'box', position = [0, 0, -4], scale = [9, 9, 2] }, \
         { name = 'ball', shape = 'sphere' }, { shape = 'box', position = [0, 0, 2], visible = false }]",
    );
    let cast = |x, y| cast_ray(&scene.stage, [x, y, 5.0], [0.0, 0.0, -3.0]).unwrap().unwrap();
    assert_eq!(cast(0.0, 0.0).object, scene.find_object("ball"));
    assert!((cast(0.0, 0.0).distance - 4.5).abs() < 0.01);
    let past = cast(0.45, 0.45);
    assert_eq!(
        (past.object, past.position, past.normal),
        (scene.find_object("wall"), [0.45, 0.45, -3.0], [0.0, 0.0, 1.0])
    );
    assert!(cast_ray(&scene.stage, [0.0, 0.0, 5.0], [0.0, 0.0, 1.0]).unwrap().is_none());
    assert!(cast_ray(&scene.stage, [0.0; 3], [0.0; 3]).is_err());
}
