// Depth alone, on the materials' clock.

#define MOTION_VECTORS

#import framewright::material::{cut_out, project}
#import framewright::mesh::{MeshPoint, Vertex, seen_side}
#import "tick.wgsl"::rewind_to_tick

// Only a material's own shader can need the clock. A kept shadow map goes stale for any that reads it.
@vertex
fn vertex_main(vertex: Vertex) -> MeshPoint {
#ifdef MATERIAL_DISPLACE
    rewind_to_tick();
#endif
    return project(vertex);
}

#ifndef QUEUE_OPAQUE
@fragment
fn fragment_main(interpolated: MeshPoint, @builtin(front_facing) front_facing: bool) {
#ifdef MATERIAL_COVERAGE
    rewind_to_tick();
#endif
    cut_out(seen_side(interpolated, front_facing));
}
#endif
