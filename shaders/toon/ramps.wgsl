// The ramp's three strips. Each is the material's, or else the environment's, or else built in.
// Without the def RAMPS, values pass through and shading is smooth.

var diffuse_ramp_texture: texture_2d<f32>;
var specular_ramp_texture: texture_2d<f32>;
var occlusion_ramp_texture: texture_2d<f32>;
var environment_diffuse_ramp: texture_2d<f32>;
var environment_specular_ramp: texture_2d<f32>;
var environment_occlusion_ramp: texture_2d<f32>;

fn read_strip(strip: texture_2d<f32>, value: f32) -> vec4<f32> {
    let width = textureDimensions(strip).x;
    return textureLoad(strip, vec2(min(u32(saturate(value) * f32(width)), width - 1u), 0u), 0);
}

// A texture that the scene lacks is one texel.
fn strip_or(strip: texture_2d<f32>, value: f32, built_in: vec4<f32>) -> vec4<f32> {
    return select(built_in, read_strip(strip, value), textureDimensions(strip).x > 1u);
}

// The share of a light that arrives, and in alpha how far out of the shade the surface is.
fn diffuse_ramp(value: f32) -> vec4<f32> {
#ifndef RAMPS
    return vec4(saturate(value));
#else ifdef HAS_DIFFUSE_RAMP_TEXTURE
    return read_strip(diffuse_ramp_texture, value);
#else
    // The half tone leans to red and the brightest band to yellow, as a pixel artist's do.
    var band = vec4(0.0);
    band = select(band, vec4(0.33, 0.26, 0.2, 0.4), value > 0.12);
    band = select(band, vec4(0.66, 0.63, 0.58, 1.0), value > 0.39);
    band = select(band, vec4(1.0, 0.95, 0.78, 1.0), value > 0.73);
    return strip_or(environment_diffuse_ramp, value, band);
#endif
}

fn specular_ramp(value: f32) -> vec3<f32> {
#ifndef RAMPS
    return vec3(saturate(value));
#else ifdef HAS_SPECULAR_RAMP_TEXTURE
    return read_strip(specular_ramp_texture, value).rgb;
#else
    return strip_or(environment_specular_ramp, value, vec4(step(0.5, value))).rgb;
#endif
}

// From 0, closed in, to 1, open.
fn occlusion_ramp(value: f32) -> vec3<f32> {
#ifndef RAMPS
    return vec3(mix(0.4, 1.0, value));
#else ifdef HAS_OCCLUSION_RAMP_TEXTURE
    return read_strip(occlusion_ramp_texture, value).rgb;
#else
    return strip_or(environment_occlusion_ramp, value, select(vec4(0.66, 0.64, 0.76, 1.0), vec4(1.0), value > 0.55)).rgb;
#endif
}
