// Depth alone, for a prepass or a shadow map.

#import framewright::billboards::stand_up
#import framewright::material::{cut_out, project}
#import framewright::mesh::{MeshPoint, Vertex, seen_side}

#ifdef QUEUE_OPAQUE

// With no holes to cut, there is no fragment stage and nothing to pass to one.
@vertex
fn vertex_main(vertex: Vertex) -> @builtin(position) @invariant vec4<f32> {
    return stand_up(project(vertex)).clip;
}

#else

@vertex
fn vertex_main(vertex: Vertex) -> MeshPoint {
    return stand_up(project(vertex));
}

@fragment
fn fragment_main(interpolated: MeshPoint, @builtin(front_facing) front_facing: bool) {
    cut_out(seen_side(interpolated, front_facing));
}

#endif
