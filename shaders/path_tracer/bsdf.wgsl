// How a stacked surface scatters light, and directions to match. The lobes are the library's.

#import framewright::brdf::{Brdf, MIN_ROUGHNESS, Surface, edge_weight, make_brdf, reflected}
#import framewright::color::largest_channel
#import framewright::layered::{layered_reflection, stack}
#import framewright::math::{PI, square}
#import framewright::sampling::{cosine_direction, random, random_pair}
#import "microfacets.wgsl"::{reflection_pdf, visible_facet}

// A facet's slope is never quite fixed, which keeps its normal defined.
const SMOOTHEST_GLASS: f32 = 1e-4;

struct Bsdf {
    matte: Brdf,                // Burley's diffuse term, in a material without layers
    transmitted: vec3<f32>,
    // The chance of each lobe: diffuse and sheen, diffuse transmission, the highlight, the coat.
    chances: vec4<f32>,
    glass_chance: f32,
}

struct Reflection {
    direction: vec3<f32>,
    roughness: f32,             // of its lobe
}

// The share of even light that Burley's term reflects from white: its integral, in closed form.
fn burley_albedo(brdf: Brdf) -> f32 {
    let offset = brdf.alpha - 0.5;
    let slant = brdf.alpha * brdf.n_dot_v;
    let light_edge = offset / 21.0 + slant / 84.0;
    let view_edge = offset + slant * 2.0 / 3.0;
    let both = square(offset) / 21.0 + offset * slant / 42.0 + (11.0 * square(brdf.alpha) - 9.0 * square(slant)) / 504.0;
    return 1.0 + light_edge + brdf.view_edge * (view_edge + both);
}

// It takes over from `stack` the lobes that it treats itself.
fn make_bsdf(surface: Surface) -> Bsdf {
    var bsdf = Bsdf();
    bsdf.matte = make_brdf(surface, stack.to_eye);
    // As in `make_brdf`, a black metal has no highlight. Unlit surfaces rely on that.
    let shine = saturate(largest_channel(bsdf.matte.grazing));
    stack.highlight.grazing *= shine;
    stack.highlight.albedo *= shine;
    bsdf.matte.head_on = vec3(0.0);
    bsdf.matte.grazing = vec3(0.0);
#ifdef HAS_LAYERS
    bsdf.matte.diffuse = vec3(0.0);
#else
    // Beside the highlight, a nearly white surface would give back more than it gets, at every bounce.
    let room = saturate(1.0 - stack.highlight.albedo) / burley_albedo(bsdf.matte);
    bsdf.matte.diffuse = min(bsdf.matte.diffuse, room / PI);
    stack.diffuse = vec3(0.0);
#endif
    bsdf.transmitted = stack.transmitted;
    stack.transmitted = vec3(0.0);

    let albedos = max(vec4(0.0), vec4(
        largest_channel(PI * bsdf.matte.diffuse + stack.diffuse + stack.sheen_albedo),
        largest_channel(stack.from_behind),
        largest_channel(stack.highlight.albedo),
        largest_channel(stack.coat.albedo),
    ));
    let total = max(dot(albedos, vec4(1.0)) + largest_channel(bsdf.transmitted), 1e-12);
    bsdf.chances = albedos / total;
    bsdf.glass_chance = largest_channel(bsdf.transmitted) / total;
    return bsdf;
}

// The radiance sent to the eye for each unit of light from `to_light`, by all lobes but that of glass.
fn scattered(bsdf: Bsdf, to_light: vec3<f32>) -> vec3<f32> {
    return reflected(bsdf.matte, to_light) + layered_reflection(to_light);
}

// A sun or a lamp has no size, so in a true mirror it would have no highlight. It gets that of `deferred`.
fn widen_highlights() {
    stack.highlight.alphas = max(stack.highlight.alphas, vec2(square(MIN_ROUGHNESS)));
    stack.coat.alphas = max(stack.coat.alphas, vec2(square(MIN_ROUGHNESS)));
}

// By solid angle, with the chance of not going through glass.
fn scatter_pdf(bsdf: Bsdf, to_light: vec3<f32>) -> f32 {
    let light = to_light * stack.highlight.axes;
    var pdfs = vec4(saturate(light.z) / PI, saturate(-light.z) / PI, reflection_pdf(stack.highlight.alphas, stack.highlight.to_eye, light), 0.0);
#ifdef HAS_CLEARCOAT
    pdfs.w = reflection_pdf(stack.coat.alphas, stack.coat.to_eye, to_light * stack.coat.axes);
#endif
    return dot(bsdf.chances, pdfs);
}

fn sample_scatter(bsdf: Bsdf) -> Reflection {
    let normal = stack.highlight.axes[2];
    let lobe = random() * dot(bsdf.chances, vec4(1.0));
    if lobe <= bsdf.chances.x + bsdf.chances.y {
        return Reflection(cosine_direction(select(-normal, normal, lobe <= bsdf.chances.x), random_pair()), 1.0);
    }
    var highlight = stack.highlight;
    if lobe < bsdf.chances.x + bsdf.chances.y + bsdf.chances.w {
        highlight = stack.coat;
    }
    let mirrored = reflect(-highlight.to_eye, visible_facet(highlight.alphas, highlight.to_eye));
    return Reflection(highlight.axes * mirrored, sqrt(highlight.alphas.y));
}

fn glass_facet(roughness: f32) -> vec3<f32> {
    return stack.highlight.axes * visible_facet(vec2(max(square(roughness), SMOOTHEST_GLASS)), stack.highlight.to_eye);
}

// A thin wall bends nothing, but blurs as its mirror image would.
fn through_wall() -> vec3<f32> {
    return reflect(reflect(-stack.to_eye, glass_facet(stack.haze)), stack.highlight.axes[2]);
}

fn into_volume(roughness: f32, ior: f32) -> vec3<f32> {
    return refract(-stack.to_eye, glass_facet(roughness), 1.0 / ior);
}

// From inside a volume, a ray gets out or is mirrored back in. `w` is 1 if it gets out.
fn out_of_volume(roughness: f32, ior: f32) -> vec4<f32> {
    let facet = glass_facet(roughness);
    let bent = refract(-stack.to_eye, facet, ior);
    // Schlick's curve takes the angle in the air. Past the critical angle `bent` is zero, and it gives 1.
    let reflectance = mix(square((ior - 1.0) / (ior + 1.0)), 1.0, edge_weight(saturate(-dot(bent, facet))));
    return select(vec4(bent, 1.0), vec4(reflect(-stack.to_eye, facet), 0.0), random() < reflectance);
}
