// Marks where water lies: its own pixels, less the tiles that lie flat over it as its banks.

// `custom.x` carries whether the object is water.
#define CUSTOM_VARYING

#import framewright::material::{coverage, cut_out, project}
#import framewright::mesh::{MeshPoint, Vertex}
#import "../foot.wgsl"::standing
#import "reflective.wgsl"::reflective

struct Object {
    tile: u32,
}

var<storage> objects: array<Object>;

@vertex
fn vertex_main(vertex: Vertex) -> MeshPoint {
    var point = project(vertex);
    let is_water = reflective(vertex.object) > 0.0;
    let is_bank = objects[vertex.object].tile != 0u && standing(vertex.object) == 0.0;
    point.clip = select(vec4(0.0, 0.0, -1.0, 1.0), point.clip, is_water || is_bank);
    point.custom.x = f32(is_water);
    return point;
}

@fragment
fn fragment_main(point: MeshPoint) -> @location(0) vec4<f32> {
#ifdef QUEUE_BLENDED
    if coverage(point) <= select(0.5, 0.0, point.custom.x > 0.5) {
        discard;
    }
#endif
    cut_out(point);
    return vec4(point.custom.x);
}
