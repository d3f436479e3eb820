#import framewright::debug
#import framewright::material::project
#import framewright::mesh::{MeshPoint, Vertex}

var half: texture_2d<f32>;

@vertex
fn vertex_main(vertex: Vertex) -> MeshPoint {
    debug::assert(vertex.object < 2u, vertex.object);
    return project(vertex);
}

@fragment
fn fragment_main(point: MeshPoint) -> @location(0) vec4<f32> {
    debug::print(point.object);
    return 2.0 * textureLoad(half, vec2<i32>(point.clip.xy) / 2, 0);
}
