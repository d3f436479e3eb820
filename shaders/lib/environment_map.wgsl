// Light from the scene's environment map. For `from_map`, a pass reads `environment_light`, which
// effects/environment_light.toml makes.

#import framewright::brdf::Brdf
#import framewright::color::clamp_hdr
#import framewright::math::{PI, square}
#import framewright::panorama::sample_panorama
#ifdef STUDIO
#import framewright::studio::studio_light
#endif

struct MapPlacement {
    map_intensity: f32,
    map_rotation: f32,      // radians, anticlockwise from above
}

var<uniform> environment: MapPlacement;
var environment_map: texture_2d<f32>;
var environment_light: texture_2d<f32>;

fn unturned(direction: vec3<f32>) -> vec3<f32> {
    let c = cos(environment.map_rotation);
    let s = sin(environment.map_rotation);
    return vec3(c * direction.x - s * direction.z, direction.y, s * direction.x + c * direction.z);
}

fn look_up(panorama: texture_2d<f32>, direction: vec3<f32>, mip: f32) -> vec3<f32> {
    return clamp_hdr(sample_panorama(panorama, unturned(direction), mip) * environment.map_intensity);
}

// The map itself, unblurred; with STUDIO, the studio.
fn map_color(direction: vec3<f32>) -> vec3<f32> {
#ifdef STUDIO
    return studio_light(unturned(direction)) * environment.map_intensity;
#else
    return look_up(environment_map, direction, 0.0);
#endif
}

// The map as a surface of this roughness mirrors it. The first mip is one step rougher than the map.
fn blurred_map_color(direction: vec3<f32>, roughness: f32) -> vec3<f32> {
    let steps = roughness * f32(textureNumLevels(environment_light));
    let blurred = look_up(environment_light, direction, max(steps - 1.0, 0.0));
    if steps >= 1.0 {
        return blurred;
    }
    return mix(map_color(direction), blurred, square(steps));
}

// The share of even light that the highlight reflects, by Karis's fit.
fn highlight_albedo(brdf: Brdf, roughness: f32) -> vec3<f32> {
    let fit = roughness * vec4(-1.0, -0.0275, -0.572, 0.022) + vec4(1.0, 0.0425, 1.04, -0.04);
    let edge = min(square(fit.x), exp2(-9.28 * brdf.n_dot_v)) * fit.x + fit.y;
    return max(brdf.head_on * (fit.z - 1.04 * edge) + brdf.grazing * (fit.w + 1.04 * edge), vec3(0.0));
}

// The radiance that a surface sends to the eye under the map.
fn from_map(brdf: Brdf) -> vec3<f32> {
    let roughness = sqrt(brdf.alpha);
    // A rough highlight leans from the mirror direction toward the normal.
    let mirrored = normalize(mix(reflect(-brdf.to_eye, brdf.normal), brdf.normal, square(brdf.alpha)));
    let highlight = highlight_albedo(brdf, roughness);
    let matte = PI * brdf.diffuse * saturate(1.0 - highlight);
    return matte * blurred_map_color(brdf.normal, 1.0) + highlight * blurred_map_color(mirrored, roughness);
}
