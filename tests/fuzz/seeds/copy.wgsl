var source: texture_2d<f32>;
var linear_clamp: sampler;

@fragment
fn main(@location(0) uv: vec2<f32>) -> @location(0) vec4<f32> {
    return textureSample(source, linear_clamp, uv);
}
