// The sun's cascaded shadow map. A pass that uses it reads `shadow_map` and `cascades`, and
// sets the def CASCADES if there are not four.

#import framewright::view::{ahead_from_world, uv_from_clip}

#ifdef CASCADES
const CASCADE_COUNT: u32 = #{CASCADES}u;
#else
const CASCADE_COUNT: u32 = 4u;
#endif
// The share of its distance over which a cascade fades into the next, and the last into daylight.
const CASCADE_FADE: f32 = 0.1;
// How far a point is moved toward the sun, in texels. Slopes are biased as the map is drawn.
const LIFT: f32 = 1.0;

struct Cascade {
    clip_from_world: mat4x4<f32>,
    forward: vec3<f32>,
    texel_size: f32,
    split: f32,
    in_use: u32,
}

var<uniform> cascades: array<Cascade, CASCADE_COUNT>;
var shadow_map: texture_depth_2d_array;
var shadow_sampler: sampler_comparison;

fn compare_depth(map: texture_depth_2d_array, uv: vec2<f32>, layer: u32, depth: f32) -> f32 {
    return textureSampleCompareLevel(map, shadow_sampler, uv, layer, depth);
}

// A smooth 4x4 filter from four bilinear comparisons, after Castaño: on each axis, two taps are
// placed and weighted so that the hardware's interpolation makes up the rest.
fn filter_shadow(map: texture_depth_2d_array, uv: vec2<f32>, layer: u32, depth: f32) -> f32 {
    let size = vec2<f32>(textureDimensions(map));
    let texel = uv * size + 0.5;
    let center = floor(texel) - 0.5;
    let along = fract(texel);

    let low_weight = 3.0 - 2.0 * along;
    let high_weight = 1.0 + 2.0 * along;
    let low = (center + (2.0 - along) / low_weight - 1.0) / size;
    let high = (center + along / high_weight + 1.0) / size;

    let top = low_weight.x * compare_depth(map, low, layer, depth)
        + high_weight.x * compare_depth(map, vec2(high.x, low.y), layer, depth);
    let bottom = low_weight.x * compare_depth(map, vec2(low.x, high.y), layer, depth)
        + high_weight.x * compare_depth(map, high, layer, depth);
    return (low_weight.y * top + high_weight.y * bottom) / 16.0;
}

fn cascade_sunlight(position: vec3<f32>, layer: u32) -> f32 {
    let cascade = cascades[layer];
    let lifted = position - cascade.forward * cascade.texel_size * LIFT;
    // A cascade is orthographic, so w is 1.
    let clip = cascade.clip_from_world * vec4(lifted, 1.0);
    // While it fades in, a point may lie just past its far plane, where an empty map would shadow it.
    return filter_shadow(shadow_map, uv_from_clip(clip.xy), layer, max(clip.z, 0.0));
}

// How much of the sun a point sees, from 0 to 1.
fn sunlight_at(position: vec3<f32>) -> f32 {
    if cascades[0].in_use == 0u {
        return 1.0;
    }
    let ahead = ahead_from_world(position);
    var layer = 0u;
    for (var i = 0u; i < CASCADE_COUNT; i++) {
        layer += u32(ahead >= cascades[i].split && cascades[i].in_use != 0u);
    }

    // This runs once, or twice where two cascades meet.
    var lit = 0.0;
    var undecided = 1.0;
    for (; layer < CASCADE_COUNT && undecided > 0.0; layer++) {
        if cascades[layer].in_use == 0u {
            break;
        }
        let split = cascades[layer].split;
        let share = min(undecided, (split - ahead) / (abs(split) * CASCADE_FADE));
        lit += share * cascade_sunlight(position, layer);
        undecided -= share;
    }
    return lit + undecided;
}
