use glam::{EulerRot, Vec2, Vec3};
use proptest::prelude::*;

use super::*;

fn axes(yaw: f32, pitch: f32) -> Mat3 {
    Mat3::from_euler(EulerRot::YXZ, yaw.to_radians(), -pitch.to_radians(), 0.0)
}

fn between(low: [f32; 3], high: [f32; 3]) -> Bounds {
    Bounds::around([low.into(), high.into()]).unwrap()
}

fn owned(all: &[Bounds], first: u32) -> Vec<SortBox> {
    (first..)
        .zip(all)
        .map(|(owner, &bounds)| SortBox {
            bounds,
            last: false,
            is_loose: false,
            order: owner.into(),
            owner,
        })
        .collect()
}

fn order(still: &[Bounds], movers: &[Bounds], axes: Mat3) -> Vec<u32> {
    let order =
        StillOrder::new(&owned(still, 0), axes).with_movers(&owned(movers, still.len() as u32));
    order.into_iter().map(|(owner, _)| owner).collect()
}

/// The corners on the screen, anticlockwise, by gift wrapping.
fn hull(bounds: &Bounds, axes: Mat3) -> Vec<Vec2> {
    let corner = |bits: u32| {
        let signs = Vec3A::from([1, 2, 4].map(|bit| if bits & bit == 0 { -1.0 } else { 1.0 }));
        (axes.transpose() * Vec3::from(bounds.center + bounds.half_size * signs)).truncate()
    };
    let corners: Vec<Vec2> = (0..8).map(corner).collect();
    let mut hull = vec![
        *corners.iter().min_by(|a, b| (a.x + 0.01 * a.y).total_cmp(&(b.x + 0.01 * b.y))).unwrap(),
    ];
    while hull.len() < 7 {
        let at = hull[hull.len() - 1];
        let others = corners.iter().copied().filter(|&corner| corner != at);
        hull.push(
            others.reduce(|a, b| if (a - at).perp_dot(b - at) < 0.0 { b } else { a }).unwrap(),
        );
    }
    hull[1..].to_vec()
}

fn sides(polygon: &[Vec2]) -> impl Iterator<Item = (Vec2, Vec2)> {
    polygon.iter().copied().zip(polygon.iter().copied().cycle().skip(1))
}

fn clipped_area(mut polygon: Vec<Vec2>, by: &[Vec2]) -> f32 {
    for (start, end) in sides(by) {
        let inside = |point: Vec2| (end - start).perp_dot(point - start);
        let cut = |(a, b): (Vec2, Vec2)| {
            let crossing = a.lerp(b, inside(a) / (inside(a) - inside(b)));
            [(inside(a) >= 0.0).then_some(a), (inside(a) * inside(b) < 0.0).then_some(crossing)]
        };
        polygon = sides(&polygon).flat_map(cut).flatten().collect();
    }
    sides(&polygon).map(|(a, b)| a.perp_dot(b) / 2.0).sum()
}

fn any_box(spread: f32) -> impl Strategy<Value = Bounds> {
    let (center, half) =
        (prop::array::uniform3(-spread..spread), prop::array::uniform3(0.2..1.5_f32));
    (center, half)
        .prop_map(|(center, half)| Bounds { center: center.into(), half_size: half.into() })
}

/// Each pair that overlaps on the screen, as the front one and the back one.
fn all_edges(boxes: &[Bounds], projector: &Projector) -> Vec<Edge> {
    let pairs = (0..boxes.len()).flat_map(|a| (0..boxes.len()).map(move |b| (a, b)));
    let edges = pairs.filter(|&(a, b)| {
        projector.outline(&boxes[a]).overlaps(&projector.outline(&boxes[b]))
            && projector.covers(&boxes[a], &boxes[b]) == Some(true)
    });
    edges.map(|(a, b)| (a as u32, b as u32)).collect()
}

fn area(boxes: &[Bounds], projector: &Projector, (a, b): Edge) -> f32 {
    projector
        .shared_area(&projector.outline(&boxes[a as usize]), &projector.outline(&boxes[b as usize]))
}

fn honours(order: &[u32], (front, back): Edge) -> bool {
    order.iter().position(|&it| it == front) > order.iter().position(|&it| it == back)
}

fn seeded(cases: u32) -> ProptestConfig {
    let rng_seed = prop::test_runner::RngSeed::Fixed(1);
    ProptestConfig { cases, rng_seed, failure_persistence: None, ..Default::default() }
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn overlaps_and_areas_match_clipped_hexagons(
        a in any_box(2.0), b in any_box(2.0), quarter in 0..4, yaw in 3.0..87_f32, pitch in 5.0..85_f32,
    ) {
        let axes = axes(yaw + 90.0 * quarter as f32, pitch);
        let (projector, expected) = (Projector::new(axes), clipped_area(hull(&a, axes), &hull(&b, axes)));
        if projector.outline(&a).overlaps(&projector.outline(&b)) {
            prop_assert!(expected > 0.0);
            prop_assert!((area(&[a, b], &projector, (0, 1)) - expected).abs() < 0.01);
        } else {
            prop_assert!(expected < 0.005);
        }
    }

    #[test]
    fn a_small_box_on_a_slab_is_in_front(x in -9.5..9.5_f32, z in -9.5..9.5_f32, yaw in 0.0..360_f32) {
        let slab = between([-10.0, -1.0, -10.0], [10.0, 0.0, 10.0]);
        let small = between([x - 0.3, 0.0, z - 0.3], [x + 0.3, 0.5, z + 0.3]);
        prop_assert_eq!(order(&[small, slab], &[], axes(yaw, 30.0)), [1, 0]);
        prop_assert_eq!(order(&[slab], &[small], axes(yaw, 30.0)), [0, 1]);
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn nested_cycles_lose_their_least_overlaps_one_by_one(boxes in prop::collection::vec(any_box(3.0), 30)) {
        let projector = Projector::new(axes(40.0, 30.0));
        let all = all_edges(&boxes, &projector);
        let overlap = |edge| area(&boxes, &projector, edge);
        let mut expected = all.clone();
        loop {
            let group = cycles::strong_components(boxes.len(), expected.iter().copied());
            let cyclic = expected.iter().copied().filter(|&(a, b)| group[a as usize] == group[b as usize]);
            let least = cyclic.min_by(|&a, &b| overlap(a).total_cmp(&overlap(b)).then(b.cmp(&a)));
            let Some(least) = least else { break };
            expected.retain(|&edge| edge != least);
        }
        let mut kept = cycles::without_cycles(boxes.len(), all, overlap);
        kept.sort_unstable();
        prop_assert_eq!(&kept, &expected);
    }

    #[test]
    fn movers_leave_the_still_order_alone(
        still in prop::collection::vec(any_box(4.0), 40), movers in prop::collection::vec(any_box(4.0), 15),
    ) {
        let axes = axes(130.0, 35.0);
        let projector = Projector::new(axes);
        let (alone, mut together) = (order(&still, &[], axes), order(&still, &movers, axes));
        let edges = all_edges(&still, &projector);
        let kept = cycles::without_cycles(still.len(), edges, |edge| area(&still, &projector, edge));
        prop_assert!(kept.iter().all(|&edge| honours(&alone, edge) && honours(&together, edge)));
        together.sort_unstable();
        prop_assert!(together.into_iter().eq(0..55));
    }

    #[test]
    fn without_cycles_every_overlap_is_honoured(cells in prop::sample::subsequence(Vec::from_iter(0..125), 60).prop_shuffle()) {
        let places = cells.into_iter().map(|cell: i32| [cell % 5, cell / 5 % 5, cell / 25]);
        let cube = |at: [i32; 3]| between(at.map(|it| it as f32), at.map(|it| it as f32 + 0.9));
        let (boxes, axes) = (places.map(cube).collect::<Vec<_>>(), axes(215.0, 30.0));
        let (found, edges) = (order(&boxes[..40], &boxes[40..], axes), all_edges(&boxes, &Projector::new(axes)));
        prop_assert!(edges.len() > 60 && edges.into_iter().all(|edge| honours(&found, edge)));
    }
}

/// Each covers the next. Their thicknesses differ, and so do their overlaps.
fn interlocked_bars() -> [Bounds; 3] {
    [
        between([-1.0, 1.0, 1.0], [4.0, 2.0, 2.4]),
        between([2.0, 1.0, 0.0], [3.0, 6.0, 1.0]),
        between([1.3, 3.0, 0.0], [2.0, 4.0, 5.0]),
    ]
}

#[test]
fn three_interlocked_bars_lose_the_least_overlap_in_any_input_order() {
    let (bars, axes) = (interlocked_bars(), axes(45.0, 35.0));
    let projector = Projector::new(axes);
    for shuffle in [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]] {
        let bars = shuffle.map(|index| bars[index]);
        let mut edges = all_edges(&bars, &projector);
        assert_eq!(cycles::strong_components(3, edges.iter().copied()), [0; 3]);
        edges.sort_by(|&a, &b| area(&bars, &projector, a).total_cmp(&area(&bars, &projector, b)));
        let found = order(&bars, &[], axes);
        assert_eq!(
            edges.iter().map(|&edge| honours(&found, edge)).collect::<Vec<_>>(),
            [false, true, true]
        );
    }
}

#[test]
fn a_mover_in_a_cycle_gives_way_even_where_a_still_overlap_is_less() {
    let (mut bars, axes) = (interlocked_bars(), axes(45.0, 35.0));
    let projector = Projector::new(axes);
    for _ in 0..3 {
        bars.rotate_left(1);
        let found = order(&bars[..2], &bars[2..], axes);
        let broken: Vec<Edge> = all_edges(&bars, &projector)
            .into_iter()
            .filter(|&edge| !honours(&found, edge))
            .collect();
        let own = all_edges(&bars, &projector).into_iter().filter(|&(a, b)| a == 2 || b == 2);
        let least =
            own.min_by(|&a, &b| area(&bars, &projector, a).total_cmp(&area(&bars, &projector, b)));
        assert_eq!(broken, [least.unwrap()]);
    }
}

#[test]
fn boxes_apart_go_by_top_then_depth_then_side() {
    let at = |x: f32, top: f32, z: f32| between([x, top - 1.0, z], [x + 1.0, top, z + 1.0]);
    let boxes = [at(0.0, 2.0, -20.0), at(9.0, 1.0, 10.0), at(3.0, 1.0, 10.0), at(20.0, 1.0, 0.0)];
    assert_eq!(order(&boxes, &[], axes(0.0, 30.0)), [3, 2, 1, 0]);
    assert_eq!(order(&boxes[..2], &boxes[2..], axes(0.0, 30.0)), [3, 2, 1, 0]);
}

#[test]
fn a_box_that_sorts_last_follows_even_those_that_cover_it() {
    let mut boxes =
        owned(&[between([0.0; 3], [2.0, 0.1, 2.0]), between([0.5, 0.1, 0.5], [1.0; 3])], 0);
    assert_eq!(StillOrder::new(&boxes, axes(45.0, 30.0)).with_movers(&[]), [(0, 0), (1, 1)]);
    boxes[0].last = true;
    assert_eq!(StillOrder::new(&boxes, axes(45.0, 30.0)).with_movers(&[]), [(1, 0), (0, 1)]);
}

#[test]
fn equal_boxes_and_straight_views_have_one_order() {
    let (low, high) = (between([0.0; 3], [1.0; 3]), between([0.5, 1.0, 1.0], [1.5, 2.0, 2.0]));
    for (yaw, pitch) in [(0.0, 0.0), (0.0, 90.0), (90.0, 30.0), (45.0, 30.0)] {
        assert_eq!(order(&[low, high, low], &[low], axes(yaw, pitch)), [0, 2, 3, 1]);
    }
}

#[test]
fn scenery_that_is_sunk_in_scenery_shares_its_place_whoever_walks_by() {
    let loose = |all: &[Bounds], first| -> Vec<_> {
        owned(all, first).into_iter().map(|it| SortBox { is_loose: true, ..it }).collect()
    };
    let water = between([-1.0, -1.0, -1.0], [1.0, 0.0, 1.0]);
    let bridge = between([-1.0, -0.9, -0.5], [1.0, 0.5, 0.5]);
    let still = StillOrder::new(&loose(&[water, bridge], 0), axes(30.0, 30.0));
    for feet in [-0.2, 0.5] {
        let knight = between([-0.2, feet, -0.2], [0.2, feet + 1.0, 0.2]);
        let places = still.with_movers(&loose(&[knight], 2));
        let place = |owner| places.iter().find(|it| it.0 == owner).unwrap().1;
        assert_eq!(place(0), place(1), "with feet at {feet}");
    }
}
