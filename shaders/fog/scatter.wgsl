// Lights each cell of the air: the radiance that it would have if it were opaque, and in alpha its
// optical depth along the camera's ray.

#import framewright::clock::{drifting_noise, now}
#import framewright::color::clamp_hdr
#import framewright::environment::environment
#import framewright::fog::ahead_from_slice
#import framewright::frame::frame
#import framewright::lamp_shadows::lamplight_at
#import framewright::lights::{cone_falloff, distance_falloff, lights}
#import framewright::math::{PI, safe_normalize, square}
#import framewright::shadows::sunlight_at
#import framewright::view::camera_ray

// A cell is much deeper than it is wide, so the sun's shadow is looked up at several depths.
const SHADOW_SAMPLES: u32 = 3u;
// Metres. A smaller lamp's halo would flicker as it crossed the cells.
const LAMP_RADIUS: f32 = 0.2;
const WISP_SIZE: f32 = 5.0;

struct Params {
    color: vec3<f32>,
    density: f32,
    wind: vec3<f32>,
    floor: f32,
    falloff: f32,
    wisps: f32,
    anisotropy: f32,
    sun_gain: f32,
    lamp_gain: f32,
}

var<uniform> params: Params;
var cells: texture_storage_3d<rgba16float, write>;

// The camera's ray within one cell.
struct Stretch {
    middle: vec3<f32>,
    heading: vec3<f32>,
    metres: f32,
}

fn density_at(position: vec3<f32>) -> f32 {
    let at = position / WISP_SIZE;
    let drift = -params.wind / WISP_SIZE;
    let wisp = drifting_noise(at.xz + at.y, drift.xz + drift.y, now())
        + drifting_noise(2.3 * (at.zx - at.y), 2.3 * (drift.zx - drift.y), now()) - 1.0;
    let thinning = exp(-max(params.falloff, 0.0) * max(position.y - params.floor, 0.0));
    return max(params.density * thinning * (1.0 + 2.0 * params.wisps * wisp), 0.0);
}

// Henyey and Greenstein's share of light that turns by the angle with this cosine.
fn phase(cosine: f32) -> f32 {
    let g = clamp(params.anisotropy, -0.95, 0.95);
    return (1.0 - g * g) / (4.0 * PI * pow(1.0 + g * g - 2.0 * g * cosine, 1.5));
}

fn from_suns(stretch: Stretch) -> vec3<f32> {
    var lit = 1.0;
#ifdef SHADOWS
    lit = 0.0;
    for (var i = 0u; i < SHADOW_SAMPLES; i++) {
        let along = (f32(i) + 0.5) / f32(SHADOW_SAMPLES) - 0.5;
        lit += sunlight_at(stretch.middle + stretch.heading * stretch.metres * along) / f32(SHADOW_SAMPLES);
    }
#endif
    var total = vec3(0.0);
    for (var i = 0u; i < frame.sun_count; i++) {
        let sun = &lights[i];
        total += sun.radiance * phase(-dot(sun.direction, stretch.heading)) * mix(1.0, lit, sun.shadows);
    }
    return total;
}

// The inverse square is averaged exactly along the stretch. All else is taken where it passes closest.
fn from_lamp(stretch: Stretch, row: u32) -> vec3<f32> {
    let lamp = &lights[row];
    let reach = 0.5 * stretch.metres;
    let offset = lamp.position - stretch.middle;
    let along = dot(offset, stretch.heading);
    let to_lamp = offset - stretch.heading * clamp(along, -reach, reach);
    let closest_squared = dot(to_lamp, to_lamp);
    if closest_squared >= square(lamp.range) {
        return vec3(0.0);
    }
    let miss = sqrt(max(dot(offset, offset) - square(along), 0.0) + square(LAMP_RADIUS));
    var falloff = (atan((along + reach) / miss) - atan((along - reach) / miss)) / (miss * stretch.metres);
    let softened = max(closest_squared, square(LAMP_RADIUS));
    falloff *= distance_falloff(softened, lamp.range) * softened;
    falloff *= cone_falloff(lamp.direction, lamp.cone, safe_normalize(to_lamp));
#ifdef LAMP_SHADOWS
    falloff *= lamplight_at(lamp.position - to_lamp, vec3(0.0), row);
#endif
    return lamp.radiance * falloff / (4.0 * PI);
}

@compute @workgroup_size(8, 8, 1)
fn main(@builtin(global_invocation_id) cell: vec3<u32>) {
    let size = textureDimensions(cells);
    if any(cell >= size) {
        return;
    }
    let ray = camera_ray((vec2<f32>(cell.xy) + 0.5) / vec2<f32>(size.xy));
    let start = ahead_from_slice(f32(cell.z) / f32(size.z));
    let end = ahead_from_slice(f32(cell.z + 1u) / f32(size.z));
    let middle = ray.start + ray.step_ahead * 0.5 * (start + end);
    let stretch = Stretch(middle, normalize(ray.step_ahead), length(ray.step_ahead) * (end - start));

    var light = environment.ambient + from_suns(stretch) * params.sun_gain;
    for (var row = frame.sun_count; row < frame.light_count; row++) {
        light += from_lamp(stretch, row) * params.lamp_gain;
    }
    textureStore(cells, cell, vec4(clamp_hdr(light * params.color), density_at(middle) * stretch.metres));
}
