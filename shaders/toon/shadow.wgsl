// The sun's shadow, with a hard edge. A pass that uses it reads `shadow_map` and `cascades`.

#import framewright::view::{ahead_from_world, uv_from_clip}

// How far a point is lifted off its surface, in the map's texels.
const LIFT: f32 = 1.5;

struct Cascade {
    clip_from_world: mat4x4<f32>,
    forward: vec3<f32>,
    texel_size: f32,
    split: f32,
    in_use: u32,
}

#ifdef SHADOWS
var<uniform> cascades: array<Cascade, #{CASCADES}>;
var shadow_map: texture_depth_2d_array;
var shadow_sampler: sampler_comparison;
#endif

// 1 if a point sees the sun, and 0 if not.
fn sunlight(position: vec3<f32>, normal: vec3<f32>) -> f32 {
#ifdef SHADOWS
    var layer = 0;
    while layer + 1 < #{CASCADES} && ahead_from_world(position) >= cascades[layer].split {
        layer++;
    }
    let cascade = cascades[layer];
    let lifted = position + (normal - cascade.forward) * cascade.texel_size * LIFT;
    let clip = (cascade.clip_from_world * vec4(lifted, 1.0)).xyz;
    if cascade.in_use == 0u || any(abs(clip.xy) > vec2(1.0)) {
        return 1.0;
    }
    // Cutting a filtered value in two rounds off the corners of the map's texels.
    return step(0.45, textureSampleCompareLevel(shadow_map, shadow_sampler, uv_from_clip(clip.xy), layer, max(clip.z, 0.0)));
#else
    return 1.0;
#endif
}
