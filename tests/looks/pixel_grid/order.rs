use std::collections::BTreeSet;

use framewright_engine::world::Transform;

use super::{stage::*, take::Lent};
use crate::lab::{Lab, assert_near};

/// Its centre is level with the floor, and its sort box stands on that.
const WOLF: &str = "{ name = 'wolf', shape = 'sphere', scale = [2, 1.6, 1.4], sort_box = { size = [1.6, 0.8, 1], center = [0, 0.4, 0] } }";
const FLOOR: &str = "{ shape = 'box', position = [0, -0.5, 0], grid.count = [5, 1, 5] }";

fn wolf_among(others: &str, settings: &str) -> Lent {
    CORNER.scene(&format!("{WOLF}, {others}"), "").set(settings).start()
}

fn place(lab: &mut Lab, id: u32) -> f32 {
    let [x, y] = *shape(lab, id).first().unwrap();
    lab.target("ids").get_pixel(x as u32, y as u32)[1]
}

#[test]
fn a_sunken_creature_shows_whole() {
    let alone = shape(&mut wolf_among("", "order_objects=false"), 1);
    assert_eq!(shape(&mut wolf_among("", ""), 1), alone);
    assert_eq!(shape(&mut wolf_among(FLOOR, ""), 1), alone);
    assert!(shape(&mut wolf_among(FLOOR, "order_objects=false"), 1).len() < alone.len() * 9 / 10);
}

#[test]
fn the_ring_of_an_area_passes_behind_what_is_sunk_in_it() {
    let legs =
        "{ shape = 'box', scale = [0.6, 2, 0.6], sort_box = { size = 0.6, center = [0, 0.3, 0] } }";
    let area = "{ shape = 'box', scale = [5, 1, 5], position = [0, -0.5, 0], params.area = 3 }";
    let take = CORNER.scene(&format!("{legs}, {area}"), "");
    let [mut ringed, mut bare] = ["selection=true", ""].map(|it| take.clone().set(it).start());
    let (with, without) = (ringed.target("picture"), bare.target("picture"));
    let is_ringed =
        |&[x, y]: &[i32; 2]| with[(x as u32, y as u32)] != without[(x as u32, y as u32)];
    assert!(with != without && !shape(&mut ringed, 1).iter().any(is_ringed));
}

#[test]
fn a_sort_box_decides_who_is_whole_and_changes_no_outline() {
    let alone = |object: &str| shape(&mut CORNER.scene(object, "").start(), 1);
    let post = |z: f32| {
        format!(
            "{{ shape = 'cylinder', scale = [1, 3, 1], position = [0.5, 0, 0], sort_box = {{ size = 1, center = [0, 0.4, {z}] }} }}"
        )
    };
    let (wolf, whole_post) = (alone(WOLF), alone(&post(0.0)));
    assert!(!wolf.is_disjoint(&whole_post));
    for (z, front) in [(0.8, 2), (-0.8, 1)] {
        let mut lab = wolf_among(&post(z), "");
        let shown = [shape(&mut lab, 1), shape(&mut lab, 2)];
        assert_eq!(&shown[0] | &shown[1], &wolf | &whole_post);
        assert_eq!(&shown[front - 1], [&wolf, &whole_post][front - 1]);
    }
}

#[test]
fn interlocked_bars_are_wrong_only_where_they_overlap_least() {
    let bars = [
        "{ shape = 'box', position = [0, -1.5, 0.2], scale = [5, 1, 1.4] }",
        "{ shape = 'box', position = [1, 0.5, -1], scale = [1, 5, 1] }",
        "{ shape = 'box', position = [0.15, 0.5, 1], scale = [0.7, 1, 5] }",
    ];
    let angle = Angle { pixels_per_unit: 6.0 * std::f32::consts::SQRT_2, ..CORNER };
    let start = |objects: &str, order: bool| {
        angle.scene(objects, "").set(&format!("snap_objects=false order_objects={order}")).start()
    };
    let alone = bars.map(|bar| shape(&mut start(bar, true), 1));
    let overlaps = [0, 1, 2].map(|at| &alone[at] & &alone[(at + 1) % 3]);
    let least = overlaps.iter().min_by_key(|overlap| overlap.len()).unwrap();

    let [mut ordered, mut true_to_depth] = [true, false].map(|it| start(&bars.join(","), it));
    let misplaced = |id| &shape(&mut ordered, id) - &shape(&mut true_to_depth, id);
    let wrong: Shape = (1..=3).flat_map(misplaced).collect();
    assert!(!wrong.is_empty());
    assert_eq!(&wrong, least);
}

#[test]
fn objects_in_one_place_do_not_fight() {
    let twins = "{ shape = 'box', scale = 2 }, { shape = 'box', scale = 2, rotation = [0, 90, 0] }";
    let mut lab = CORNER.scene(twins, "").start();
    for _ in 0..4 {
        pan(&mut lab, glam::Vec3::splat(0.07));
        let ids: BTreeSet<u32> = lab.target("ids").pixels().map(|ids| ids[0] as u32).collect();
        assert_eq!(ids, [0, 2].into());
    }
}

#[test]
fn an_arm_hides_its_own_body_among_a_thousand_objects() {
    let figure = "{ name = 'body', shape = 'box', scale = [3, 3, 0.02] },
        { shape = 'box', parent = 'body', scale = [0.3, 1.2, 1], rotation = [0, 0, 30], position = [0, 0, 0.25], part_of_parent = true, material = 'arm' },
        { shape = 'box', parent = 'body', scale = [1.4, 0.2, 1], position = [0, 0, -0.25], part_of_parent = true, material = 'arm' },
        { shape = 'box', position = [0, -40, 0], grid.count = [40, 1, 25] }";
    let seen = |setting| {
        let ids = FRONT.scene(figure, "materials.arm = {}").set(setting).start().target("ids");
        [0.0, 1.0].map(|material| pixels_where(&ids, |ids| ids[0] == 1.0 && ids[2] == material))
    };
    let ordered = seen("order_objects=true");
    assert!(ordered.iter().all(|part| part.len() > 200));
    assert_eq!(ordered, seen("order_objects=false"));
}

#[test]
fn a_puddle_sorts_last() {
    let puddle = |sort| format!("{{ shape = 'plane', scale = 3, sort = '{sort}' }}, {FLOOR}");
    let mut last = wolf_among(&puddle("last"), "");
    assert_eq!(place(&mut last, 2), 26.0);
    let mut by_box = wolf_among(&puddle("box"), "");
    assert!(place(&mut by_box, 2) < place(&mut by_box, 1));
}

#[test]
fn shadows_and_true_depth_do_not_depend_on_the_order() {
    let setup = CORNER.scene(&format!("{WOLF}, {FLOOR}"), "").keep("shadow_map");
    let [mut on, mut off] =
        ["true", "false"].map(|it| setup.clone().set(&format!("order_objects={it}")).start());
    assert!(distinct(bits(&on.target("shadow_map"))) > 100);
    assert!(on.target("shadow_map") == off.target("shadow_map"));

    let ball = "{ shape = 'sphere', scale = 4, sort_box = { size = 1, center = [0, 0, 9] } }, { shape = 'box', scale = [9, 9, 1], position = [0, 0, 4] }";
    let mut lab = FRONT.scene(ball, "").start();
    let depths = lab.target("true_depth");
    for [x, y] in shape(&mut lab, 1) {
        let across = glam::Vec2::new(x as f32 - 47.5, y as f32 - 31.5).length() / 10.0;
        if across < 1.6 {
            let expected = DISTANCE - (4.0 - across * across).sqrt();
            assert_near(depths.get_pixel(x as u32, y as u32)[0], expected, 0.04);
        }
    }
}

#[test]
fn water_cuts_a_wader_at_its_true_height() {
    let wader = |z: f32| {
        format!(
        "{{ shape = 'box', scale = [1, 4, 0.001], sort_box = {{ size = 1, center = [0, 0, {z}] }} }},
        {{ shape = 'plane', scale = 30, position = [0, 0.5, 0], tags = 'water', material = 'water', shadows = false }}"
    )
    };
    let angle = Angle { pitch: 30.0, ..FRONT };
    for z in [-20.0, 20.0] {
        let setup = angle
            .scene(&wader(z), "materials.water.color = [0, 0, 1, 0.5]")
            .set("water_lines=false");
        let [wet, dry] = ["true", "false"]
            .map(|it| setup.clone().set(&format!("water={it}")).start().target("picture"));
        let waterline = (16..48).find(|&y| wet.get_pixel(48, y) != dry.get_pixel(48, y)).unwrap();
        assert_near(waterline as f32, 32.0 - 0.5 * 10.0 * 30_f32.to_radians().cos(), 1.0);
    }
}

#[test]
fn fog_does_not_depend_on_the_order() {
    let fogged = |others: &str, density: f32| {
        let more =
            format!("environment.params = {{ fog_density = {density}, fog_distances = [-3, 3] }}");
        let mut lab =
            CORNER.scene(&format!("{WOLF}, {others}"), &more).set("fog=true shadows=false").start();
        let picture = lab.target("picture");
        let colors: Vec<_> = shape(&mut lab, 1)
            .iter()
            .map(|&[x, y]| picture.get_pixel(x as u32, y as u32).0)
            .collect();
        (place(&mut lab, 1), colors)
    };
    let (first, later, clear) = (fogged("", 1.0), fogged(FLOOR, 1.0), fogged("", 0.0));
    assert_eq!((first.0, later.0), (0.0, 25.0));
    assert!(first.1 == later.1 && first.1 != clear.1);
}

#[test]
fn the_side_view_spreads_objects_out_by_their_order() {
    let drawn = |setting| {
        let picture = wolf_among(FLOOR, setting).output();
        distinct(bits(&picture))
    };
    assert!(drawn("show=order") > drawn("show=order order_objects=false"));
}

#[test]
fn the_order_follows_what_a_host_moves_and_removes() {
    let post =
        "{ name = 'post', shape = 'cylinder', scale = [1, 3, 1], position = [-0.7, 1, -1.2] }";
    let mut lab = wolf_among(post, "").keep();
    let [post, wolf] = ["post", "wolf"].map(|name| lab.object(name));
    assert_eq!([place(&mut lab, 1), place(&mut lab, 2)], [1.0, 0.0]);
    lab.renderer
        .scenery()
        .world
        .objects
        .set_transform(post, Transform { position: [1.0, 1.0, 1.2], ..Default::default() })
        .unwrap();
    lab.frame(1.0);
    assert_eq!([place(&mut lab, 1), place(&mut lab, 2)], [0.0, 1.0]);
    lab.renderer.scenery().world.remove_object(wolf).unwrap();
    assert_eq!(place(lab.frame(2.0), 2), 0.0);
}

#[test]
fn what_stands_inside_a_larger_thing_is_hidden_only_by_the_parts_before_it() {
    let yard = "{ name = 'yard', shape = 'box', position = [0, -0.25, 0], scale = [6, 0.5, 6] },
        { parent = 'yard', part_of_parent = true, shape = 'box', position = [0, 2, 0.45], scale = [1, 3, 0.1] },
        { parent = 'yard', part_of_parent = true, shape = 'box', position = [0, 2, -0.45], scale = [1, 3, 0.1] }";
    let walker = "{ shape = 'box', scale = [1, 2, 1], keys.position = { times = [0, 1], values = [[0, 1, -1], [0, 1, 1.8]] } }";
    let seen = |others: &str, order: bool, time: f64| {
        let take =
            CORNER.scene(&format!("{walker}, {others}"), "").set(&format!("order_objects={order}"));
        shape(take.start().frame(time), 1)
    };
    for (time, shares) in [(0.0, 0.9..1.1), (1.0, 0.2..0.9)] {
        let shown = seen(yard, true, time);
        let share = shown.len() as f32 / seen("", true, time).len() as f32;
        assert!(shares.contains(&share), "{share} at {time}");
        assert_eq!(shown, seen(yard, false, time));
    }
}
