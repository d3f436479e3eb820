// The depth of whatever is painted last on each pixel.

#import framewright::material::{coverage, cut_out, project}
#import framewright::mesh::{MeshPoint, Vertex}
#import framewright::view::{ahead_from_world, view}

// A blended surface that hides less than this leaves the depth to what lies behind it.
const MOSTLY_SOLID: f32 = 0.5;
// Stands in for that of a layer which does not move at all.
const LEAST_PARALLAX: f32 = 1e-3;

struct Object {
    map_lag: vec2<f32>,
}

var<storage> objects: array<Object>;

@vertex
fn vertex_main(vertex: Vertex) -> MeshPoint {
    var point = project(vertex);
    // A layer that passes at half the speed is twice as far away.
    let parallax = max(1.0 - objects[vertex.object].map_lag.x, LEAST_PARALLAX);
    let farther = ahead_from_world(point.position) * (1.0 / parallax - 1.0);
    if farther != 0.0 {
        point.clip.z = saturate(point.clip.z + (view.clip_from_world * vec4(view.forward * farther, 0.0)).z);
    }
    return point;
}

@fragment
fn fragment_main(point: MeshPoint) {
#ifdef QUEUE_BLENDED
    if coverage(point) < MOSTLY_SOLID {
        discard;
    }
#endif
    cut_out(point);
}
