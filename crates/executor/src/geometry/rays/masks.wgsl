// Packs a texture's alpha into bytes, sixteen for each invocation.

@group(0) @binding(0) var<storage, read_write> quads: array<vec4<u32>>;
@group(0) @binding(1) var picture: texture_2d<f32>;
// The quad that has the mask's width, height, sampler and mip.
@group(0) @binding(2) var<uniform> start: u32;

@compute @workgroup_size(64)
fn main(@builtin(global_invocation_id) id: vec3<u32>, @builtin(num_workgroups) groups: vec3<u32>) {
    let index = id.y * groups.x * 64u + id.x;
    let header = quads[start];
    if 16u * index >= header.x * header.y {
        return;
    }
    var packed = vec4(0u);
    for (var byte = 0u; byte < 16u; byte++) {
        let texel = 16u * index + byte;
        let alpha = textureLoad(picture, vec2(texel % header.x, texel / header.x), header.w).a;
        packed[byte / 4u] |= u32(round(saturate(alpha) * 255.0)) << (8u * (byte % 4u));
    }
    quads[start + 1u + index] = packed;
}
