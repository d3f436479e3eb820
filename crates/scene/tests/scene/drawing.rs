use framewright_model::{DrawFilter, DrawList, DrawRequest, Queue, Sort};

use super::*;

fn filter(sort: Sort) -> DrawFilter {
    let queues = vec![Queue::Opaque, Queue::Blended];
    DrawFilter::of(queues, sort)
}

fn list(scene: &Scene, views: &Views, [view, element]: [usize; 2], filter: DrawFilter) -> DrawList {
    draw_lists(
        &scene.stage,
        views,
        &[DrawRequest { view, element, filter: filter.into(), repair: None }],
    )
    .remove(0)
}

fn camera_list(scene: &Scene, filter: DrawFilter) -> DrawList {
    list(scene, &views_of(scene, []), [0, 0], filter)
}

#[test]
fn culling_agrees_with_brute_force() {
    let object = |point: Vec3| {
        let (position, rotation) = (point * 30.0, point * 900.0);
        format!(
            "[[objects]]\nshape = 'box'\nposition = {position}\nrotation = {rotation}\nspin = 40\n"
        )
    };
    let objects: String = scattered(1500).map(object).collect();
    let mut scene = scene(&format!("camera = {{ position = [3, 4, 9], far = 30 }}\n{objects}"));
    scene.advance(tick(1.5));
    let views = views_of(&scene, []);
    let drawn = list(&scene, &views, [0, 0], filter(Sort::Batched));
    assert!(drawn.batches.len() == 1 && drawn.instances.len() > 30);
    for row in 0..1500 {
        let world = matrix(&scene.data().objects, "world_from_object", row);
        let is_seen = |reach: f32| {
            let mut points = scattered(200).map(|point| world.transform_point3(point * reach));
            points.any(|point| shows(&views.frames()[0].table, 0, point))
        };
        if drawn.instances.contains(&(row as u32)) {
            assert!(is_seen(3.0), "row {row} is drawn, though far outside");
        } else {
            assert!(!is_seen(0.5), "row {row} is culled, though it shows");
        }
    }
}

const QUEUE: &str = "
    camera.position = [0, 0, 20]
    materials = { red.color = [1, 0, 0], blue.color = [0, 0, 1], glass.color = [1, 1, 1, 0.5] }
    objects = [
        { shape = 'box', material = 'red', position = [0, 0, 1], tags = ['a'] },
        { shape = 'box', material = 'glass', position = [0, 0, 9] },
        { shape = 'cone', material = 'red', position = [0, 0, 3], tags = ['a', 'b'] },
        { shape = 'box', material = 'blue', position = [0, 0, 4], tags = ['b'] },
        { shape = 'box', material = 'glass', position = [0, 0, -9] },
        { shape = 'box', material = 'red', position = [0, 0, 0] },
    ]";

fn batches(list: &DrawList) -> Vec<&[u32]> {
    let ranges = list.batches.iter().map(|batch| &batch.instances);
    ranges.map(|range| &list.instances[range.start as usize..range.end as usize]).collect()
}

#[test]
fn lists_keep_the_order_of_queues_and_batch_across_materials() {
    let scene = scene(QUEUE);
    let batched = camera_list(&scene, filter(Sort::Batched));
    assert_eq!(batches(&batched), [&[2][..], &[0, 3, 5], &[1, 4]]);
    let nearest_first = camera_list(&scene, filter(Sort::FrontToBack));
    assert_eq!(batches(&nearest_first), [&[3][..], &[2], &[0, 5], &[1, 4]]);
    let queues = vec![Queue::Blended, Queue::Opaque];
    let farthest_first = camera_list(&scene, DrawFilter { queues, ..filter(Sort::BackToFront) });
    assert_eq!(farthest_first.instances, [4, 1, 5, 0, 2, 3]);
}

#[test]
fn filters_pick_by_queue_and_tag() {
    let scene = scene(QUEUE);
    let (plain, tag) = (filter(Sort::FrontToBack), |name: &str| vec![name.to_owned()]);
    let rows = |filter| camera_list(&scene, filter).instances;
    assert_eq!(rows(DrawFilter { queues: vec![Queue::Blended], ..plain.clone() }), [1, 4]);
    assert_eq!(rows(DrawFilter { tags: tag("b"), ..plain.clone() }), [3, 2]);
    assert_eq!(rows(DrawFilter { tags: tag("a"), without: tag("b"), ..plain }), [0]);
}

#[test]
fn a_mirrored_object_gets_a_state_of_its_own() {
    let scene = scene("objects = [{ shape = 'box' }, { shape = 'box', scale = [-1, 1, 1] }]");
    let states: Vec<_> =
        camera_list(&scene, filter(Sort::Batched)).batches.iter().map(|one| one.state).collect();
    assert_eq!(states, scene.profile().states);
    assert_eq!(states.iter().map(|state| state.mirrored).collect::<Vec<_>>(), [false, true]);
}

#[test]
fn shadow_views_draw_casters_and_captures_draw_their_subject() {
    let scene = scene(
        "camera.position = [0, 0, 5]
        objects = [{ shape = 'box', shadows = false }, { shape = 'box', tags = ['hero'] }]
        lights = [
            { kind = 'sun', shadows = true },
            { kind = 'spot', position = [0, 4, 0], shadows = true },
        ]",
    );
    let kinds = [
        ViewKind::Cascades {
            splits: Vec::new(),
            count: 1,
            distance: None,
            fit: false,
            all_around: false,
            crop: false,
        },
        ViewKind::Lights { count: 2, crop: false },
        ViewKind::Captures { tag: "hero".to_owned(), count: 2, grid: 0 },
    ];
    let views = views_of(&scene, kinds);
    let rows = |element| list(&scene, &views, element, filter(Sort::Batched)).instances;
    assert_eq!(rows([0, 0]), [0, 1]);
    assert_eq!([[1, 0], [2, 0], [3, 0]].map(rows), [[1]; 3]);
    assert!([[2, 1], [3, 1], [9, 0]].map(rows).iter().all(Vec::is_empty));
}
