// How a surface reflects light: Burley's diffuse term plus a GGX microfacet highlight.

#import framewright::color::largest_channel
#import framewright::math::{PI, square}

// What most non-metals reflect when seen head-on.
const DIELECTRIC_REFLECTANCE: f32 = 0.04;
// Any smoother, and a light's highlight is too small for a pixel to find.
const MIN_ROUGHNESS: f32 = 0.089;

// What a material says about one point.
struct Surface {
    base_color: vec3<f32>,
    normal: vec3<f32>,      // in world space, one unit long
    roughness: f32,
    metallic: f32,
    occlusion: f32,         // the share of ambient light that arrives
    emissive: vec3<f32>,
}

// A surface seen from one direction: all that is the same for every light.
struct Brdf {
    normal: vec3<f32>,
    to_eye: vec3<f32>,
    n_dot_v: f32,
    view_edge: f32,
    alpha: f32,
    diffuse: vec3<f32>,
    head_on: vec3<f32>,     // specular reflectance, F0
    grazing: vec3<f32>,     // F90
}

// Shows `color` whatever the lights: a black metal reflects nothing, so only its glow is left.
fn unlit_surface(color: vec3<f32>, normal: vec3<f32>) -> Surface {
    return Surface(vec3(0.0), normal, 1.0, 1.0, 1.0, color);
}

// Schlick's curve: 0 head-on, rising steeply to 1 at a grazing angle.
fn edge_weight(cosine: f32) -> f32 {
    let x = 1.0 - cosine;
    return square(square(x)) * x;
}

fn make_brdf(surface: Surface, to_eye: vec3<f32>) -> Brdf {
    let roughness = clamp(surface.roughness, MIN_ROUGHNESS, 1.0);
    let metallic = saturate(surface.metallic);
    let reflectance = mix(vec3(DIELECTRIC_REFLECTANCE), surface.base_color, metallic);
    // GGX counts one bounce, and so loses about 0.55 * roughness of the light. Put that back.
    let gain = 1.0 + reflectance * (1.0 / (1.0 - 0.55 * roughness) - 1.0);

    var brdf: Brdf;
    brdf.normal = surface.normal;
    brdf.to_eye = to_eye;
    // Interpolated and mapped normals can lean away from the eye. Taking those as edge-on would
    // make them glare.
    brdf.n_dot_v = clamp(abs(dot(surface.normal, to_eye)), 1e-4, 1.0);
    brdf.view_edge = edge_weight(brdf.n_dot_v);
    brdf.alpha = square(roughness);
    brdf.diffuse = surface.base_color * (1.0 - metallic) / PI;
    brdf.head_on = reflectance * gain;
    // No real material reflects under 2%, so less than that fades the highlight out altogether.
    brdf.grazing = saturate(50.0 * largest_channel(reflectance)) * gain;
    return brdf;
}

fn fresnel(brdf: Brdf, cosine: f32) -> vec3<f32> {
    return mix(brdf.head_on, brdf.grazing, edge_weight(cosine));
}

// The radiance sent to the eye for each unit of light that comes from `to_light`.
fn reflected(brdf: Brdf, to_light: vec3<f32>) -> vec3<f32> {
    let n_dot_l = saturate(dot(brdf.normal, to_light));
    let halfway = to_light + brdf.to_eye;
    let length_squared = max(dot(halfway, halfway), 1e-8);
    let inverse_length = inverseSqrt(length_squared);
    let n_dot_h = saturate(dot(brdf.normal, halfway) * inverse_length);
    let l_dot_h = 0.5 * length_squared * inverse_length;

    // GGX's distribution times Hammon's fit to Smith's visibility, sharing one division.
    let alpha_squared = square(brdf.alpha);
    let spread = square(n_dot_h) * (alpha_squared - 1.0) + 1.0;
    let masking = mix(2.0 * n_dot_l * brdf.n_dot_v, n_dot_l + brdf.n_dot_v, brdf.alpha);
    let highlight = alpha_squared / (2.0 * PI * square(spread) * masking);

    // At grazing angles, smooth surfaces darken and rough ones throw light back.
    let edge_gain = 2.0 * brdf.alpha * square(l_dot_h) - 0.5;
    let scatter = (1.0 + edge_gain * edge_weight(n_dot_l)) * (1.0 + edge_gain * brdf.view_edge);

    return (brdf.diffuse * scatter + highlight * fresnel(brdf, l_dot_h)) * n_dot_l;
}
