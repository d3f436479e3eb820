#import framewright::geometry::{PART_TRIANGLES, part_at, pull_vertex, pulled_triangle}
#import framewright::material::project

struct Params { rule: u32 }
struct Corner {
    @builtin(position) clip: vec4<f32>,
    @location(0) @interpolate(flat) numbers: vec2<u32>,
}

var<uniform> params: Params;
var<storage, read_write> flags: array<u32>;

@compute @workgroup_size(64)
fn choose(@builtin(global_invocation_id) id: vec3<u32>) {
    let part = part_at(id.x);
    flags[id.x] = u32(part.exists && (part.object + part.first_triangle / PART_TRIANGLES) % 3u != params.rule);
}

@vertex
fn vertex_main(@location(0) object: u32, @builtin(vertex_index) corner: u32) -> Corner {
    return Corner(project(pull_vertex(object, corner)).clip, vec2(object, pulled_triangle(object, corner)));
}

@fragment
fn fragment_main(corner: Corner) -> @location(0) vec4<f32> {
    return vec4(vec2<f32>(corner.numbers), 0.0, 1.0);
}
