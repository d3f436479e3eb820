// Lights blended surfaces. They are not in the depth buffer, so each looks up its own shadow.

#import framewright::material::{coverage, project, surface}
#import framewright::mesh::{MeshPoint, Vertex, seen_side}
#import framewright::shading::shade
#import framewright::shadows::sunlight_at

@vertex
fn vertex_main(vertex: Vertex) -> MeshPoint {
    return project(vertex);
}

@fragment
fn fragment_main(
    interpolated: MeshPoint,
    @builtin(front_facing) front_facing: bool,
) -> @location(0) vec4<f32> {
    let point = seen_side(interpolated, front_facing);
#ifdef SHADOWS
    let sun = sunlight_at(point.position);
#else
    let sun = 1.0;
#endif
    return vec4(shade(surface(point), point.position, point.clip.xy, sun), saturate(coverage(point)));
}
