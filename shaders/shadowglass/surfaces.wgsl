// Records surfaces for paint.wgsl. With SNAPPED, it records figures: see figure_grid.wgsl.

#define MOTION_VECTORS
#define CUSTOM_VARYING

#import framewright::material::{project, surface}
#import framewright::mesh::{MeshPoint, Vertex, seen_side}
#import framewright::view::view
#import "distance.wgsl"::range_of
#import "overbright.wgsl"::packed
#import "solid.wgsl"::keep_if_solid
#import "tick.wgsl"::rewind_to_tick
#ifdef SNAPPED
#import "figure_grid.wgsl"::{onto_grid, remainder_at}

struct Figure { anchor: vec3<f32> }
var<storage> objects: array<Figure>;
#endif

struct Recorded {
    @location(0) base_color: vec4<f32>,     // alpha is the occlusion
    @location(1) normal: vec4<f32>,
    @location(2) glow: vec4<f32>,
#ifdef SNAPPED
    @location(3) remainder: vec4<f32>,      // and then metres from the eye
#endif
}

@vertex
fn vertex_main(vertex: Vertex) -> MeshPoint {
    rewind_to_tick();
    var point = project(vertex);
#ifdef SNAPPED
#ifdef STILL
    let remainder = remainder_at(vec3(0.0));
#else
    let remainder = remainder_at(objects[vertex.object].anchor);
#endif
    point.clip = onto_grid(point.clip, remainder);
    point.custom = vec4(remainder, 0.0, 0.0);
#endif
    return point;
}

@fragment
fn fragment_main(interpolated: MeshPoint, @builtin(front_facing) front_facing: bool) -> Recorded {
    rewind_to_tick();
    let point = seen_side(interpolated, front_facing);
    let seen = surface(point);
    keep_if_solid(point);
    var out: Recorded;
    out.base_color = vec4(seen.base_color, seen.occlusion);
    out.normal = vec4(seen.normal * 0.5 + 0.5, 1.0);
    out.glow = packed(seen.emissive);
#ifdef SNAPPED
    out.remainder = vec4(point.custom.xy, range_of(point.position - view.origin), 1.0);
#endif
    return out;
}
