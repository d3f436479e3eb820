// Enlarges one level of the bloom chain, and merges it with the next larger.

#import framewright::color::clamp_hdr

// Four bilinear taps this many texels out blur as much as a 3x3 tent.
const REACH: f32 = 0.75;

struct Params {
    // How many levels `smaller` is already the mean of.
    smaller_levels: f32,
}

var<uniform> params: Params;
var larger: texture_2d<f32>;
var smaller: texture_2d<f32>;
var linear_clamp: sampler;

fn tap(uv: vec2<f32>, x: f32, y: f32) -> vec3<f32> {
    let at = uv + vec2(x, y) * REACH / vec2<f32>(textureDimensions(smaller));
    return textureSampleLevel(smaller, linear_clamp, at, 0.0).rgb;
}

@fragment
fn main(@location(0) uv: vec2<f32>, @builtin(position) pixel: vec4<f32>) -> @location(0) vec4<f32> {
    let wide = (tap(uv, -1.0, -1.0) + tap(uv, 1.0, -1.0) + tap(uv, -1.0, 1.0) + tap(uv, 1.0, 1.0)) / 4.0;
    let narrow = textureLoad(larger, vec2<u32>(pixel.xy), 0).rgb;
#ifdef NORMALIZE
    return vec4(mix(wide, narrow, 1.0 / (params.smaller_levels + 1.0)), 1.0);
#else
    return vec4(clamp_hdr(wide + narrow), 1.0);
#endif
}
