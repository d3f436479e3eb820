// Marks the pixels that stop light: a shape's inside, or a sprite's outline and all within it.

#import framewright::material::{coverage, project}
#import framewright::mesh::{MeshPoint, Vertex}
#import framewright::standard::standard_cutoff

@vertex
fn vertex_main(vertex: Vertex) -> MeshPoint {
    return project(vertex);
}

@fragment
fn fragment_main(point: MeshPoint) -> @location(0) vec4<f32> {
#ifndef QUEUE_OPAQUE
    if coverage(point) < standard_cutoff(point) {
        discard;
    }
#endif
    return vec4(1.0);
}
