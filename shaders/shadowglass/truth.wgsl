// Each pixel's distance ahead of the camera, and a number for its mesh that is never 0.

#import framewright::material::project
#import framewright::mesh::{MeshPoint, Vertex, seen_side}
#import framewright::view::ahead_from_world
#import "solid.wgsl"::keep_if_solid

@vertex
fn vertex_main(vertex: Vertex) -> MeshPoint {
    return project(vertex);
}

@fragment
fn fragment_main(point: MeshPoint, @builtin(front_facing) front_facing: bool) -> @location(0) vec2<f32> {
    keep_if_solid(seen_side(point, front_facing));
    return vec2(ahead_from_world(point.position), f32(point.object + 1u));
}
