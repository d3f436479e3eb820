// Records surfaces for lighting/deferred.wgsl. Position is not stored: depth gives it back.

#import framewright::billboards::stand_up
#import framewright::color::HALF_MAX
#import framewright::material::{cut_out, project, surface}
#import framewright::mesh::{MeshPoint, Vertex, seen_side}

struct GBuffer {
    @location(0) base_color: vec4<f32>,
    @location(1) normal: vec4<f32>,
    @location(2) finish: vec4<f32>,
    @location(3) emissive: vec4<f32>,
}

@vertex
fn vertex_main(vertex: Vertex) -> MeshPoint {
    return stand_up(project(vertex));
}

@fragment
fn fragment_main(interpolated: MeshPoint, @builtin(front_facing) front_facing: bool) -> GBuffer {
    let point = seen_side(interpolated, front_facing);
    let seen = surface(point);
    cut_out(point);
    return GBuffer(
        vec4(seen.base_color, 1.0),
        vec4(seen.normal, 1.0),
        vec4(seen.roughness, seen.metallic, seen.occlusion, 1.0),
        vec4(min(seen.emissive, vec3(HALF_MAX)), 1.0),
    );
}
