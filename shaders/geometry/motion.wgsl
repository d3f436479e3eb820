// Writes how many pixels each surface has moved since the last frame, how much its own pattern has
// changed meanwhile, and 1 in alpha.

// Gives MeshPoint its `was_at`, and lets this file set the clock that materials read, so that they
// can be run again at last frame's time. `custom` holds last frame's texture coordinates.
#define MOTION_VECTORS
#define CUSTOM_VARYING

#import framewright::clock::rewound_by
#import framewright::color::{compress, largest_channel}
#import framewright::frame::{Frame, frame as material_frame}
#import framewright::material::{coverage, displace, project, surface}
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

    set_clock(frame.delta);
    var earlier = vertex;
    earlier.position = previous_position;
    let was = displace(map_textures(place_with(earlier, objects[vertex.object].previous_world_from_object)));
    point.was_at = was.position;
    point.custom = vec4(was.uv, was.second_uv);
    return point;
}

// How different a point looks from a frame ago, by its material's own shader.
fn change_over_time(point: MeshPoint) -> f32 {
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
    var change = RESTLESS + largest_channel(color) + distance(seen.normal, was.normal) + abs(seen.roughness - was.roughness);
#ifdef QUEUE_BLENDED
    change += abs(coverage(point) - covered);
#endif
    return change;
}

fn change_of(point: MeshPoint) -> f32 {
    var change = max(objects[point.object].values_changed, materials[point.material].values_changed);
#ifdef MATERIAL_DECLARES_FRAME
    // Its clock cannot be turned back.
    return max(change, f32(frame.delta != 0.0));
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

@fragment
fn fragment_main(interpolated: MeshPoint, @builtin(front_facing) front_facing: bool) -> @location(0) vec4<f32> {
    set_clock(0.0);
    let point = seen_side(interpolated, front_facing);
    let change = change_of(point);
#ifdef QUEUE_BLENDED
    if coverage(point) < MOSTLY_SOLID {
        return vec4(0.0, 0.0, change, 0.0);
    }
#endif
    return vec4(pixels_moved(vec4(point.was_at, 1.0), vec4(point.position, 1.0)), change, 1.0);
}
