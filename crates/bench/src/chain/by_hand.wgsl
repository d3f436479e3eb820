// What the compiler adds to chain.wgsl, which stands above this text.

@group(0) @binding(2) var result: texture_storage_2d<rgba16float, write>;

struct Corner {
    @builtin(position) clip: vec4<f32>,
    @location(0) uv: vec2<f32>,
}

@vertex
fn cover(@builtin(vertex_index) index: u32) -> Corner {
    let uv = vec2(f32(index & 1u), f32(index >> 1u)) * 2.0;
    return Corner(vec4(uv * vec2(2.0, -2.0) + vec2(-1.0, 1.0), 0.0, 1.0), uv);
}

@compute @workgroup_size(8, 8)
fn compute_start(@builtin(global_invocation_id) id: vec3<u32>) {
    let size = textureDimensions(result);
    if all(id.xy < size) {
        textureStore(result, id.xy, first_color((vec2<f32>(id.xy) + 0.5) / vec2<f32>(size)));
    }
}

@compute @workgroup_size(8, 8)
fn compute_next(@builtin(global_invocation_id) id: vec3<u32>) {
    let size = textureDimensions(result);
    if all(id.xy < size) {
        textureStore(result, id.xy, next_color((vec2<f32>(id.xy) + 0.5) / vec2<f32>(size)));
    }
}
