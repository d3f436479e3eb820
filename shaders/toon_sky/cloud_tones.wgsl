// Turns the cloud model's light into three tones, at four strengths of haze.

#import framewright::color::srgb_from_linear

// A cloud is opaque where less than this share of the light gets through, and absent elsewhere.
const OPAQUE_BELOW: f32 = 0.75;
// The direct energy that gives the lightest tone, and the total that gives the middle one.
const LIT_ABOVE: f32 = 0.485;
const HALF_LIT_ABOVE: f32 = 0.891;
// The direct colour's share of the middle tone.
const HALF_LIT: f32 = 0.4;
const HAZE_STEPS: f32 = 4.0;

struct Params { cloud_dither: f32 }

struct Colors {
    cloud_direct: vec3<f32>,
    cloud_ambient: vec3<f32>,
    cloud_atmosphere: vec3<f32>,
}

var<uniform> params: Params;
var<uniform> environment: Colors;

// In sRGB, where an artist would mix them. `light` is a texel of `cloud_light`.
fn cloud_color(light: vec4<f32>, checker: f32) -> vec3<f32> {
    let ambient = light.g - params.cloud_dither * checker;
    let direct = light.b - params.cloud_dither * checker;
    let lit = select(select(0.0, HALF_LIT, direct + ambient > HALF_LIT_ABOVE), 1.0, direct > LIT_ABOVE);
    let tone = mix(srgb_from_linear(environment.cloud_ambient), srgb_from_linear(environment.cloud_direct), lit);
    let haze = min(floor(light.a * light.a * HAZE_STEPS), HAZE_STEPS - 1.0) / HAZE_STEPS;
    return mix(tone, srgb_from_linear(environment.cloud_atmosphere), haze);
}
