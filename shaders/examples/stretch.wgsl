// Stretches the part of a target that a view's `viewport` covers.

struct Scaled {
    viewport: vec2<f32>,
}

var<uniform> scaled: Scaled;
var drawn: texture_2d<f32>;
var linear_clamp: sampler;

@fragment
fn main(@location(0) uv: vec2<f32>) -> @location(0) vec4<f32> {
    let size = vec2<f32>(textureDimensions(drawn));
    // The filter must not reach past the last texel that was drawn.
    let last = (ceil(scaled.viewport * size) - 0.5) / size;
    return textureSampleLevel(drawn, linear_clamp, min(uv * scaled.viewport, last), 0.0);
}
