// Writes each surface's normal, with its normal map, in the camera's space.

#import framewright::material::{cut_out, project, surface}
#import framewright::mesh::{MeshPoint, Vertex, seen_side}
#import framewright::view::view

@vertex
fn vertex_main(vertex: Vertex) -> MeshPoint {
    return project(vertex);
}

@fragment
fn fragment_main(interpolated: MeshPoint, @builtin(front_facing) front_facing: bool) -> @location(0) vec4<f32> {
    let point = seen_side(interpolated, front_facing);
    let normal = surface(point).normal;
    cut_out(point);
    return vec4((vec4(normal, 0.0) * view.world_from_view).xyz, 1.0);
}
