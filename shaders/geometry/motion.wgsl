// Writes how many pixels each surface has moved since the last frame, and 1 in alpha.

// Gives MeshPoint its `was_at`, and lets this file set the clock that materials read, so that their
// `displace` can be run again at last frame's time.
#define MOTION_VECTORS

#import framewright::billboards::stand_up
#import framewright::clock::rewound_by
#import framewright::frame::{Frame, frame as material_frame}
#import framewright::material::{coverage, cut_out, displace, project}
#import framewright::mesh::{MeshPoint, Vertex, place_with, seen_side}
#import framewright::motion::pixels_moved
#import framewright::standard::map_textures

// A blended surface that hides less than this leaves the pixel to what lies behind it.
const MOSTLY_SOLID: f32 = 0.5;

struct PastObject {
    previous_world_from_object: mat4x3<f32>,
}

var<uniform> frame: Frame;
var<storage> objects: array<PastObject>;

@vertex
fn vertex_main(vertex: Vertex, @location(7) previous_position: vec3<f32>) -> MeshPoint {
    material_frame = frame;
    var point = project(vertex);
    point.clip = stand_up(point).clip;

    material_frame.time -= frame.delta;
    rewound_by = frame.delta;
    var earlier = vertex;
    earlier.position = previous_position;
    let placed = place_with(earlier, objects[vertex.object].previous_world_from_object);
    point.was_at = displace(map_textures(placed)).position;
    return point;
}

@fragment
fn fragment_main(point: MeshPoint, @builtin(front_facing) front_facing: bool) -> @location(0) vec4<f32> {
    material_frame = frame;
    cut_out(seen_side(point, front_facing));
#ifdef QUEUE_BLENDED
    if coverage(seen_side(point, front_facing)) < MOSTLY_SOLID {
        discard;
    }
#endif
    return vec4(pixels_moved(vec4(point.was_at, 1.0), vec4(point.position, 1.0)), 0.0, 1.0);
}
