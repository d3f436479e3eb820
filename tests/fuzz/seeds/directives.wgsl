#import framewright::color::clamp_hdr
#import framewright::tonemap::{
    aces,
    reinhard as soft,
}
#define TAPS 3

struct Params { gain: f32, tint: vec3<f32> }
@group(0) @binding(7) var<uniform> params: Params;
var source: texture_2d<f32>;
const LIFT: f32 = 0.25; /* a comment */

@fragment
fn main(@builtin(position) at: vec4<f32>) -> @location(0) vec4<f32> {
    var color = clamp_hdr(textureLoad(source, vec2<i32>(at.xy), 0).rgb) * f32(#{TAPS});
#if TAPS > 2
    color = aces(color * params.gain);
#else ifdef SOFT
    color = soft(color);
#else
    color += LIFT;
#endif
    return vec4(color * params.tint, 1.0);
}
