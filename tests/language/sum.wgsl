var first: texture_2d<f32>;
var second: texture_2d<f32>;
var nearest_clamp: sampler;

@fragment
fn main(@location(0) uv: vec2<f32>) -> @location(0) vec4<f32> {
    return textureSample(first, nearest_clamp, uv) + textureSample(second, nearest_clamp, uv);
}
