// Draws the surfaces that the picture shows once more, as a plain renderer would, and writes how many
// pixels each has moved. That also leaves the very depth that an effect finds if it draws them again.

// Gives MeshPoint its `was_at`, and lets this file set the clock that materials read.
#define MOTION_VECTORS

#import framewright::clock::rewound_by
#import framewright::frame::{Frame, frame as material_frame}
#import framewright::material::{cut_out, displace, project}
#import framewright::mesh::{MeshPoint, Vertex, place_with, seen_side}
#import framewright::motion::pixels_moved
#import framewright::standard::map_textures
#import framewright::view::{ahead_from_depth, ahead_from_world}
#import "grid.wgsl"::pixel_width

// Pixels by which the grid's rounding may have moved a surface.
const TOLERANCE: f32 = 0.1;

struct PastObject {
    previous_world_from_object: mat4x3<f32>,
}

var<uniform> frame: Frame;
var<storage> objects: array<PastObject>;
var shown: texture_depth_2d;

@vertex
fn vertex_main(vertex: Vertex, @location(7) previous_position: vec3<f32>) -> MeshPoint {
    material_frame = frame;
    var point = project(vertex);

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
    let ahead = ahead_from_world(point.position);
    let tolerance = TOLERANCE * (pixel_width(ahead) + fwidth(ahead));
    cut_out(seen_side(point, front_facing));
    if abs(ahead - ahead_from_depth(textureLoad(shown, vec2<u32>(point.clip.xy), 0))) > tolerance {
        discard;
    }
    return vec4(pixels_moved(vec4(point.was_at, 1.0), vec4(point.position, 1.0)), 0.0, 1.0);
}
