// Mist that thickens downward and with distance, in a few flat steps.

#import framewright::background::alpha_of
#import framewright::pass_camera::pass_camera
#import "grid.wgsl"::{EMPTY, checker, world_from_pixel}

struct Params { fog_steps: f32, fog_dither: f32 }
struct Fog {
    fog_color: vec3<f32>,
    fog_density: f32,
    fog_heights: vec2<f32>,
    fog_distances: vec2<f32>,
}

var<uniform> params: Params;
var<uniform> environment: Fog;
var source: texture_2d<f32>;
var true_depth: texture_2d<f32>;
var water: texture_2d<f32>;

// From 0 at the first of `ends` to 1 at the second. Equal ends switch it off.
fn between(ends: vec2<f32>, value: f32) -> f32 {
    return select(0.0, saturate((value - ends.x) / (ends.y - ends.x)), ends.x != ends.y);
}

@fragment
fn main(@builtin(position) fragment: vec4<f32>) -> @location(0) vec4<f32> {
    let pixel = vec2<i32>(fragment.xy);
    let color = textureLoad(source, pixel, 0);
    let ahead = min(textureLoad(true_depth, pixel, 0).r, textureLoad(water, pixel, 0).r);
    if ahead >= EMPTY {
        return color;
    }
    let position = world_from_pixel(pixel, ahead);
    // An orthographic camera could stand anywhere along its axis, so distance counts from the world's origin.
    let distance = select(ahead, dot(position, pass_camera.forward), pass_camera.orthographic != 0u);
    var amount = max(between(environment.fog_heights, position.y), between(environment.fog_distances, distance));
#ifdef RAMPS
    if params.fog_steps > 0.0 {
        // Just off a half, which is where level ground at a round height would land and flicker.
        amount = floor(amount * params.fog_steps + 0.493 + params.fog_dither * checker(pixel, vec3(0.0))) / params.fog_steps;
    }
#endif
    let alpha = alpha_of(color);
    return vec4(mix(color.rgb, environment.fog_color * alpha, saturate(amount * environment.fog_density)), alpha);
}
