@vertex
fn vertex_main(@builtin(vertex_index) index: u32) -> @builtin(position) vec4<f32> {
    return vec4(f32(index & 1u), f32(index >> 1u), 0.5, 1.0);
}

@fragment
fn fragment_main() -> @location(0) vec4<f32> {
    return vec4(1.0);
}
