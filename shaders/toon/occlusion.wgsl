// How open each pixel's surroundings are, from 0 in a deep corner to 1. The taps are the same at
// every pixel: noise would crawl, and the ramp that follows wants a smooth value to cut into bands.

#import framewright::math::safe_normalize
#import "grid.wgsl"::{EMPTY, pixel_width, within_picture}

const TAPS: i32 = 24;
const GOLDEN_ANGLE: f32 = 2.3999632;
// What rises less steeply than this sine, such as the next facet of a curve, hides nothing.
const LOWEST_HORIZON: f32 = 0.2;

struct Params {
    occlusion_radius: f32,
    occlusion_strength: f32,
    magnify: f32,           // pixels to an art pixel
}
var<uniform> params: Params;
var true_depth: texture_2d<f32>;
var slope: texture_2d<f32>;

@fragment
fn main(@builtin(position) position: vec4<f32>) -> @location(0) f32 {
    let pixel = vec2<i32>(position.xy);
    let ahead = textureLoad(true_depth, pixel, 0).r;
    if ahead >= EMPTY {
        return 1.0;
    }
    // Right, down and ahead, all in pixels.
    let normal = normalize(vec3(textureLoad(slope, pixel, 0).xy, -1.0));
    let radius = params.occlusion_radius * params.magnify;
    var hidden = 0.0;
    for (var tap = 0; tap < TAPS; tap++) {
        let angle = f32(tap) * GOLDEN_ANGLE;
        let across = round(vec2(cos(angle), sin(angle)) * radius * sqrt(f32(tap + 1) / f32(TAPS)));
        let there = textureLoad(true_depth, within_picture(pixel + vec2<i32>(across)), 0).r;
        let offset = vec3(across, (there - ahead) / pixel_width(ahead));
        let nearness = saturate(3.0 - length(offset) / radius);
        hidden += saturate(dot(safe_normalize(offset), normal) - LOWEST_HORIZON) * nearness;
    }
    return saturate(1.0 - 4.0 * params.occlusion_strength * hidden / f32(TAPS));
}
