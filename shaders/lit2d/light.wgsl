// Draws one light as a quad, to be added to the light map. With MIRRORED it lights what water
// shows: each pixel takes the light of the one that it mirrors.

#import framewright::color::clamp_hdr
#import framewright::lights::SUN
#import framewright::math::safe_normalize
#import "bands.wgsl"::banded
#import "lamp.wgsl"::{Light, Quad, arrival, lights, quad_corner, quad_point}
#import "shadow.wgsl"::{ShadowRay, light_seen}
#import "sun_shadow.wgsl"::ends_in_occluder
#ifdef SILHOUETTES
#import "silhouettes/trace.wgsl"::{past_silhouettes_to_lamp, past_silhouettes_to_sun}
#endif

// A standing sprite turns from lit to backlit as a light passes within this many units of its foot.
const TURNING_DEPTH: f32 = 0.75;
// Occluders within this many units of its foot are taken for its own, and do not shadow it.
const OWN_FOOTPRINT: f32 = 0.625;
// Silhouettes are cast from this many units above a lamp, or a figure beside it would show only its legs.
const HEADROOM: f32 = 1.0;

struct Params {
    relief: f32,
    backlight: f32,
    shadow_strength: f32,
}

struct View {
    clip_from_world: mat4x4<f32>,
    size: vec2<f32>,
    texel_size: f32,
}

var<uniform> params: Params;
var<uniform> view: View;
var normal: texture_2d<f32>;
var stance: texture_2d<f32>;

fn picture_size() -> vec2<f32> {
    return vec2<f32>(textureDimensions(normal));
}

@vertex
fn vertex_main(@builtin(vertex_index) index: u32, @builtin(instance_index) row: u32) -> Quad {
    var local = quad_corner(index);
#ifdef MIRRORED
    // The view is larger than the picture, and a lamp's reflection may lie anywhere below it.
    if local.y < 0.0 {
        local.y -= view.size.y * view.texel_size / max(lights[row].range, 1e-3);
    }
    var quad = quad_point(row, local, view.clip_from_world);
    quad.clip *= vec4(view.size / picture_size(), 1.0, 1.0);
    return quad;
#else
    return quad_point(row, local, view.clip_from_world);
#endif
}

fn pixels_from_world(offset: vec2<f32>) -> vec2<f32> {
    return offset * vec2(1.0, -1.0) / view.texel_size;
}

// The share of a light that neither occluders nor silhouettes stop.
fn unshadowed(light: Light, pixel: vec2<f32>, over_ground: vec2<f32>, above_foot: f32, standing: f32) -> f32 {
    let foot = pixel + pixels_from_world(vec2(0.0, -above_foot));
    let toward = pixels_from_world(over_ground);
    // A sun's shadows are those of occluders one unit tall, so they reach only so far up a standing sprite.
    let reached = select(1.0, saturate(1.0 - above_foot), light.kind == SUN);
    let ray = ShadowRay(foot, foot + toward * reached, standing * OWN_FOOTPRINT / view.texel_size, light.softness / view.texel_size);
    if light.kind == SUN && ends_in_occluder(ray, picture_size()) {
        return 0.0;
    }
    var seen = light_seen(ray, picture_size());
#ifdef SILHOUETTES
    if seen > 0.0 && light.shadow_length > 0.0 {
        let start = vec3(foot, above_foot / view.texel_size);
        if light.kind == SUN {
            seen *= past_silhouettes_to_sun(start, toward * view.texel_size);
        } else {
            let elevation = (light.foot + light.height + HEADROOM) / (light.shadow_length * view.texel_size);
            seen *= past_silhouettes_to_lamp(start, vec3(foot + toward, elevation));
        }
    }
#endif
    return seen;
}

@fragment
fn fragment_main(quad: Quad) -> @location(0) vec4<f32> {
    let light = lights[quad.row];
    let pose = textureLoad(stance, vec2<u32>(quad.clip.xy), 0);
    let above_foot = pose.r;
    let standing = pose.g;
    var pixel = quad.clip.xy;
    var local = quad.local;
#ifdef MIRRORED
    if pose.a == 0.0 {
        return vec4(0.0);
    }
    pixel.y -= pose.b;
    local.y += pose.b * view.texel_size / light.range;
#endif

    let arriving = arrival(light, quad.radiance, local, above_foot);
    var share = arriving.share;
    if share <= 0.0 {
        return vec4(0.0);
    }
#ifdef SHADOWS
    if light.shadows != 0.0 {
        share *= mix(1.0, unshadowed(light, pixel, arriving.over_ground, above_foot, standing), params.shadow_strength);
    }
#endif

    // Flat art takes a light as it comes, and a normal map adds to that or takes away.
    let behind = standing * smoothstep(-TURNING_DEPTH, TURNING_DEPTH, arriving.over_ground.y) * f32(light.kind != SUN);
    let tilt = textureLoad(normal, vec2<u32>(quad.clip.xy), 0).xyz - vec3(0.0, 0.0, 1.0);
    let shade = mix(1.0, params.backlight, behind) + params.relief * dot(tilt, safe_normalize(arriving.to_light));
    return vec4(clamp_hdr(arriving.color * banded(share, pixel) * max(shade, params.backlight)), 0.0);
}
