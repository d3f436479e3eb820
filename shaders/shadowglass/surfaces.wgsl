// Records surfaces for paint.wgsl.

#import framewright::material::{project, surface}
#import framewright::mesh::{MeshPoint, Vertex, seen_side}
#import "solid.wgsl"::keep_if_solid

struct Recorded {
    @location(0) base_color: vec4<f32>,     // alpha is the occlusion
    @location(1) normal: vec4<f32>,
    @location(2) glow: vec4<f32>,
}

@vertex
fn vertex_main(vertex: Vertex) -> MeshPoint {
    return project(vertex);
}

@fragment
fn fragment_main(interpolated: MeshPoint, @builtin(front_facing) front_facing: bool) -> Recorded {
    let point = seen_side(interpolated, front_facing);
    let seen = surface(point);
    keep_if_solid(point);
    return Recorded(vec4(seen.base_color, seen.occlusion), vec4(seen.normal * 0.5 + 0.5, 1.0), vec4(seen.emissive, 1.0));
}
