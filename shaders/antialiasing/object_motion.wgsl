// Writes how many pixels each surface has moved since the last frame, and 1 in alpha. A second
// target gets how much its own pattern, and its outline, changed meanwhile.

// Gives MeshPoint its `was_at`, and lets this file set the clock that materials read, so that they
// can be run again at last frame's time. `custom` holds last frame's texture coordinates.
#define MOTION_VECTORS
#define CUSTOM_VARYING

#import framewright::billboards::stand_up
#import framewright::clock::rewound_by
#import framewright::color::{compress, largest_channel}
#import framewright::frame::{Frame, frame as material_frame}
#import framewright::material::{coverage, cut_out, displace, project, surface}
#import framewright::mesh::{MeshPoint, Vertex, place_with, seen_side}
#import framewright::motion::pixels_moved
#import framewright::standard::map_textures

// A blended surface that hides less than this leaves the pixel's motion to what lies behind it.
const MOSTLY_SOLID: f32 = 0.5;
// The least change of a surface whose pattern can move. It tells its pixels from still ones.
const RESTLESS: f32 = 1e-4;

struct PastObject {
    previous_world_from_object: mat4x3<f32>,
    values_changed: f32,
}

struct PastMaterial {
    values_changed: f32,
}

struct Output {
    @location(0) motion: vec4<f32>,
    @location(1) change: vec2<f32>,
}

var<uniform> frame: Frame;
var<storage> objects: array<PastObject>;
var<storage> materials: array<PastMaterial>;

fn set_clock(seconds_ago: f32) {
    material_frame = frame;
    material_frame.time -= seconds_ago;
    rewound_by = seconds_ago;
}

@vertex
fn vertex_main(vertex: Vertex, @location(7) previous_position: vec3<f32>) -> MeshPoint {
    set_clock(0.0);
    var point = project(vertex);
    point.clip = stand_up(point).clip;

    set_clock(frame.delta);
    var earlier = vertex;
    earlier.position = previous_position;
    let was = displace(map_textures(place_with(earlier, objects[vertex.object].previous_world_from_object)));
    point.was_at = was.position;
    point.custom = vec4(was.uv, was.second_uv);
    return point;
}

// How different a point looks from a frame ago, by its material's own shader.
fn change_over_time(point: MeshPoint) -> vec2<f32> {
    var earlier = point;
    earlier.position = point.was_at;
    earlier.uv = point.custom.xy;
    earlier.second_uv = point.custom.zw;
    set_clock(frame.delta);
    let was = surface(earlier);
    let covered = coverage(earlier);
    set_clock(0.0);
    let seen = surface(point);
    let color = abs(seen.base_color - was.base_color) + abs(compress(seen.emissive) - compress(was.emissive));
    let pattern = largest_channel(color) + distance(seen.normal, was.normal) + abs(seen.roughness - was.roughness);
    return vec2(RESTLESS + pattern, abs(coverage(point) - covered));
}

fn change_of(point: MeshPoint) -> vec2<f32> {
    let change = vec2(max(objects[point.object].values_changed, materials[point.material].values_changed));
#ifdef MATERIAL_DECLARES_FRAME
    // Its clock cannot be turned back.
    return max(change, vec2(f32(frame.delta != 0.0)));
#else ifdef MATERIAL_SURFACE
    return max(change, change_over_time(point));
#else ifdef MATERIAL_COVERAGE
    return max(change, change_over_time(point));
#else ifdef MATERIAL_DISPLACE
    return max(change, change_over_time(point));
#else
    return change;
#endif
}

// How much a surface's own movement changes a pixel that does not follow it.
fn change_in_passing(point: MeshPoint, covered: f32, moved: vec2<f32>) -> f32 {
    let own = moved - pixels_moved(vec4(point.position, 1.0), vec4(point.position, 1.0));
    let shown = vec4(surface(point).base_color, 1.0) * covered;
    let change = abs(dpdx(shown) * own.x) + abs(dpdy(shown) * own.y);
    return min(max(largest_channel(change.rgb), change.a), covered);
}

@fragment
fn fragment_main(interpolated: MeshPoint, @builtin(front_facing) front_facing: bool) -> Output {
    set_clock(0.0);
    let point = seen_side(interpolated, front_facing);
    let moved = pixels_moved(vec4(point.was_at, 1.0), vec4(point.position, 1.0));
    var out: Output;
    out.motion = vec4(moved, 0.0, 1.0);
    var change = change_of(point);
#ifdef QUEUE_OPAQUE
    change.y = 0.0;
#else ifdef QUEUE_BLENDED
    let covered = coverage(point);
    let in_passing = change_in_passing(point, covered, moved);
    if covered < MOSTLY_SOLID {
        out.motion = vec4(0.0);
        change.y = max(change.y, in_passing);
    }
#endif
#ifdef CUTS_OUT
    cut_out(point);
#endif
    out.change = change;
    return out;
}
