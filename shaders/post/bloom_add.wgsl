// Adds the finished glow to the picture, or with GLOW_ONLY, to black.

#import framewright::background::with_glow
#import framewright::color::clamp_hdr

struct Params {
    strength: f32,
}

var<uniform> params: Params;
var source: texture_2d<f32>;
var glow: texture_2d<f32>;
var linear_clamp: sampler;

@fragment
fn main(@location(0) uv: vec2<f32>) -> @location(0) vec4<f32> {
#ifdef GLOW_ONLY
    let sharp = vec4(0.0);
#else
    let sharp = textureLoad(source, vec2<u32>(uv * vec2<f32>(textureDimensions(source))), 0);
#endif
    let soft = textureSampleLevel(glow, linear_clamp, uv, 0.0).rgb;
    let sum = with_glow(sharp, soft * params.strength);
    return vec4(clamp_hdr(sum.rgb), sum.a);
}
