// A copy of the depth buffer, for blended_depth.wgsl to add to.

var depth: texture_depth_2d;

@fragment
fn main(@builtin(position) pixel: vec4<f32>) -> @builtin(frag_depth) f32 {
    return textureLoad(depth, vec2<u32>(pixel.xy), 0);
}
