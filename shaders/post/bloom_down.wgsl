// Halves an image with Jimenez's 13 taps, which overlap enough that a moving spark does not
// flicker, or with the inner four of them. With BRIGHT_PASS, only light above the threshold is kept.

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

fn bright_texel(texel: vec2<f32>) -> vec3<f32> {
    let inside = clamp(vec2<i32>(texel), vec2(0), vec2<i32>(textureDimensions(source)) - 1);
    return bright_part(finite_or_black(textureLoad(source, inside, 0).rgb));
}

// A bilinear sample of the texels' bright parts, whose total is the same wherever a spark lies.
fn filter_bright_texels(uv: vec2<f32>) -> vec3<f32> {
    let at = uv * vec2<f32>(textureDimensions(source)) - 0.5;
    let low = floor(at);
    let top = mix(bright_texel(low), bright_texel(low + vec2(1.0, 0.0)), at.x - low.x);
    let bottom = mix(bright_texel(low + vec2(0.0, 1.0)), bright_texel(low + 1.0), at.x - low.x);
    return mix(top, bottom, at.y - low.y);
}

// The mean of four texels, `x` and `y` texels away from `uv`.
fn tap(uv: vec2<f32>, x: f32, y: f32) -> vec3<f32> {
    let at = uv + vec2(x, y) / vec2<f32>(textureDimensions(source));
#ifdef PER_PIXEL
    return filter_bright_texels(at);
#else ifdef BRIGHT_PASS
    // One NaN let into the chain would grow to cover the screen.
    return bright_part(finite_or_black(textureSampleLevel(source, linear_clamp, at, 0.0).rgb));
#else
    return textureSampleLevel(source, linear_clamp, at, 0.0).rgb;
#endif
}

@fragment
fn main(@location(0) uv: vec2<f32>) -> @location(0) vec4<f32> {
    let inner = tap(uv, -1.0, -1.0) + tap(uv, 1.0, -1.0) + tap(uv, -1.0, 1.0) + tap(uv, 1.0, 1.0);
#if TAPS == 4
    return vec4(inner / 4.0, 1.0);
#else
    let edges = tap(uv, 0.0, -2.0) + tap(uv, -2.0, 0.0) + tap(uv, 2.0, 0.0) + tap(uv, 0.0, 2.0);
    let corners = tap(uv, -2.0, -2.0) + tap(uv, 2.0, -2.0) + tap(uv, -2.0, 2.0) + tap(uv, 2.0, 2.0);
    return vec4((tap(uv, 0.0, 0.0) + inner) / 8.0 + edges / 16.0 + corners / 32.0, 1.0);
#endif
}
