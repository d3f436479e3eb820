// Bounces the camera's ray off a level, rippling plane, and looks for what it meets in the picture.

#import framewright::background::alpha_of
#import framewright::clock::{drifting_noise, now}
#import framewright::math::divide_by_w
#import framewright::pass_camera::pass_camera
#import framewright::view::{ahead_from_depth, ahead_from_world, camera_ray, uv_from_clip}

const STEPS: u32 = 48u;
// A visible surface is taken to be this many steps thick.
const THICKNESS: f32 = 4.0;
// Waves to a metre, along X and Z.
const WAVES: vec2<f32> = vec2(1.5, 6.0);

struct Params {
    tint: vec3<f32>,
    level: f32,
    strength: f32,
    ripple: f32,
    reach: f32,
}

var<uniform> params: Params;
var source: texture_2d<f32>;
#ifdef MULTISAMPLED
var depth: texture_depth_multisampled_2d;
const SAMPLES: i32 = 4;
#else
var depth: texture_depth_2d;
const SAMPLES: i32 = 1;
#endif

fn wave_normal(position: vec3<f32>) -> vec3<f32> {
    let at = position.xz * WAVES;
    let slope = vec2(drifting_noise(at, vec2(-0.3, -1.5), now()), drifting_noise(at + 9.0, vec2(0.4, -1.1), now()));
    let tilt = (2.0 * slope - 1.0) * params.ripple;
    return normalize(vec3(tilt.x, 1.0, tilt.y));
}

// The colour that a ray meets, and in alpha how far to trust it.
fn trace(start: vec3<f32>, direction: vec3<f32>) -> vec4<f32> {
    let stride = params.reach / f32(STEPS);
    for (var i = 0u; i < STEPS; i++) {
        let travelled = (f32(i) + 0.5) * stride;
        let point = start + direction * travelled;
        let ahead = ahead_from_world(point);
        let uv = uv_from_clip(divide_by_w(pass_camera.clip_from_world * vec4(point, 1.0)).xy);
        if ahead < pass_camera.near || any(uv < vec2(0.0)) || any(uv >= vec2(1.0)) {
            break;
        }
        let texel = vec2<u32>(uv * vec2<f32>(textureDimensions(depth)));
        let behind_by = ahead - ahead_from_depth(textureLoad(depth, texel, 0));
        if behind_by > 0.0 && behind_by < THICKNESS * stride {
            return vec4(textureLoad(source, texel, 0).rgb, saturate(4.0 - 4.0 * travelled / params.reach));
        }
    }
    return vec4(0.0);
}

@fragment
fn main(@location(0) uv: vec2<f32>, @builtin(position) pixel: vec4<f32>) -> @location(0) vec4<f32> {
    let texel = vec2<u32>(pixel.xy);
    let color = textureLoad(source, texel, 0);
    let ray = camera_ray(uv);
    var wet = 0.0;
    for (var i = 0; i < SAMPLES; i++) {
        let seen = ray.start + ray.step_ahead * ahead_from_depth(textureLoad(depth, texel, i));
        wet += f32(seen.y < params.level) / f32(SAMPLES);
    }
    if ray.start.y <= params.level || wet == 0.0 {
        return vec4(color.rgb, alpha_of(color));
    }
    let on_water = ray.start + ray.step_ahead * (params.level - ray.start.y) / ray.step_ahead.y;
    let mirrored = trace(on_water, reflect(normalize(ray.step_ahead), wave_normal(on_water)));
    let both = mix(color, vec4(mirrored.rgb * params.tint, 1.0), wet * mirrored.a * params.strength);
    return vec4(both.rgb, alpha_of(both));
}
