// A typical screen pass, in both forms.

@group(0) @binding(0) var source: texture_2d<f32>;
@group(0) @binding(1) var result: texture_storage_2d<rgba16float, write>;

fn blurred(pixel: vec2<u32>) -> vec4<f32> {
    var sum = vec4(0.0);
    for (var tap = 0u; tap < 12u; tap++) {
        sum += sqrt(textureLoad(source, (pixel + vec2(tap % 4u, tap / 4u)) % 256u, 0));
    }
    return sum;
}

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> @builtin(position) vec4<f32> {
    return vec4(f32(index & 1u) * 4.0 - 1.0, 1.0 - f32(index >> 1u) * 4.0, 0.0, 1.0);
}

@fragment
fn fragment(@builtin(position) at: vec4<f32>) -> @location(0) vec4<f32> {
    return blurred(vec2<u32>(at.xy));
}

@compute @workgroup_size(8, 8)
fn compute(@builtin(global_invocation_id) id: vec3<u32>) {
    textureStore(result, id.xy, blurred(id.xy));
}
