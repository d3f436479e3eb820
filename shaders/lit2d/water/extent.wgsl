// Marks where water lies: its own pixels, less the tiles that lie flat over it as its banks.

#import framewright::material::{coverage, cut_out, project, surface}
#import framewright::mesh::{MeshPoint, Vertex}
#import "../foot.wgsl"::standing
#import "reflective.wgsl"::{reflectivity, reflectivity_at}

struct Object {
    map_tile: u32,
}

var<storage> objects: array<Object>;

@vertex
fn vertex_main(vertex: Vertex) -> MeshPoint {
    var point = project(vertex);
    let has_water = reflectivity(vertex.object) > 0.0;
    let is_bank = objects[vertex.object].map_tile != 0u && standing(vertex.object) == 0.0;
    point.clip = select(vec4(0.0, 0.0, -1.0, 1.0), point.clip, has_water || is_bank);
    return point;
}

@fragment
fn fragment_main(point: MeshPoint) -> @location(0) vec4<f32> {
    let is_water = reflectivity_at(point.object, surface(point).base_color) > 0.0;
#ifdef QUEUE_BLENDED
    if coverage(point) <= select(0.5, 0.0, is_water) {
        discard;
    }
#endif
    cut_out(point);
    return vec4(f32(is_water));
}
