// Creases: one bright line for each ridge, whether that is sharp, bevelled or rounded.

#import framewright::pass_camera::pass_camera
#import "daylight.wgsl"::key_light
#import "texel.wgsl"::{TOUCHING, Texel, are_parallel, between, gap, materials, rise, texel_at}

// Pixels. The two edges of anything wider are ridges in their own right.
const WIDEST_BEVEL: f32 = 3.3;
const REACH: i32 = 6;
// A face is edge-on if its normal has less than this toward the camera.
const EDGE_ON: f32 = 0.35;
// Pixels. Square models often come out at exactly 0, where rounding would make a crease flicker in a pan.
const LEAST_BULGE: f32 = 0.03;
// An edge is measured along the axis that crosses it more squarely, or along both near a diagonal.
const LEAST_ACROSS: f32 = 0.66;

struct Ridge {
    // The cosine of the whole turn, from the bright face to the dark one.
    cosine: f32,
    // The pixels to the dark face, or 0 for no ridge.
    span: i32,
}

fn are_joined(one: Texel, other: Texel) -> bool {
    return one.ids.object == other.ids.object && abs(gap(one, other)) < TOUCHING;
}

fn is_convex(one: Texel, other: Texel) -> bool {
    let turn = other.normal - one.normal;
    return dot(turn, between(one, other)) > LEAST_BULGE * min(length(turn), 1.0);
}

// The share of the way from one pixel to the next at which their planes meet. A bevel's width in
// whole pixels varies along it, and would break its lines into dashes.
fn meeting(one: Texel, next: Texel) -> f32 {
    let offset = vec2<f32>(one.pixel - next.pixel);
    let bend = dot(one.slope - next.slope, offset);
    return select(saturate((rise(one, next) - dot(next.slope, offset)) / bend), 0.5, abs(bend) < 0.01);
}

// How much of a step goes across the edge between two faces: 0 along it, and 1 square to it.
fn share_across(one: Texel, other: Texel, step: vec2<i32>) -> f32 {
    let edge = (vec4(cross(one.normal, other.normal), 0.0) * pass_camera.world_from_view).xy;
    return abs(select(edge.y, edge.x, step.x == 0)) / max(length(edge), 1e-6);
}

// Whether a face that ends after so many pixels is the far bevel along an outline, or a side seen
// through a crack. Those come and go from one pixel to the next.
fn is_sliver(bright: Texel, face: Texel, pixels: i32) -> bool {
    let is_edge_on = dot(face.normal, pass_camera.world_from_view[2].xyz) < EDGE_ON;
    let is_square = dot(face.normal, bright.normal) < 0.2;
    return (is_edge_on && pixels < 4) || (is_square && pixels == 1);
}

fn may_be_crease(here: Texel, other: Texel) -> bool {
    return here.ids.object != 0u && !are_parallel(here, other) && are_joined(here, other);
}

// The ridge at which the face of `bright` ends, if that face has more of the key light than the one beyond.
fn lit_ridge(bright: Texel, first: Texel) -> Ridge {
    const NO_RIDGE = Ridge(1.0, 0);
    if !may_be_crease(bright, first) || !is_convex(bright, first) {
        return NO_RIDGE;
    }
    let step = first.pixel - bright.pixel;
    let threshold = cos(radians(materials[bright.ids.material].crease_angle));
    // A gradual turn counts only from the end of a flat face, or any small ball would have a crease.
    if dot(bright.normal, first.normal) >= threshold && !are_parallel(bright, texel_at(bright.pixel - step)) {
        return NO_RIDGE;
    }
    let start = meeting(bright, first);
    var dark = first;
    var last = first;
    var span = 1;
    for (var walked = 1; walked < REACH; walked++) {
        let next = texel_at(last.pixel + step);
        if !are_joined(last, next) {
            if is_sliver(bright, first, walked) {
                return NO_RIDGE;
            }
            break;
        }
        if !are_parallel(last, next) {
            let width = (f32(walked) + meeting(last, next) - start) * share_across(bright, next, step);
            if !is_convex(last, next) || width > WIDEST_BEVEL {
                break;
            }
            dark = next;
            span = walked + 1;
        }
        last = next;
    }
    let cosine = dot(bright.normal, dark.normal);
    let is_lit = dot(bright.normal - dark.normal, key_light().to_light) > 1e-3;
    if cosine < threshold && is_lit && share_across(bright, dark, step) > LEAST_ACROSS {
        return Ridge(cosine, span);
    }
    return NO_RIDGE;
}

// A pixel on a bevel leaves the line to the face from which the whole turn is seen.
fn is_crease(here: Texel, other: Texel) -> bool {
    let ridge = lit_ridge(here, other);
    if ridge.span == 0 {
        return false;
    }
    let step = other.pixel - here.pixel;
    for (var index = 0; index < 2 * (REACH - 1); index++) {
        let toward = select(-step, step, index % 2 == 0);
        let away = index / 2 + 1;
        let start = here.pixel - away * toward;
        let rival = lit_ridge(texel_at(start), texel_at(start + toward));
        let is_on_bevel = rival.span > away && (index % 2 == 0 || rival.cosine < ridge.cosine);
        if is_on_bevel {
            return false;
        }
    }
    return true;
}
