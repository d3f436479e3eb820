// The scene's lights, as toon shading takes them.

#import framewright::color::luminance
#import framewright::frame::frame
#import framewright::lights::{SUN, cone_falloff}
#import framewright::math::{PI, safe_normalize}
#import framewright::noise::value_noise

// There is no tone curve, so no light is brighter than this, however intense.
const BRIGHTEST: f32 = 1.5;
// Where the scene names no colour for shade, the sky lends it this share of the sun's brightness.
const SKY_BOUNCE: vec3<f32> = vec3(0.18, 0.2, 0.39);
const DIMMEST_SKY: f32 = 0.3;

struct ToonLight {
    position: vec3<f32>,
    range: f32,
    color: vec3<f32>,
    intensity: f32,
    direction: vec3<f32>,
    kind: u32,
    stretch: vec3<f32>,
    falloff_noise: f32,
    cone: vec2<f32>,
}

struct Ambience { ambient: vec3<f32>, shade_ambient: vec3<f32> }

var<storage> lights: array<ToonLight>;
var<uniform> environment: Ambience;

struct Arrival {
    to_light: vec3<f32>,
    color: vec3<f32>,
    falloff: f32,       // moves the ramp's coordinate, and never dims the colour
}

fn arrival(row: u32, position: vec3<f32>) -> Arrival {
    let light = &lights[row];
    let color = light.color * min(light.intensity / PI, BRIGHTEST);
    if light.kind == SUN {
        return Arrival(-light.direction, color, 1.0);
    }
    let offset = light.position - position;
    let to_light = safe_normalize(offset);
    var reach = length(offset / max(light.stretch, vec3(1e-3))) / light.range;
    if reach * (1.0 - light.falloff_noise) < 1.0 {
        // The noise goes by direction alone, so it travels with the lamp and all rings share its shape.
        let noise = value_noise(to_light.xz * 4.0 + to_light.y * vec2(1.7, 2.3));
        reach /= 1.0 + light.falloff_noise * (2.0 * noise - 1.0);
    }
    let falloff = saturate(1.0 - reach) * cone_falloff(light.direction, light.cone, to_light);
    return Arrival(to_light, color, falloff);
}

// The first sun decides what is in shade. Without one it is black, and comes from above.
fn key_light() -> Arrival {
    if frame.sun_count == 0u {
        return Arrival(vec3(0.0, 1.0, 0.0), vec3(0.0), 0.0);
    }
    return arrival(0u, vec3(0.0));
}

fn lit_ambient() -> vec3<f32> {
    return environment.ambient;
}

fn shade_ambient() -> vec3<f32> {
    let fallback = environment.ambient * 0.8 + SKY_BOUNCE * max(luminance(key_light().color), DIMMEST_SKY);
    return select(environment.shade_ambient, fallback, environment.shade_ambient.r < 0.0);
}
