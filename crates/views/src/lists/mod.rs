//! Culling, ordering and batching the rows that one camera draws.

mod layers;

use std::ops::Range;

use framewright_model::{
    Batch, DrawFilter, DrawList, DrawRequest, DrawState, Frustum, ITEMS_A_TASK, Queue, Repair,
    Sort, Tiles,
};
use framewright_threads::prelude::*;

pub(crate) use self::layers::painting_key;
use crate::{
    cameras::{Culling, Views},
    stage::{Bucket, ROWS_A_SCAN, Rows, Stage, Traits},
    view_camera::Shows,
};

/// A row that passed the filter and the frustum.
#[derive(Clone, Copy)]
struct Visible {
    row: u32,
    bucket: u32,
    depth: f32,
}

/// How a list draws one bucket.
#[derive(Clone, Copy)]
pub(crate) struct Drawn {
    /// Its queue's place in the filter.
    rank: usize,
    state: DrawState,
    /// Its material moves vertices by an unknown distance, so its bounds say nothing.
    pub is_unbounded: bool,
    pub is_sprite: bool,
}

/// For each bucket; `None` if the filter leaves it out.
type DrawnBuckets = [Option<Drawn>];

/// A list for each request. One for an element that is spare, or does not exist, is empty.
pub fn draw_lists(stage: &Stage, views: &Views, requests: &[DrawRequest]) -> Vec<DrawList> {
    let list = |request: &DrawRequest| match views.culling(request.view, request.element) {
        Some(culling) => list(stage, request, culling, views),
        None => DrawList::default(),
    };
    // Ordering a bucket costs far more than culling a row.
    let work = stage.rows.world_bounds.len() + 32 * stage.rows.buckets.len();
    let lists_a_task = (ITEMS_A_TASK * 4).div_ceil(work.max(1));
    requests.par_iter().with_min_len(lists_a_task).map(list).collect()
}

pub(crate) fn drawn_buckets(
    stage: &Stage,
    views: &Views,
    filter: &DrawFilter,
) -> Vec<Option<Drawn>> {
    let takes_twins = filter.queues.contains(&Queue::Blended);
    let drawn = |bucket: &Bucket| {
        let twin = takes_twins.then(|| stage.catalog.blended_twin(bucket.state)).flatten();
        let state = twin.unwrap_or(bucket.state);
        let class = &stage.catalog.classes[state.class as usize];
        let rank = filter.queues.iter().position(|&wanted| wanted == class.queue)?;
        filter.suits(class).then_some(Drawn {
            rank,
            state,
            is_unbounded: views.is_unbounded(class),
            is_sprite: class.sprite,
        })
    };
    stage.rows.buckets.iter().map(drawn).collect()
}

fn list(stage: &Stage, request: &DrawRequest, culling: &Culling, views: &Views) -> DrawList {
    let (filter, view) = (&*request.filter, &views.frames()[request.view].table);
    let drawn = drawn_buckets(stage, views, filter);
    let frustum = match request.repair {
        Some(repair) => {
            repair.stale.window().map(|part| culling.within(Some(part.grown(repair.size))))
        }
        None => Some(culling.frustum()),
    };
    let Some(frustum) = frustum.filter(|_| drawn.iter().any(Option::is_some)) else {
        return DrawList::default();
    };
    let mut visible = cull(stage, filter, (culling, &frustum), &drawn);
    if filter.moving.is_some() {
        visible.retain(|one| stage.moves_as(filter, one.row as usize));
    }
    if let Some(Repair { stale, clears_all: false, size }) = request.repair {
        visible.retain(|one| {
            drawn[one.bucket as usize].is_some_and(|Drawn { is_unbounded, is_sprite, .. }| {
                let bounds = stage.caster_bounds(one.row as usize, is_sprite);
                is_unbounded
                    || Tiles::showing(&bounds, &culling.clip_from_world, size) & stale
                        != Tiles::NONE
            })
        });
    }
    if stage.rows.is_shuffled {
        visible.sort_by_key(|one| stage.rows.order[one.row as usize]);
    }
    match filter.sort {
        Sort::Batched => bucketed(&stage.rows, &visible, &drawn),
        Sort::FrontToBack => sorted(&stage.rows, visible, &drawn, 1.0),
        Sort::BackToFront => sorted(&stage.rows, visible, &drawn, -1.0),
        Sort::Layers => {
            layers::order(&mut visible, stage, view, request.element);
            in_order(&stage.rows, &visible, &drawn)
        }
    }
}

pub(crate) fn admits(filter: &DrawFilter, shows: Shows, traits: &Traits) -> bool {
    let has_any = |tags: &[String]| tags.iter().any(|tag| traits.tags.contains(tag));
    let shows_unasked = !traits.is_invisible || shows == Shows::Casters;
    ((filter.tags.is_empty() && shows_unasked) || has_any(&filter.tags))
        && !traits.is_absent
        && !has_any(&filter.without)
        && (traits.casts_shadows || shows != Shows::Casters)
}

fn cull(
    stage: &Stage,
    filter: &DrawFilter,
    (culling, frustum): (&Culling, &Frustum),
    drawn: &DrawnBuckets,
) -> Vec<Visible> {
    let rows = &stage.rows;
    let admitted: Vec<bool> =
        rows.traits.iter().map(|traits| admits(filter, culling.shows, traits)).collect();
    let see = |row: u32| {
        let (keys, bounds) = (rows.keys[row as usize]?, &rows.world_bounds[row as usize]);
        let Drawn { is_unbounded, is_sprite, .. } = drawn[keys.bucket as usize]?;
        let is_within = match is_sprite && culling.shows == Shows::Casters {
            true => frustum.may_hold(&stage.caster_bounds(row as usize, true)),
            false => frustum.may_hold(bounds),
        };
        let is_seen = admitted[keys.traits as usize] && (is_unbounded || is_within);
        is_seen.then(|| Visible {
            row,
            bucket: keys.bucket,
            depth: bounds.center.dot(culling.forward),
        })
    };
    if let Shows::Only(object) = culling.shows {
        let own = stage.objects.slots.get(object).into_iter().flat_map(|slot| &slot.rows);
        return own.copied().filter_map(see).collect();
    }
    let are_bounded = drawn.iter().flatten().all(|bucket| !bucket.is_unbounded);
    if are_bounded && let Some(near) = rows.cells.near(frustum) {
        return near.iter().filter_map(|row| see(row as u32)).collect();
    }
    let shares = rows.keys.par_chunks(ROWS_A_SCAN).enumerate().map(|(share, keys)| {
        let first = share * ROWS_A_SCAN;
        let mut visible = Vec::with_capacity(keys.len());
        visible.extend((first as u32..(first + keys.len()) as u32).filter_map(see));
        visible
    });
    shares.collect::<Vec<_>>().concat()
}

fn batch(rows: &Rows, drawn: &DrawnBuckets, bucket: usize, instances: Range<u32>) -> Batch {
    let Bucket { state, texture_set, mesh, deformation } = rows.buckets[bucket];
    let state = drawn[bucket].map_or(state, |drawn| drawn.state);
    Batch { state, texture_set, mesh, deformation, instances }
}

/// One batch a bucket. Among those that need no change of pipeline or textures, the nearest leads.
fn bucketed(rows: &Rows, visible: &[Visible], drawn: &DrawnBuckets) -> DrawList {
    // Neighbouring rows mostly share a bucket, so whole runs are handled at once.
    let runs = || visible.chunk_by(|one, next| one.bucket == next.bucket);
    let mut counts = vec![0; drawn.len()];
    let mut depths = vec![0.0; drawn.len()];
    for run in runs() {
        counts[run[0].bucket as usize] += run.len() as u32;
        depths[run[0].bucket as usize] += run.iter().map(|one| one.depth).sum::<f32>();
    }
    let keyed = |at: usize| {
        let Bucket { state, texture_set, .. } = rows.buckets[at];
        ((drawn[at].map(|it| it.rank), state, texture_set), depths[at] / counts[at] as f32, at)
    };
    let mut order: Vec<_> =
        (0..drawn.len()).filter(|&bucket| counts[bucket] > 0).map(keyed).collect();
    order.sort_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));

    let mut list = DrawList { batches: Vec::new(), instances: vec![0; visible.len()] };
    let (mut cursors, mut start) = (vec![0; drawn.len()], 0);
    for (.., bucket) in order {
        cursors[bucket] = start as usize;
        list.batches.push(batch(rows, drawn, bucket, start..start + counts[bucket]));
        start += counts[bucket];
    }
    for run in runs() {
        let cursor = &mut cursors[run[0].bucket as usize];
        list.instances[*cursor..].iter_mut().zip(run).for_each(|(row, one)| *row = one.row);
        *cursor += run.len();
    }
    list
}

/// Strictly by depth times `sign` within each queue; ties keep their order.
fn sorted(rows: &Rows, mut visible: Vec<Visible>, drawn: &DrawnBuckets, sign: f32) -> DrawList {
    let rank = |one: &Visible| drawn[one.bucket as usize].map(|it| it.rank);
    visible.sort_by(|a, b| {
        rank(a).cmp(&rank(b)).then_with(|| (a.depth * sign).total_cmp(&(b.depth * sign)))
    });
    in_order(rows, &visible, drawn)
}

fn in_order(rows: &Rows, visible: &[Visible], drawn: &DrawnBuckets) -> DrawList {
    let mut list = DrawList::default();
    for run in visible.chunk_by(|one, next| one.bucket == next.bucket) {
        let start = list.instances.len() as u32;
        list.instances.extend(run.iter().map(|one| one.row));
        let instances = start..list.instances.len() as u32;
        list.batches.push(batch(rows, drawn, run[0].bucket as usize, instances));
    }
    list
}
