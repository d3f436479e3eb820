// Reflects the camera's ray in a microfacet of each smooth surface.

#import framewright::frame::frame
#import framewright::math::{PI, square}
#import framewright::sampling::{axes_around, random_pair, seed_random}
#import framewright::view::toward_camera
#import "guide.wgsl"::seen_at
#import "mirrors.wgsl"::{traced_share, tracing_pixel}
#import "ray_start.wgsl"::ray_start
#import "sheet.wgsl"::{Aimed, even_pair}

// GGX's long tail holds little light and much noise, so only this share of the lobe is sampled.
const LOBE_SHARE: f32 = 0.9;

struct Params { mirror_stride: u32 }

var<uniform> params: Params;

// A GGX normal that the eye can see, by Dupuy and Benyoub's spherical caps. Z is the surface's normal.
fn visible_normal(to_eye: vec3<f32>, alpha: f32, chance: vec2<f32>) -> vec3<f32> {
    let stretch = vec3(alpha, alpha, 1.0);
    let eye = normalize(to_eye * stretch);
    let z = 1.0 - LOBE_SHARE * chance.y * (1.0 + eye.z);
    let around = vec2(cos(2.0 * PI * chance.x), sin(2.0 * PI * chance.x));
    return normalize((vec3(around * sqrt(saturate(1.0 - z * z)), z) + eye) * stretch);
}

@fragment
fn main(@builtin(position) block: vec4<f32>) -> Aimed {
    let pixel = tracing_pixel(vec2<i32>(block.xy), params.mirror_stride);
    let seen = seen_at(pixel);
    if !seen.exists || traced_share(seen.roughness) == 0.0 {
        return Aimed();
    }
    let axes = axes_around(seen.normal);
    var to_eye = toward_camera(seen.position) * axes;
    to_eye.z = max(to_eye.z, 1e-3);
    seed_random(vec2<u32>(block.xy), 0u);
    var direction = reflect(-to_eye, visible_normal(to_eye, square(seen.roughness), even_pair(random_pair(), frame.index)));
    direction.z = abs(direction.z);
    return Aimed(vec4(ray_start(seen.position, seen.normal), 1.0), vec4(axes * direction, 0.0));
}
