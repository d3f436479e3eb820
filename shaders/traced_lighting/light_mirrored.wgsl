// The radiance that each reflected ray brings back. For the sky it is black, with 1 in alpha.

#import framewright::frame::frame
#import framewright::pass_camera::pass_camera
#import framewright::sampling::{axes_around, random_pair, seed_random}
#import framewright::surroundings::surroundings
#import framewright::view::{uv_from_clip, world_from_depth}
#import "grid.wgsl"::{irradiance, irradiance_at}
#import "guide.wgsl"::depth
#import "hits.wgsl"::{Landing, landing_at, radiance_from, surface_at}
#import "nearness.wgsl"::pixel_width
#import "surfels.wgsl"::{cell_width, find_surfel, key_of}

// A hit is on the screen if it is within this many pixels' widths of what shows there.
const SAME_PLACE: f32 = 3.0;
const SAMPLED_WIDTH: f32 = 4.0;     // in cells

struct Params { mirror_stride: f32 }

var<uniform> params: Params;

#ifdef DIFFUSE
// From the grid if the hit is on the screen, or else from the surfels around it.
fn indirect_light(landing: Landing, block: vec2<f32>) -> vec3<f32> {
    let size = vec2<f32>(textureDimensions(depth));
    let clip = pass_camera.clip_from_world * vec4(landing.position, 1.0);
    let uv = uv_from_clip(clip.xy / clip.w);
    if clip.w > 0.0 && all(uv > vec2(0.0)) && all(uv < vec2(1.0)) {
        let shown = world_from_depth(uv, textureLoad(depth, vec2<u32>(uv * size), 0));
        let faces_us = dot(landing.face, select(pass_camera.origin - shown, -pass_camera.forward, pass_camera.orthographic != 0u)) > 0.0;
        if faces_us && distance(shown, landing.position) < SAME_PLACE * pixel_width(landing.position) {
            let light = irradiance_at(uv * size, landing.position, landing.face);
            if light.a >= 0.0 {
                return light.rgb;
            }
        }
    }
    // A random cell nearby, which hides the cells' edges, or failing that its own.
    for (var i = 0u; i < 2u; i++) {
        let shift = (random_pair() - 0.5) * SAMPLED_WIDTH * cell_width(landing.position) * f32(i == 0u);
        let key = key_of(landing.position + axes_around(landing.face) * vec3(shift, 0.0), landing.face);
        let cached = find_surfel(key, landing.position, landing.face);
        if cached.is_lit {
            return cached.steady;
        }
    }
    // Where no diffuse ray has been, the light on the mirror itself is the best guess.
    let under = block * params.mirror_stride / size * vec2<f32>(textureDimensions(irradiance));
    return textureLoad(irradiance, min(vec2<u32>(under), textureDimensions(irradiance) - 1u), 0).rgb;
}
#else
fn indirect_light(landing: Landing, block: vec2<f32>) -> vec3<f32> {
    return surroundings(landing.face, 1.0);
}
#endif

@fragment
fn main(@builtin(position) block: vec4<f32>) -> @location(0) vec4<f32> {
    let texel = vec2<u32>(block.xy);
    let landing = landing_at(texel);
    if !landing.found {
        return vec4(0.0, 0.0, 0.0, 1.0);
    }
    seed_random(texel, frame.index);
    return vec4(radiance_from(landing, surface_at(texel), indirect_light(landing, block.xy)), 0.0);
}
