// What record.wgsl kept of a pixel, and the rules for the lines of its material.

#import "grid.wgsl"::{pixel_width, within_picture, world_from_pixel}
#import "ids.wgsl"::{Ids, unpack_ids}

// Surfaces whose depths differ by fewer pixels than this are touching.
const TOUCHING: f32 = 1.0;
// Normals that are no farther apart than this belong to one flat face.
const FLAT: f32 = 0.01;

struct LineRules {
    object_lines: u32,
    depth_lines: u32,
    depth_threshold: f32,
    owner_gap: f32,
    crease_angle: f32,
    crease_brightness: f32,
#ifdef SEAMS
    seam_weight: f32,
#endif
}

var<storage> materials: array<LineRules>;
var ids: texture_2d<u32>;
var marks: texture_2d<u32>;
var true_depth: texture_2d<f32>;
var slope: texture_2d<f32>;
var normal: texture_2d<f32>;

struct Texel {
    pixel: vec2<i32>,
    ids: Ids,
    material_id: u32,
    section: u32,
    weight: f32,
    allows_line: bool,
    ahead: f32,
    slope: vec2<f32>,
    normal: vec3<f32>,
}

fn texel_at(wanted: vec2<i32>) -> Texel {
    let pixel = within_picture(wanted);
    let mark = textureLoad(marks, pixel, 0);
    return Texel(
        pixel,
        unpack_ids(textureLoad(ids, pixel, 0)),
        mark.r,
        mark.g,
        f32(mark.b) / 255.0,
        mark.a != 0u,
        textureLoad(true_depth, pixel, 0).r,
        textureLoad(slope, pixel, 0).xy,
        textureLoad(normal, pixel, 0).xyz,
    );
}

// How many pixels nearer `other` is.
fn rise(here: Texel, other: Texel) -> f32 {
    return (here.ahead - other.ahead) / pixel_width(min(here.ahead, other.ahead));
}

// The same, less what the slope of either surface explains.
fn gap(here: Texel, other: Texel) -> f32 {
    let offset = vec2<f32>(here.pixel - other.pixel);
    let change = rise(here, other);
    let by_here = dot(here.slope, offset);
    let by_other = dot(other.slope, offset);
    return change - clamp(change, min(by_here, by_other), max(by_here, by_other));
}

// From one point to the other along the world's axes, in pixels.
fn between(start: Texel, end: Texel) -> vec3<f32> {
    return (world_from_pixel(end.pixel, end.ahead) - world_from_pixel(start.pixel, start.ahead)) / pixel_width(start.ahead);
}

fn are_parallel(one: Texel, other: Texel) -> bool {
    return distance(one.normal, other.normal) < FLAT;
}
