// Looking through one layer: its current cube and, during a fade, the one before.

#import "cube.wgsl"::{cube_radius, distance_to_leave, load_texel}
#import "distance.wgsl"::greatest_distance
#import "ray.wgsl"::{CLEAR, HIT, Hit, MISS, Ray, point_on}
#import "slot.wgsl"::{Slot, current_slot, has_appeared}
#import "witness.wgsl"::Witness
#ifdef STEPS
#import "trace_steps.wgsl"::trace
#else
#import "trace_texels.wgsl"::trace
#endif

// A layer starts this much before the last one ended, so that no surface falls between them.
const OVERLAP: f32 = 0.97;
// A texel that the eye has come so near that it looks this many times its size is not shown.
const MOST_GROWTH: f32 = 2.0;

// A ray from the eye, and what it has gathered so far.
struct Sight {
    eye: vec3<f32>,
    direction: vec3<f32>,
    seen: Witness,
    along: f32,         // metres searched
    was_hidden: bool,
    color: vec4<f32>,   // times its share
    clear: f32,         // the share that goes on; only a fade that mixes leaves a fraction
    missed: f32,        // the share that the eye's own cube has to fill
    range: f32,         // the distance and the layer of the first thing found
    layer: f32,
}

fn search(sight: Sight, slot: Slot, distances: texture_2d_array<f32>, tiles: texture_2d_array<f32>) -> Hit {
    let offset = sight.eye - slot.origin;
    let end = max(distance_to_leave(slot.far, offset, sight.direction), sight.along);
    let ray = Ray(offset, sight.direction, sight.along * OVERLAP, end, sight.seen.limit, greatest_distance(slot.far), slot.element);
    // An eye that outruns the anchors leaves stretches that no layer holds.
    let radius = cube_radius(point_on(ray, sight.along));
    let skipped = sight.along > 1.0 && radius < slot.near;
    // An anchor behind a surface sees straight through it.
    let is_behind = dot(sight.seen.plane, vec4(-offset, 1.0)) < 0.0;
    var hit = trace(ray, distances, tiles, sight.was_hidden || skipped || radius > slot.far || is_behind);
    if hit.kind == HIT && length(point_on(ray, hit.along)) > MOST_GROWTH * hit.along {
        hit.kind = MISS;
    }
    return hit;
}

fn through_layer(
    before: Sight,
    number: f32,
    first: Slot,
    second: Slot,
    colors: texture_2d_array<f32>,
    distances: texture_2d_array<f32>,
    tiles: texture_2d_array<f32>,
) -> Sight {
    if before.clear == 0.0 {
        return before;
    }
    // Either order would do for a fade, as long as it holds throughout.
    var slots = array(first, second);
    let current = current_slot(first, second);
    let is_fading = slots[1 - current].in_use != 0u;

    // The current slot's hit and share, then the last one's.
    var hits: array<Hit, 2>;
    var share = slots[current].weight;
    for (var turn = 0; turn < 2; turn++) {
        hits[turn] = search(before, slots[current ^ turn], distances, tiles);
        if turn == 0 {
#ifndef MIX
            share = f32(has_appeared(slots[current], hits[0].texel));
#endif
            if !is_fading || (share == 1.0 && hits[0].kind != MISS) {
                share = 1.0;
                break;
            }
        } else if (hits[0].kind == MISS) != (hits[1].kind == MISS) {
            // What one anchor cannot see, the other often can.
            share = f32(hits[1].kind == MISS);
        }
    }

    var sight = before;
    sight.clear = 0.0;
    sight.along = 1e30;
    for (var turn = 0; turn < 2; turn++) {
        let hit = hits[turn];
        let part = before.clear * select(1.0 - share, share, turn == 0);
        if part == 0.0 {
            continue;
        }
        if hit.kind == CLEAR {
            sight.clear += part;
            sight.along = min(sight.along, hit.along);
            sight.was_hidden = sight.was_hidden || hit.was_hidden;
        } else if hit.kind == MISS {
            sight.missed += part;
        } else {
            sight.color += load_texel(colors, hit.texel) * part;
            if sight.layer == 0.0 {
                sight.range = hit.along;
                sight.layer = number;
            }
        }
    }
    return sight;
}
