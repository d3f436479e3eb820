// Lights blended surfaces. They are not in the depth buffer, so each looks up its own shadow.

// Here glass is only a tint; geometry/glass.wgsl refracts.
#ifdef HAS_LAYERS
#ifndef HAS_TRANSMISSION
#define LAYERED
#import framewright::layered::stack_layers
#endif
#endif
#import framewright::billboards::{clearance, reach_of, stand_up}
#import framewright::fog::through_fog
#import framewright::lights::lights
#import framewright::material::{coverage, project, surface}
#import framewright::mesh::{MeshPoint, Vertex, seen_side}
#import framewright::pass_camera::pass_camera
#import framewright::shading::{own_reach, shade}
#import framewright::shadows::sunlight_at
#import framewright::view::ahead_from_world

@vertex
fn vertex_main(vertex: Vertex) -> MeshPoint {
    return stand_up(project(vertex));
}

@fragment
fn fragment_main(
    interpolated: MeshPoint,
    @builtin(front_facing) front_facing: bool,
) -> @location(0) vec4<f32> {
    let point = seen_side(interpolated, front_facing);
    var receiver = point.position;
#ifdef BILLBOARDS
#ifdef SPLIT_SPRITE
    // The sprite's solid texels cast a shadow, which must miss the rest of it.
    own_reach = reach_of(point);
    receiver -= lights[0].direction * clearance(own_reach, -lights[0].direction);
#endif
#endif
#ifdef SHADOWS
    let sun = sunlight_at(receiver);
#else
    let sun = 1.0;
#endif
    var seen = surface(point);
#ifdef LAYERED
    seen = stack_layers(seen, point);
#endif
    var color = shade(seen, point.position, point.clip.xy, sun);
#ifdef FOG
    color = through_fog(color, point.clip.xy / pass_camera.resolution, ahead_from_world(point.position));
#endif
    return vec4(color, saturate(coverage(point)));
}
