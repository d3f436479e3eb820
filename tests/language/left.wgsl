// Six vertices that cover the left of the target, as far as `edge` in clip space.

struct Params { edge: f32, depth: f32, color: vec4<f32> }
var<uniform> params: Params;

@vertex
fn vertex_main(@builtin(vertex_index) index: u32) -> @builtin(position) vec4<f32> {
    let corner = array(0u, 1u, 2u, 2u, 1u, 3u)[index];
    return vec4(select(-1.0, params.edge, corner % 2u == 1u), select(-1.0, 1.0, corner >= 2u), params.depth, 1.0);
}

@fragment
fn fragment_main() -> @location(0) vec4<f32> {
    return params.color;
}
