// Halves an image with Jimenez's 13 taps, which overlap enough that a moving spark does not
// flicker. With BRIGHT_PASS, only light above the threshold is kept.

#import framewright::color::{finite_or_black, largest_channel}
#import framewright::math::square

struct Params {
    threshold: f32,
    knee: f32,
}

var<uniform> params: Params;
var source: texture_2d<f32>;
var linear_clamp: sampler;

// Scales all channels alike, so hue is kept. The knee rounds the corner at the threshold.
fn bright_part(color: vec3<f32>) -> vec3<f32> {
    let brightness = largest_channel(color);
    let excess = brightness - params.threshold;
    let eased = square(clamp(excess + params.knee, 0.0, 2.0 * params.knee)) / (4.0 * params.knee + 1e-4);
    return color * (max(eased, excess) / max(brightness, 1e-4));
}

// The mean of four texels, `x` and `y` texels away from `uv`.
fn tap(uv: vec2<f32>, x: f32, y: f32) -> vec3<f32> {
    let at = uv + vec2(x, y) / vec2<f32>(textureDimensions(source));
    let color = textureSampleLevel(source, linear_clamp, at, 0.0).rgb;
#ifdef BRIGHT_PASS
    // One NaN let into the chain would grow to cover the screen.
    return bright_part(finite_or_black(color));
#else
    return color;
#endif
}

@fragment
fn main(@location(0) uv: vec2<f32>) -> @location(0) vec4<f32> {
    let inner = tap(uv, -1.0, -1.0) + tap(uv, 1.0, -1.0) + tap(uv, -1.0, 1.0) + tap(uv, 1.0, 1.0);
    let edges = tap(uv, 0.0, -2.0) + tap(uv, -2.0, 0.0) + tap(uv, 2.0, 0.0) + tap(uv, 0.0, 2.0);
    let corners = tap(uv, -2.0, -2.0) + tap(uv, 2.0, -2.0) + tap(uv, -2.0, 2.0) + tap(uv, 2.0, 2.0);
    return vec4((tap(uv, 0.0, 0.0) + inner) / 8.0 + edges / 16.0 + corners / 32.0, 1.0);
}
