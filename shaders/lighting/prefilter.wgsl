// Blurs the environment map by a GGX highlight seen head-on, as in Karis's split sum. At a
// roughness of 1 that is a cosine lobe, which is also what a matte surface gathers.

#import framewright::color::clamp_hdr
#import framewright::math::{PI, square}
#import framewright::panorama::{direction_from_uv, sample_panorama}
#import framewright::studio::studio_light

const GOLDEN_ANGLE: f32 = 2.39996323;

struct Params {
    roughness: f32,
    samples: u32,
}

var<uniform> params: Params;
var environment_map: texture_2d<f32>;

// The mip whose texels are as large as the patch of sky that a sample stands for, so that a small
// sun is neither missed nor counted as a large one.
fn mip_for(solid_angle: f32) -> f32 {
    let size = vec2<f32>(textureDimensions(environment_map));
    let texel = 2.0 * PI * PI / (size.x * size.y);
    return max(0.5 * log2(solid_angle / texel) + 0.5, 0.0);
}

@fragment
fn main(@location(0) uv: vec2<f32>) -> @location(0) vec4<f32> {
    let normal = direction_from_uv(uv);
    let east = normalize(vec3(-normal.z, 0.0, normal.x));
    let world_from_lobe = mat3x3(east, cross(normal, east), normal);
    let alpha_squared = square(square(params.roughness));

    var total = vec4(0.0);
    for (var i = 0u; i < params.samples; i++) {
        // Facets on a spiral, as dense as GGX has them, and the rays that they mirror.
        let share = (f32(i) + 0.5) / f32(params.samples);
        let cos_squared = (1.0 - share) / (1.0 + (alpha_squared - 1.0) * share);
        let height = 2.0 * cos_squared - 1.0;
        if height <= 0.0 {
            break;
        }
        let angle = f32(i) * GOLDEN_ANGLE;
        let ray = vec3(vec2(cos(angle), sin(angle)) * sqrt(saturate(1.0 - square(height))), height);
        let density = alpha_squared / (4.0 * PI * square(cos_squared * (alpha_squared - 1.0) + 1.0));
#ifdef STUDIO
        total += vec4(studio_light(world_from_lobe * ray), 1.0) * height;
#else
        let mip = mip_for(1.0 / (density * f32(params.samples)));
        total += vec4(clamp_hdr(sample_panorama(environment_map, world_from_lobe * ray, mip)), 1.0) * height;
#endif
    }
    return vec4(total.rgb / total.a, 1.0);
}
