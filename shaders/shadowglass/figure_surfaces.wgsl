// Records figures for paint.wgsl, each on its own grid. With STILL, all share that of the world's origin.

#define MOTION_VECTORS
#define CUSTOM_VARYING

#import framewright::material::project
#import framewright::mesh::{MeshPoint, Vertex, seen_side}
#import framewright::view::view
#import "figure_grid.wgsl"::{onto_grid, remainder_at}
#import "range.wgsl"::range_of
#import "record.wgsl"::record
#import "tick.wgsl"::rewind_to_tick

struct Anchored { anchor: vec3<f32> }
var<storage> objects: array<Anchored>;

struct RecordedFigure {
    @location(0) base_color: vec4<f32>,
    @location(1) normal: vec4<f32>,
    @location(2) glow: vec4<f32>,
    @location(3) remainder: vec4<f32>,      // and then metres from the eye, and 1
}

@vertex
fn vertex_main(vertex: Vertex) -> MeshPoint {
    rewind_to_tick();
#ifdef STILL
    let remainder = remainder_at(vec3(0.0));
#else
    let remainder = remainder_at(objects[vertex.object].anchor);
#endif
    var point = project(vertex);
    point.clip = onto_grid(point.clip, remainder);
    point.custom = vec4(remainder, 0.0, 0.0);
    return point;
}

@fragment
fn fragment_main(point: MeshPoint, @builtin(front_facing) front_facing: bool) -> RecordedFigure {
    rewind_to_tick();
    let seen = record(seen_side(point, front_facing));
    return RecordedFigure(seen.base_color, seen.normal, seen.glow, vec4(point.custom.xy, range_of(point.position - view.origin), 1.0));
}
