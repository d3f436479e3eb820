// A light's quad, and what the light gives on it before any shadow.

#import framewright::clock::{drifting_noise, now}
#import framewright::lights::{SPOT, SUN, cone_falloff}
#import framewright::math::safe_normalize

// Flames change this many times a second.
const FLICKER_RATE: f32 = 7.0;

struct Light {
    position: vec3<f32>,
    range: f32,
    radiance: vec3<f32>,
    kind: u32,
    direction: vec3<f32>,
    shadows: f32,
    cone: vec2<f32>,
    // The rest come from the light's `params`.
    height: f32,
    foot: f32,
    falloff: f32,
    softness: f32,
    shadow_length: f32,
    flicker: f32,
    cookie: u32,
    angle: f32,
}

var<storage> lights: array<Light>;
var environment_cookies: texture_2d<f32>;

struct Quad {
    @builtin(position) clip: vec4<f32>,
    // From -1 to 1, with y up.
    @location(0) local: vec2<f32>,
    @location(1) @interpolate(flat) row: u32,
    @location(2) @interpolate(flat) radiance: vec3<f32>,
}

struct Arrival {
    color: vec3<f32>,
    share: f32,
    to_light: vec3<f32>,
    // From the pixel's foot to the light's.
    over_ground: vec2<f32>,
}

fn quad_corner(index: u32) -> vec2<f32> {
    var corners = array(vec2(-1.0, -1.0), vec2(1.0, -1.0), vec2(1.0, 1.0), vec2(-1.0, -1.0), vec2(1.0, 1.0), vec2(-1.0, 1.0));
    return corners[index];
}

// A sun's quad covers the picture.
fn quad_point(row: u32, local: vec2<f32>, clip_from_world: mat4x4<f32>) -> Quad {
    let light = lights[row];
    let clip = clip_from_world * vec4(light.position + vec3(local * light.range, 0.0), 1.0);
    let flame = 2.0 * drifting_noise(vec2(0.0, f32(row)), vec2(FLICKER_RATE, 0.0), now()) - 1.0;
    let radiance = light.radiance * max(1.0 + light.flicker * flame, 0.0);
    return Quad(select(vec4(clip.xy, 0.0, clip.w), vec4(local, 0.0, 1.0), light.kind == SUN), local, row, radiance);
}

// The share of a lamp's light that reaches a place on its quad.
fn reach(light: Light, local: vec2<f32>) -> f32 {
    let left = 1.0 - length(local);
    let faded = select(0.0, pow(max(left, 1e-9), light.falloff), left > 0.0);
    if light.kind != SPOT {
        return faded;
    }
    let axis = safe_normalize(vec3(light.direction.xy, 0.0));
    return faded * cone_falloff(axis, light.cone, safe_normalize(vec3(-local, 0.0)));
}

// The lamp's square of the scene's `cookies`, counted from 1, spread over its quad.
fn cookie_color(light: Light, local: vec2<f32>) -> vec3<f32> {
    if light.cookie == 0u {
        return vec3(1.0);
    }
    let axis = vec2(cos(radians(light.angle)), sin(radians(light.angle)));
    let uv = vec2(dot(local, axis), dot(local, vec2(axis.y, -axis.x))) * 0.5 + 0.5;
    let size = textureDimensions(environment_cookies);
    let texel = min(vec2<u32>(uv * f32(size.y)), vec2(size.y - 1u));
    let color = textureLoad(environment_cookies, vec2(((light.cookie - 1u) * size.y + texel.x) % size.x, texel.y), 0);
    return color.rgb * color.a;
}

fn arrival(light: Light, radiance: vec3<f32>, local: vec2<f32>, above_foot: f32) -> Arrival {
    if light.kind == SUN {
        return Arrival(radiance, 1.0, -light.direction, safe_normalize(vec3(-light.direction.xy, 0.0)).xy * light.shadow_length);
    }
    let to_light = vec3(-local * light.range, light.height);
    let over_ground = to_light.xy + vec2(0.0, above_foot - light.foot);
    return Arrival(radiance * cookie_color(light, local), reach(light, local), to_light, over_ground);
}
