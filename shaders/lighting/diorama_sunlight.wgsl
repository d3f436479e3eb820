// How much of the sun each opaque pixel sees: the lesser of what the shadow map and the contact
// shadows allow. Billboards are kept clear of their own casters.

#import framewright::billboards::clearance
#import framewright::lights::lights
#import framewright::shadows::sunlight_at
#import framewright::view::world_from_depth

struct Params {
    shadow_bias: f32,
}

var<uniform> params: Params;
var depth: texture_depth_2d;
var billboard_reach: texture_2d<f32>;
var contact: texture_2d<f32>;

@fragment
fn main(@location(0) uv: vec2<f32>, @builtin(position) pixel: vec4<f32>) -> @location(0) vec4<f32> {
    let texel = vec2<u32>(pixel.xy);
    let stored = textureLoad(depth, texel, 0);
    if stored == 0.0 {
        return vec4(1.0);
    }
    let reach = textureLoad(billboard_reach, texel, 0).r;
    var lit = 1.0;
#ifdef SHADOWS
    let to_sun = -lights[0].direction;
    lit = sunlight_at(world_from_depth(uv, stored) + to_sun * (params.shadow_bias + clearance(reach, to_sun)));
#endif
    // With the sun behind a billboard, every ray from it would start by passing through it.
    if reach == 0.0 {
        lit = min(lit, textureLoad(contact, texel, 0).r);
    }
    return vec4(lit);
}
