// A triangle over the whole attachment. The viewport gives it its depth.

@vertex
fn main(@builtin(vertex_index) corner: u32) -> @builtin(position) vec4<f32> {
    return vec4(vec2<f32>(vec2(corner & 1u, corner >> 1u)) * 4.0 - 1.0, 0.0, 1.0);
}
