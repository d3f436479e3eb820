// Marches a short ray from each pixel toward the sun. It is in shadow if the ray passes just behind
// something that the camera sees.

#import framewright::frame::frame
#import framewright::lights::lights
#import framewright::math::divide_by_w
#import framewright::pass_camera::pass_camera
#import framewright::screen_noise::gradient_noise
#import framewright::view::{ahead_from_depth, ahead_from_world, uv_from_clip, world_from_depth}

// Rounding can put a ray this share of its distance behind the surface that it started from.
const ROUNDING: f32 = 1e-4;
const MOST_STEPS: f32 = 1024.0;

struct Params {
    length: f32,
    steps: f32,
    thickness: f32,
}

var<uniform> params: Params;
var depth: texture_depth_2d;

fn depth_at(texel: vec2<i32>) -> f32 {
    return textureLoad(depth, clamp(texel, vec2(0), vec2<i32>(textureDimensions(depth)) - 1), 0);
}

// Exact on a plane, where a pixel's own depth is a stair that a low ray would run into.
fn depth_between(pixel: vec2<f32>) -> f32 {
    let corner = vec2<i32>(floor(pixel - 0.5));
    let blend = fract(pixel - 0.5);
    let top = mix(depth_at(corner), depth_at(corner + vec2(1, 0)), blend.x);
    let bottom = mix(depth_at(corner + vec2(0, 1)), depth_at(corner + vec2(1, 1)), blend.x);
    return mix(top, bottom, blend.y);
}

// Compares in metres, so that neither the projection nor its near and far planes matter.
fn is_inside(pixel: vec2<f32>, ahead: f32) -> bool {
    let stored = depth_at(vec2<i32>(pixel));
    let behind_by = ahead - ahead_from_depth(stored);
    if stored == 0.0 || behind_by <= 0.0 || behind_by >= params.thickness {
        return false;
    }
    return ahead - ahead_from_depth(depth_between(pixel)) > ROUNDING * abs(ahead);
}

@fragment
fn main(@location(0) uv: vec2<f32>, @builtin(position) pixel: vec4<f32>) -> @location(0) vec4<f32> {
    let stored = depth_at(vec2<i32>(pixel.xy));
    if stored == 0.0 || frame.sun_count == 0u || lights[0].shadows == 0.0 {
        return vec4(1.0);
    }
    let steps = clamp(round(params.steps), 1.0, MOST_STEPS);
    let stride = -lights[0].direction * params.length / steps;
    let start = world_from_depth(uv, stored);
    let size = vec2<f32>(textureDimensions(depth));
#ifdef DITHER
    let first = 1.0 - gradient_noise(pixel.xy);
#else
    let first = 1.0;
#endif

    for (var taken = first; taken <= steps; taken += 1.0) {
        let point = start + stride * taken;
        let ahead = ahead_from_world(point);
        let at = uv_from_clip(divide_by_w(pass_camera.clip_from_world * vec4(point, 1.0)).xy) * size;
        // Nothing is known beyond the middles of the outermost pixels.
        if ahead < pass_camera.near || any(at < vec2(0.5)) || any(at > size - 0.5) {
            break;
        }
        if is_inside(at, ahead) {
            return vec4(0.0);
        }
    }
    return vec4(1.0);
}
