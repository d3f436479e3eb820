// Light as a painter lays it on: a cool shade, and a few flat steps up to full sun. Nothing here
// depends on where the camera looks, so a painted cube is right for every direction.

#import framewright::frame::frame
#import framewright::lights::{SUN, cone_falloff, distance_falloff, lights}
#import framewright::math::{PI, safe_normalize}
#import framewright::shadows::{CASCADE_COUNT, cascade_sunlight, cascades}

// Light reaches this far round the dark side of a form, as it does through leaves.
const WRAP: f32 = 0.15;

struct Surroundings {
    ambient: vec3<f32>,
    bounce: vec3<f32>,      // more ambient light, from the ground
}

var<uniform> environment: Surroundings;

struct Params { light_bands: f32 }
var<uniform> params: Params;

// `range` is the point's distance from the eye, or from an anchor near it.
fn sun_share(position: vec3<f32>, normal: vec3<f32>, range: f32) -> f32 {
#ifdef SHADOWS
    for (var layer = 0u; layer < CASCADE_COUNT; layer++) {
        let cascade = cascades[layer];
        let lifted = position + normal * cascade.texel_size;
        let across = abs((cascade.clip_from_world * vec4(lifted, 1.0)).xy);
        if cascade.in_use != 0u && range < cascade.split && max(across.x, across.y) < 1.0 {
            return cascade_sunlight(lifted, layer);
        }
    }
#endif
    return 1.0;
}

fn in_bands(share: f32) -> f32 {
    return round(share * params.light_bands) / params.light_bands;
}

// What a base colour is multiplied by.
fn light_on(position: vec3<f32>, normal: vec3<f32>, occlusion: f32, range: f32) -> vec3<f32> {
    let downward = in_bands(0.5 - 0.5 * normal.y);
    var total = mix(environment.ambient, environment.ambient * 0.5 + environment.bounce, downward) * occlusion;
    for (var row = 0u; row < frame.light_count; row++) {
        let light = lights[row];
        if light.kind == SUN {
            var share = saturate((WRAP - dot(normal, light.direction)) / (1.0 + WRAP));
            if light.shadows > 0.0 && share > 0.0 {
                share *= sun_share(position, normal, range);
            }
            total += light.radiance / PI * in_bands(share);
        } else {
            let offset = light.position - position;
            let toward = safe_normalize(offset);
            let falloff = distance_falloff(dot(offset, offset), light.range) * cone_falloff(light.direction, light.cone, toward);
            total += light.radiance / PI * falloff * in_bands(saturate(dot(normal, toward)));
        }
    }
    return total;
}
