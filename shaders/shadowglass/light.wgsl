// Light as a painter lays it on: a cool shade, and a few flat steps up to full sun. Nothing here
// depends on where the camera looks, so a painted cube is right for every direction.

#import framewright::color::largest_channel
#import framewright::frame::frame
#import framewright::lights::{SUN, cone_falloff, distance_falloff, lights}
#import framewright::math::{PI, safe_normalize, square}
#import framewright::shadows::{CASCADE_COUNT, cascade_sunlight, cascades, filter_shadow}
#import framewright::view::uv_from_clip
#import "daylight.wgsl"::{ambient_light, light_from_below}
#ifdef LAMP_SHADOWS
#import framewright::lamp_shadows::lamplight_at
#endif

// Light reaches this far round the dark side of a form, as it does through leaves.
const WRAP: f32 = 0.15;
const RINGS_A_BAND: f32 = 3.0;
// Lamplight levels off toward this, so that a flame stands out from the wall behind it.
const MOST_LAMPLIGHT: f32 = 2.5;

struct Params { light_bands: f32 }
var<uniform> params: Params;

// What moves has a map of its own, so that the still world's can rest.
var mover_shadow_map: texture_depth_2d_array;

fn past_movers(position: vec3<f32>, layer: u32) -> f32 {
#ifdef MOVER_SHADOWS
    let cascade = cascades[layer];
    let clip = cascade.clip_from_world * vec4(position - cascade.forward * cascade.texel_size, 1.0);
    return filter_shadow(mover_shadow_map, uv_from_clip(clip.xy), layer, max(clip.z, 0.0));
#else
    return 1.0;
#endif
}

// `range` is the point's distance from the eye, or from an anchor near it.
fn sun_share(position: vec3<f32>, normal: vec3<f32>, range: f32) -> f32 {
#ifdef SHADOWS
    for (var layer = 0u; layer < CASCADE_COUNT; layer++) {
        let cascade = cascades[layer];
        let lifted = position + normal * cascade.texel_size;
        let across = abs((cascade.clip_from_world * vec4(lifted, 1.0)).xy);
        if cascade.in_use != 0u && range < cascade.split && max(across.x, across.y) < 1.0 {
            return min(cascade_sunlight(lifted, layer), past_movers(lifted, layer));
        }
    }
#endif
    return 1.0;
}

fn in_bands(share: f32) -> f32 {
    return round(share * params.light_bands) / params.light_bands;
}

fn from_lamp(row: u32, position: vec3<f32>, normal: vec3<f32>) -> vec3<f32> {
    let light = lights[row];
    let offset = light.position - position;
    let toward = safe_normalize(offset);
    var share = distance_falloff(dot(offset, offset), light.range) * cone_falloff(light.direction, light.cone, toward);
    share *= saturate((dot(normal, toward) + WRAP) / (1.0 + WRAP));
#ifdef LAMP_SHADOWS
    if share > 0.0 {
        share *= step(0.5, lamplight_at(position, normal, row));
    }
#endif
    return light.radiance / PI * share;
}

// Lamplight spans many stops, so its steps are even to the eye, and go on past white. A flame that
// flickers then moves the rings about it.
fn in_rings(lamplight: vec3<f32>) -> vec3<f32> {
    let strength = largest_channel(lamplight);
    let eased = strength * inverseSqrt(1.0 + square(strength / MOST_LAMPLIGHT));
    let rings = RINGS_A_BAND * params.light_bands;
    return lamplight * square(round(sqrt(eased) * rings) / rings) / max(strength, 1e-6);
}

// What a base colour is multiplied by.
fn light_on(position: vec3<f32>, normal: vec3<f32>, occlusion: f32, range: f32) -> vec3<f32> {
    var total = mix(ambient_light(), light_from_below(), in_bands(0.5 - 0.5 * normal.y)) * occlusion;
    var lamplight = vec3(0.0);
    for (var row = 0u; row < frame.light_count; row++) {
        let light = lights[row];
        if light.kind == SUN {
            var share = saturate((WRAP - dot(normal, light.direction)) / (1.0 + WRAP));
            if light.shadows > 0.0 && share > 0.0 {
                share *= sun_share(position, normal, range);
            }
            total += light.radiance / PI * in_bands(share);
        } else {
            lamplight += from_lamp(row, position, normal);
        }
    }
    return total + in_rings(lamplight);
}
