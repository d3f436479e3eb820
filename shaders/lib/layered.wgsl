// How a surface with layers answers to light. From the top: a clear coat, sheen, a highlight, and
// what is scattered or let through. Each gets only the light that those above it pass on.

#import framewright::brdf::{MIN_ROUGHNESS, Surface, edge_weight}
#import framewright::color::largest_channel
#import framewright::layers::{Layers, standard_layers}
#import framewright::math::{PI, safe_normalize, square}
#import framewright::mesh::MeshPoint
#import framewright::surroundings::surroundings
#import framewright::thin_film::film_reflectance
#import framewright::view::toward_camera

const COAT_REFLECTANCE: f32 = 0.04;
const SMOOTHEST_SHEEN: f32 = 0.1;
// It blurs by less than a pixel, and keeps the distribution finite.
const MIRROR_ROUGHNESS: f32 = 0.01;

// Bicubic fits, in the view's cosine and the roughness, to the share of even light that GGX
// reflects in one bounce, and to the part of that which has Schlick's weight.
const GGX_ALBEDO: mat4x4<f32> = mat4x4(
    1.001, 0.444, -1.267, 0.770,
    -0.544, -0.240, 6.017, -4.436,
    1.299, -5.206, -2.870, 4.745,
    -0.819, 3.348, -0.158, -1.782,
);
const GGX_EDGE_ALBEDO: mat4x4<f32> = mat4x4(
    1.226, -5.377, 7.644, -3.520,
    -3.609, 19.566, -31.884, 16.116,
    3.781, -25.304, 45.677, -24.510,
    -1.358, 11.025, -21.402, 11.931,
);
// A closer fit, in the roughness squared, to one over the first. Along a path, each bounce repeats its error.
const GGX_INVERSE_ALBEDO: mat4x4<f32> = mat4x4(
    1.090, -0.616, 1.059, -0.534,
    0.174, 6.071, -14.700, 8.446,
    -0.888, -4.964, 24.654, -17.386,
    0.717, 2.066, -11.929, 10.012,
);

// A GGX highlight seen from one direction.
struct Highlight {
    axes: mat3x3<f32>,      // the last is the normal
    to_eye: vec3<f32>,      // along those
    alphas: vec2<f32>,
    head_on: vec3<f32>,
    grazing: vec3<f32>,
    albedo: vec3<f32>,
}

// All that is the same for every light. Each colour allows for the layers above it.
struct Stack {
    layers: Layers,
    to_eye: vec3<f32>,
    least_roughness: f32,       // of its highlights, with FOLLOWS_RAYS
    coat: Highlight,
    sheen: vec3<f32>,
    sheen_alpha: f32,
    sheen_albedo: vec3<f32>,
    highlight: Highlight,
    diffuse: vec3<f32>,
    from_behind: vec3<f32>,     // scattered through
    transmitted: vec3<f32>,
    // The roughness with which it blurs what it lets through. Air would bend nothing.
    haze: f32,
}

var<private> stack: Stack;

fn layers(point: MeshPoint) -> Layers {
#ifdef MATERIAL_LAYERS
    return active_material::layers(point);
#else
    return standard_layers(point);
#endif
}

fn powers(x: f32) -> vec4<f32> {
    return vec4(1.0, x, x * x, x * x * x);
}

fn axes_of(normal: vec3<f32>, along: vec3<f32>) -> mat3x3<f32> {
    let any_way = select(vec3(1.0, 0.0, 0.0), vec3(0.0, 1.0, 0.0), abs(normal.x) > 0.9);
    let wanted = cross(normal, along);
    let across = normalize(select(wanted, cross(normal, any_way), dot(wanted, wanted) < 1e-8));
    return mat3x3(cross(across, normal), across, normal);
}

fn make_highlight(axes: mat3x3<f32>, roughness: f32, stretch: f32, head_on: vec3<f32>, grazing: vec3<f32>) -> Highlight {
    // Interpolated and mapped normals can lean away from the eye.
    var to_eye = stack.to_eye * axes;
    to_eye.z = max(abs(to_eye.z), 1e-4);
#ifdef FOLLOWS_RAYS
    let rough = clamp(roughness, max(stack.least_roughness, MIRROR_ROUGHNESS), 1.0);
    let whole = 1.0 / max(dot(powers(to_eye.z), GGX_INVERSE_ALBEDO * powers(square(rough))), 1.0);
#else
    let rough = clamp(roughness, MIN_ROUGHNESS, 1.0);
    let whole = clamp(dot(powers(to_eye.z), GGX_ALBEDO * powers(rough)), 0.3, 1.0);
#endif
    let edge = clamp(dot(powers(to_eye.z), GGX_EDGE_ALBEDO * powers(rough)), 0.0, whole);
    // Further bounces put back what one loses, as far as the surface reflects.
    let gain = 1.0 + head_on * (1.0 / whole - 1.0);
    let alphas = vec2(mix(square(rough), 1.0, square(stretch)), square(rough));
    return Highlight(axes, to_eye, alphas, head_on * gain, grazing * gain, (head_on * (whole - edge) + grazing * edge) * gain);
}

fn dimmed(highlight: Highlight, by: f32) -> Highlight {
    return Highlight(highlight.axes, highlight.to_eye, highlight.alphas, highlight.head_on * by, highlight.grazing * by, highlight.albedo * by);
}

// Readies the other functions for this point. Returns its surface, with the glow that gets out.
// With FOLLOWS_RAYS the eye is not the camera, and the pass has set `stack.to_eye` and `least_roughness`.
fn stack_layers(surface: Surface, point: MeshPoint) -> Surface {
    let given = layers(point);
    stack.layers = given;
#ifndef FOLLOWS_RAYS
    stack.to_eye = toward_camera(point.position);
#endif
    let cosine = clamp(abs(dot(surface.normal, stack.to_eye)), 1e-4, 1.0);
    var out = surface;
    var passed = 1.0;

#ifdef HAS_CLEARCOAT
    let coat = make_highlight(axes_of(given.clearcoat_normal, vec3(0.0)), given.clearcoat_roughness, 0.0, vec3(COAT_REFLECTANCE), vec3(1.0));
    stack.coat = dimmed(coat, saturate(given.clearcoat));
    passed -= stack.coat.albedo.x;
    out.emissive *= passed;
#endif

#ifdef HAS_SHEEN
    let fuzz = clamp(given.sheen_roughness, SMOOTHEST_SHEEN, 1.0);
    // A fit to the lobe's albedo, which passes 1 at the very edge.
    let albedo = (0.249 + 0.341 / fuzz) * exp2(-pow(cosine, 0.968) * (0.177 + 1.864 / fuzz));
    stack.sheen = saturate(given.sheen_color) * passed / max(albedo, 1.0);
    stack.sheen_alpha = square(fuzz);
    stack.sheen_albedo = stack.sheen * albedo;
    passed -= largest_channel(stack.sheen_albedo);
#endif

    let metallic = saturate(surface.metallic);
    let dielectric = min(square((given.ior - 1.0) / (given.ior + 1.0)) * given.specular_color, vec3(1.0));
    var head_on = mix(dielectric * saturate(given.specular), surface.base_color, metallic);
    var grazing = vec3(mix(saturate(given.specular), 1.0, metallic));
#ifdef HAS_IRIDESCENCE
    let film = film_reflectance(given.iridescence_ior, given.iridescence_thickness, head_on, cosine);
    let filmed = saturate(given.iridescence) * f32(given.iridescence_thickness > 0.0);
    head_on = mix(head_on, film, filmed);
    grazing = mix(grazing, film, filmed);
#endif
    let axes = axes_of(surface.normal, given.anisotropy_direction);
    let highlight = make_highlight(axes, surface.roughness, saturate(given.anisotropy), head_on, grazing);
    stack.highlight = dimmed(highlight, passed);

    let entering = passed * (1.0 - metallic) * saturate(1.0 - largest_channel(highlight.albedo));
    let scattered = entering * (1.0 - saturate(given.transmission));
    stack.transmitted = surface.base_color * (entering - scattered);
    stack.diffuse = surface.base_color * scattered * (1.0 - saturate(given.diffuse_transmission));
    stack.from_behind = given.diffuse_transmission_color * scattered * saturate(given.diffuse_transmission);
    stack.haze = saturate(surface.roughness) * saturate(2.0 * given.ior - 2.0);
    return out;
}

// GGX's distribution times Smith's visibility times the light's cosine, for directions along a highlight's axes.
fn microfacets(alphas: vec2<f32>, to_eye: vec3<f32>, to_light: vec3<f32>) -> f32 {
    let slope = safe_normalize(to_light + to_eye) / vec3(alphas, 1.0);
    let stretch = vec3(alphas, 1.0);
    let masking = to_light.z * length(to_eye * stretch) + to_eye.z * length(to_light * stretch);
    return select(0.0, to_light.z / (2.0 * PI * alphas.x * alphas.y * square(dot(slope, slope)) * masking), to_light.z > 0.0);
}

fn glint(highlight: Highlight, to_light: vec3<f32>) -> vec3<f32> {
    let light = to_light * highlight.axes;
    let reflectance = mix(highlight.head_on, highlight.grazing, edge_weight(saturate(0.5 * length(light + highlight.to_eye))));
    return reflectance * microfacets(highlight.alphas, highlight.to_eye, light);
}

// The radiance sent to the eye for each unit of light that comes from `to_light`.
fn layered_reflection(to_light: vec3<f32>) -> vec3<f32> {
    let light = to_light * stack.highlight.axes;
    let eye = stack.highlight.to_eye;
    let lit = saturate(light.z);
    var total = (stack.diffuse * lit + stack.from_behind * saturate(-light.z)) / PI + glint(stack.highlight, to_light);
#ifdef HAS_CLEARCOAT
    total += glint(stack.coat, to_light);
#endif
#ifdef HAS_SHEEN
    // Estevez and Kulla's distribution of fibres, with Neubelt and Pettineo's visibility.
    let sine_squared = max(1.0 - square(safe_normalize(light + eye).z), 1e-6);
    let fibres = (2.0 + 1.0 / stack.sheen_alpha) * pow(sine_squared, 0.5 / stack.sheen_alpha) / (2.0 * PI);
    total += stack.sheen * fibres * lit / (4.0 * (lit + eye.z - lit * eye.z));
#endif
#ifdef HAS_TRANSMISSION
    // A light behind it shows as its mirror image in front would.
    total += stack.transmitted * microfacets(vec2(square(max(stack.haze, MIN_ROUGHNESS))), eye, light * vec3(1.0, 1.0, -1.0));
#endif
    return total;
}

fn mirrored_in(highlight: Highlight) -> vec3<f32> {
    let normal = highlight.axes[2];
    let roughness = sqrt(highlight.alphas.y);
    // A drawn-out highlight is that of a cylinder: its normal turns toward the eye, about the other axis.
    let stretch = sqrt(saturate((highlight.alphas.x - highlight.alphas.y) / max(1.0 - highlight.alphas.y, 1e-4)));
    let across = highlight.axes[1];
    let turned = safe_normalize(stack.to_eye - across * dot(across, stack.to_eye));
    let bent = normalize(mix(turned, normal, square(square(1.0 - stretch * (1.0 - roughness)))));
    let direction = normalize(mix(reflect(-stack.to_eye, bent), bent, square(highlight.alphas.y)));
    return highlight.albedo * surroundings(direction, roughness);
}

// The radiance sent to the eye from all that is no lamp, but for what is transmitted.
fn layered_environment() -> vec3<f32> {
    let normal = stack.highlight.axes[2];
    var total = (stack.diffuse + stack.sheen_albedo) * surroundings(normal, 1.0) + mirrored_in(stack.highlight);
#ifdef HAS_CLEARCOAT
    total += mirrored_in(stack.coat);
#endif
#ifdef HAS_DIFFUSE_TRANSMISSION
    total += stack.from_behind * surroundings(-normal, 1.0);
#endif
    return total;
}
