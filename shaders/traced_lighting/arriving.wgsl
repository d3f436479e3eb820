// The indirect light that arrives at a surface on the screen, and what it sends on to the eye.

#import framewright::brdf::{Surface, make_brdf}
#import framewright::color::clamp_hdr
#import framewright::environment_map::highlight_albedo
#import framewright::math::{PI, square}
#import framewright::pass_camera::load_under
#import framewright::surroundings::surroundings
#import framewright::view::toward_camera
#import "grid.wgsl"::irradiance_at
#import "mirrors.wgsl"::traced_share

var reflection: texture_2d<f32>;
var openness: texture_2d<f32>;

struct Arriving {
    diffuse: vec3<f32>,     // irradiance over pi
    bounced: vec3<f32>,     // the part of that which is not the sky's
    sky_share: f32,
}

fn arriving_at(pixel: vec2<f32>, position: vec3<f32>, normal: vec3<f32>) -> Arriving {
    let open = surroundings(normal, 1.0);
#ifdef DIFFUSE
    let light = irradiance_at(pixel, position, normal);
    if light.a >= 0.0 {
        return Arriving(light.rgb, max(light.rgb - open * light.a, vec3(0.0)), light.a);
    }
#endif
    return Arriving(open, vec3(0.0), 1.0);
}

// The mean radiance over a highlight's lobe, which in the open would be `sky`. `is_traced` says whether
// the pixel's reflection is this lobe's.
fn mirrored(arriving: Arriving, pixel: vec2<f32>, sky: vec3<f32>, roughness: f32, is_traced: bool) -> vec3<f32> {
    // Without a ray, the lobe is taken to be as open as the whole hemisphere.
    var light = sky * arriving.sky_share + arriving.bounced;
#ifdef SPECULAR
    let traced = load_under(reflection, pixel);
    if is_traced && traced.a >= 0.0 {
        light = mix(light, traced.rgb + sky * traced.a, traced_share(roughness));
    }
#endif
    return light;
}

fn occluded(light: vec3<f32>, surface: Surface, pixel: vec2<f32>) -> vec3<f32> {
    var share = saturate(surface.occlusion);
#ifdef AMBIENT_OCCLUSION
    share *= load_under(openness, pixel).r;
#endif
    return clamp_hdr(light * share);
}

// For a surface without layers.
fn indirect_radiance(surface: Surface, position: vec3<f32>, pixel: vec2<f32>) -> vec3<f32> {
    let brdf = make_brdf(surface, toward_camera(position));
    let roughness = sqrt(brdf.alpha);
    let highlight = highlight_albedo(brdf, roughness);
    let arriving = arriving_at(pixel, position, surface.normal);
    let matte = PI * brdf.diffuse * saturate(1.0 - highlight) * arriving.diffuse;
    // A rough highlight leans from the mirror direction toward the normal.
    let direction = normalize(mix(reflect(-brdf.to_eye, brdf.normal), brdf.normal, square(brdf.alpha)));
    let sky = surroundings(direction, saturate(surface.roughness));
    return occluded(matte + highlight * mirrored(arriving, pixel, sky, roughness, true), surface, pixel);
}
