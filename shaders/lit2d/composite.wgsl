// Albedo times light, plus what shines by itself.

#import framewright::background::{alpha_of, background_alpha, premultiplied}
#import framewright::color::clamp_hdr

struct Params {
    haze: f32,
}

struct Environment {
    ambient: vec3<f32>,
    background: vec3<f32>,
}

var<uniform> params: Params;
var<uniform> environment: Environment;
var albedo: texture_2d<f32>;
var emissive: texture_2d<f32>;
var light: texture_2d<f32>;

@fragment
fn main(@builtin(position) pixel: vec4<f32>) -> @location(0) vec4<f32> {
    let at = vec2<u32>(pixel.xy);
    let painted = textureLoad(albedo, at, 0);
    // Enough lights add up to infinity, and black times that is NaN.
    let arriving = clamp_hdr(textureLoad(light, at, 0).rgb);
    let lit = painted.rgb * arriving + textureLoad(emissive, at, 0).rgb;
    let behind = premultiplied(environment.background, background_alpha()) * (1.0 - painted.a);
    let alpha = alpha_of(painted + behind);
    let air = params.haze * max(arriving - environment.ambient, vec3(0.0));
    return vec4(clamp_hdr(lit + behind.rgb + air * alpha), alpha);
}
