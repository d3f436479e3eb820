// Draws one light as a quad, to be added to the light map. A sun's quad covers the picture.

#import framewright::clock::{drifting_noise, now}
#import framewright::color::clamp_hdr
#import framewright::dither::{bayer, quantize, world_pixel}
#import framewright::lights::{SPOT, SUN, cone_falloff}
#import framewright::math::{safe_normalize, square}
#import "shadow.wgsl"::{ShadowRay, light_seen}

// Flames change this many times a second.
const FLICKER_RATE: f32 = 7.0;
// A standing sprite turns from lit to backlit as a light passes within this many units of its foot.
const TURNING_DEPTH: f32 = 0.75;
// Occluders within this many units of its foot are taken for its own, and do not shadow it.
const OWN_FOOTPRINT: f32 = 0.625;

struct Params {
    relief: f32,
    backlight: f32,
    shadow_strength: f32,
    bands: f32,
    band_dither: f32,
}

struct View {
    clip_from_world: mat4x4<f32>,
    view_from_world: mat4x4<f32>,
    size: vec2<f32>,
    texel_size: f32,
}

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

var<uniform> params: Params;
var<uniform> view: View;
var<storage> lights: array<Light>;
var normal: texture_2d<f32>;
var stance: texture_2d<f32>;
var environment_cookies: texture_2d<f32>;

struct Quad {
    @builtin(position) clip: vec4<f32>,
    // From -1 to 1, with y up.
    @location(0) local: vec2<f32>,
    @location(1) @interpolate(flat) row: u32,
    @location(2) @interpolate(flat) radiance: vec3<f32>,
}

@vertex
fn vertex_main(@builtin(vertex_index) index: u32, @builtin(instance_index) row: u32) -> Quad {
    var corners = array(vec2(-1.0, -1.0), vec2(1.0, -1.0), vec2(1.0, 1.0), vec2(-1.0, -1.0), vec2(1.0, 1.0), vec2(-1.0, 1.0));
    let local = corners[index];
    let light = lights[row];
    let clip = view.clip_from_world * vec4(light.position + vec3(local * light.range, 0.0), 1.0);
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
fn cookie(light: Light, local: vec2<f32>) -> vec3<f32> {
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

// Steps are even in the square root, so that the usual falloff makes rings of one width.
fn banded(share: f32, pixel: vec2<f32>) -> f32 {
    if params.bands < 1.0 {
        return share;
    }
    let pattern = bayer(world_pixel(pixel, view.view_from_world, view.texel_size), 4u);
    return square(quantize(sqrt(share), floor(params.bands), mix(0.5, pattern, params.band_dither)));
}

fn pixels_from_world(offset: vec2<f32>) -> vec2<f32> {
    return offset * vec2(1.0, -1.0) / view.texel_size;
}

@fragment
fn fragment_main(quad: Quad) -> @location(0) vec4<f32> {
    let light = lights[quad.row];
    let pixel = quad.clip.xy;
    let pose = textureLoad(stance, vec2<u32>(pixel), 0);
    let above_foot = pose.r;
    let standing = pose.g;

    var share = 1.0;
    var color = quad.radiance;
    var to_light = -light.direction;
    // From this pixel's foot to the light's.
    var over_ground = safe_normalize(vec3(to_light.xy, 0.0)).xy * light.shadow_length;
    if light.kind != SUN {
        share = reach(light, quad.local);
        color *= cookie(light, quad.local);
        to_light = vec3(-quad.local * light.range, light.height);
        over_ground = to_light.xy + vec2(0.0, above_foot - light.foot);
    }
    if share <= 0.0 {
        discard;
    }

#ifdef SHADOWS
    if light.shadows != 0.0 {
        let foot = pixel + pixels_from_world(vec2(0.0, -above_foot));
        let ray = ShadowRay(
            foot,
            foot + pixels_from_world(over_ground),
            standing * OWN_FOOTPRINT / view.texel_size,
            light.softness / view.texel_size,
        );
        share *= mix(1.0, light_seen(ray, view.size), params.shadow_strength);
    }
#endif

    // Flat art takes a light as it comes, and a normal map adds to that or takes away.
    let behind = standing * smoothstep(-TURNING_DEPTH, TURNING_DEPTH, over_ground.y) * f32(light.kind != SUN);
    let tilt = textureLoad(normal, vec2<u32>(pixel), 0).xyz - vec3(0.0, 0.0, 1.0);
    let shade = mix(1.0, params.backlight, behind) + params.relief * dot(tilt, safe_normalize(to_light));
    return vec4(clamp_hdr(color * banded(share, pixel) * max(shade, params.backlight)), 0.0);
}
