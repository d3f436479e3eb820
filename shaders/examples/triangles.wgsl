// Gives each part of a mesh a hue, and each of its triangles a shade.

#import framewright::geometry::{PART_TRIANGLES, pull_vertex, pulled_triangle}
#import framewright::material::project
#import framewright::noise::hash_cell

struct Corner {
    @builtin(position) @invariant clip: vec4<f32>,
    @location(0) @interpolate(flat) object_and_triangle: vec2<i32>,
}

@vertex
fn vertex_main(@location(0) object: u32, @builtin(vertex_index) corner: u32) -> Corner {
    return Corner(project(pull_vertex(object, corner)).clip, vec2<i32>(vec2(object, pulled_triangle(object, corner))));
}

@fragment
fn fragment_main(corner: Corner) -> @location(0) vec4<f32> {
    let part = corner.object_and_triangle / vec2(1, i32(PART_TRIANGLES));
    let hue = 0.55 + 0.45 * cos(6.28 * hash_cell(part) + vec3(0.0, 2.1, 4.2));
    return vec4(hue * mix(0.4, 1.0, hash_cell(corner.object_and_triangle)), 1.0);
}
