// Shows one stage as it is, clipped at white.

#import framewright::color::linear_from_srgb

struct Params {
    margin: u32,
    is_normal: u32,     // shown as in a normal map
}

var<uniform> params: Params;
var source: texture_2d<f32>;

@fragment
fn main(@builtin(position) pixel: vec4<f32>) -> @location(0) vec4<f32> {
    let value = textureLoad(source, vec2<u32>(pixel.xy) + params.margin, 0).rgb;
    return vec4(select(value, linear_from_srgb(value * 0.5 + 0.5), params.is_normal != 0u), 1.0);
}
