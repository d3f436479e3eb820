// Lays the lit reflections over the water.

#import framewright::color::{clamp_hdr, largest_channel}

// How far a reflection takes the water's hue.
const STAIN: f32 = 0.3;

struct Params {
    reflectance: f32,
}

var<uniform> params: Params;
var source: texture_2d<f32>;
var water: texture_2d<f32>;
var water_color: texture_2d<f32>;
var albedo: texture_2d<f32>;
var emissive: texture_2d<f32>;
var light: texture_2d<f32>;

@fragment
fn main(@builtin(position) pixel: vec4<f32>) -> @location(0) vec4<f32> {
    let at = vec2<u32>(pixel.xy);
    let beneath = textureLoad(source, at, 0);
    let painted = textureLoad(albedo, at, 0);
    let lit = painted.rgb * clamp_hdr(textureLoad(light, at, 0).rgb) + textureLoad(emissive, at, 0).rgb;
    let color = textureLoad(water_color, at, 0).rgb + 1e-3;
    let stain = mix(vec3(1.0), color / largest_channel(color), STAIN);
    let share = params.reflectance * textureLoad(water, at, 0).b;
    return vec4(clamp_hdr(beneath.rgb * (1.0 - share * painted.a) + share * stain * lit * beneath.a), beneath.a);
}
