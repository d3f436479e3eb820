// Records surfaces for paint.wgsl.

#define MOTION_VECTORS

#import framewright::material::project
#import framewright::mesh::{MeshPoint, Vertex, seen_side}
#import "record.wgsl"::{Recorded, record}
#import "tick.wgsl"::rewind_to_tick

@vertex
fn vertex_main(vertex: Vertex) -> MeshPoint {
    rewind_to_tick();
    return project(vertex);
}

@fragment
fn fragment_main(interpolated: MeshPoint, @builtin(front_facing) front_facing: bool) -> Recorded {
    rewind_to_tick();
    return record(seen_side(interpolated, front_facing));
}
