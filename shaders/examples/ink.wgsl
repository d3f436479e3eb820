// Draws meshes in one flat colour.

#import framewright::material::project
#import framewright::mesh::Vertex

struct Params {
    ink: vec4<f32>,
}

var<uniform> params: Params;

@vertex
fn vertex_main(vertex: Vertex) -> @builtin(position) vec4<f32> {
    return project(vertex).clip;
}

@fragment
fn fragment_main() -> @location(0) vec4<f32> {
    return params.ink;
}
