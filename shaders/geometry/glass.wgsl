// Lights transmissive surfaces, and shows the backdrop through them.

#define LAYERED
#define REFRACTS

#import framewright::background::with_glow
#import framewright::billboards::stand_up
#import framewright::layered::stack_layers
#import framewright::material::{coverage, project, surface}
#import framewright::mesh::{MeshPoint, Vertex, seen_side}
#import framewright::pass_camera::load_under
#import framewright::refraction::{backdrop, transmitted_light}
#import framewright::shading::shade
#import framewright::shadows::sunlight_at

@vertex
fn vertex_main(vertex: Vertex) -> MeshPoint {
    return stand_up(project(vertex));
}

@fragment
fn fragment_main(interpolated: MeshPoint, @builtin(front_facing) front_facing: bool) -> @location(0) vec4<f32> {
    let point = seen_side(interpolated, front_facing);
    let seen = stack_layers(surface(point), point);
    let covered = saturate(coverage(point));
    if covered == 0.0 {
        discard;
    }
#ifdef SHADOWS
    let sun = sunlight_at(point.position);
#else
    let sun = 1.0;
#endif
    let through = transmitted_light(point);
    let color = with_glow(through, shade(seen, point.position, point.clip.xy, sun));
    return mix(load_under(backdrop, point.clip.xy), color, covered);
}
