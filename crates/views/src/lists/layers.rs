//! The painter's order of a 2D picture, in few batches.

use framewright_model::{Bounds, Table};
use glam::{Mat4, Vec2, Vec3A, Vec3Swizzles};

use super::Visible;
use crate::stage::{Rows, Stage};

/// Patches along each side of the picture, in which overlaps are looked for.
const PATCHES: usize = 64;

/// By layer, then from the top of the picture down. Ties keep their order.
pub(super) fn order(visible: &mut [Visible], stage: &Stage, view: &Table, element: usize) {
    let columns = ["layer", "anchor"].map(|name| stage.data().objects.column(name));
    let matrices = ["world_from_view", "clip_from_world"]
        .map(|name| view.get(name, element).map(Mat4::from_cols_slice));
    let ([Some(layers), Some(anchors)], [Some(world_from_view), Some(clip_from_world)]) =
        (columns, matrices)
    else {
        return;
    };
    let up = Vec3A::from_vec4(world_from_view.y_axis);
    visible.sort_by_cached_key(|one| {
        key(layers.row(one.row as usize), anchors.row(one.row as usize), up)
    });
    if view.get("orthographic", element) == Some(&[1.0]) {
        gather(visible, &stage.rows, &clip_from_world);
    }
}

/// Rows are painted from the least of these to the greatest.
pub(crate) fn painting_key(objects: &Table, row: usize, up: Vec3A) -> Option<(i32, i32)> {
    Some(key(objects.get("layer", row)?, objects.get("anchor", row)?, up))
}

fn key(layer: &[f32], anchor: &[f32], up: Vec3A) -> (i32, i32) {
    (ordered(layer[0]), ordered(-Vec3A::from_slice(anchor).dot(up)))
}

/// An integer that sorts as the number does, with both zeros equal.
fn ordered(number: f32) -> i32 {
    let bits = (number + 0.0).to_bits().cast_signed();
    if bits < 0 { bits ^ i32::MAX } else { bits }
}

/// Moves each row back to an earlier run of its bucket, unless that would pass something that it
/// may overlap. The picture stays the same, and a crowd from several sheets needs few draws.
fn gather(visible: &mut [Visible], rows: &Rows, clip_from_world: &Mat4) {
    if visible.windows(2).all(|pair| pair[0].bucket == pair[1].bucket) {
        return;
    }
    let mut last_runs = vec![0; PATCHES * PATCHES];
    let mut runs_by_bucket = vec![Vec::<u32>::new(); rows.buckets.len()];
    let mut runs = 0;
    let mut keyed = Vec::with_capacity(visible.len());
    for one in visible.iter() {
        let [low, high] = patches(&rows.world_bounds[one.row as usize], clip_from_world);
        let lines = (low[1]..=high[1]).map(|y| y * PATCHES + low[0]..=y * PATCHES + high[0]);
        let covered = lines.clone().flat_map(|line| &last_runs[line]);
        let earliest = covered.copied().max().unwrap_or(0);
        let own = &mut runs_by_bucket[one.bucket as usize];
        let place = own.partition_point(|&run| run < earliest);
        if place == own.len() {
            own.push(runs);
            runs += 1;
        }
        lines.for_each(|line| last_runs[line].fill(own[place]));
        keyed.push((own[place], *one));
    }
    keyed.sort_by_key(|(run, _)| *run);
    visible.iter_mut().zip(keyed).for_each(|(place, (_, one))| *place = one);
}

/// The first and last patch that a box covers, along each axis.
fn patches(bounds: &Bounds, clip_from_world: &Mat4) -> [[usize; 2]; 2] {
    let center = clip_from_world.transform_point3a(bounds.center).xy();
    let reach = clip_from_world.abs().transform_vector3a(bounds.half_size).xy();
    let patch = |clip: Vec2| {
        let place = (clip * 0.5 + 0.5) * PATCHES as f32;
        place.to_array().map(|at| (at as usize).min(PATCHES - 1))
    };
    let (low, high) = (patch(center - reach), patch(center + reach));
    [low, [high[0].max(low[0]), high[1].max(low[1])]]
}
