// Records the nearest water at each pixel. Water cuts through sprites, so it keeps its true depth.

#import framewright::material::{coverage, surface}
#import framewright::mesh::{MeshPoint, Vertex, seen_side}
#import framewright::view::ahead_from_world
#import "sprite.wgsl"::project_to_grid

struct Water {
    // Metres ahead, the material's row, and how level the surface is.
    @location(0) place: vec4<f32>,
    @location(1) color: vec4<f32>,
}

@vertex
fn vertex_main(vertex: Vertex) -> MeshPoint {
    return project_to_grid(vertex);
}

@fragment
fn fragment_main(interpolated: MeshPoint, @builtin(front_facing) front_facing: bool) -> Water {
    let point = seen_side(interpolated, front_facing);
    return Water(
        vec4(ahead_from_world(point.position), f32(point.material), point.normal.y, 0.0),
        vec4(surface(point).base_color, coverage(point)),
    );
}
