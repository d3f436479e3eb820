// Multiplies the picture by a tint that deepens from an oval in its middle to its corners.

#import framewright::background::alpha_of

struct Params {
    tint: vec3<f32>,
    strength: f32,
    start: f32,
}

var<uniform> params: Params;
var source: texture_2d<f32>;

@fragment
fn main(@location(0) uv: vec2<f32>, @builtin(position) pixel: vec4<f32>) -> @location(0) vec4<f32> {
    let outward = length(uv - 0.5) * sqrt(2.0);
    let shade = params.strength * smoothstep(min(params.start, 0.99), 1.0, outward);
    let color = textureLoad(source, vec2<u32>(pixel.xy), 0);
    return vec4(color.rgb * mix(vec3(1.0), params.tint, shade), alpha_of(color));
}
