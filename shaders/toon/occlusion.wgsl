// How open each pixel's surroundings are, from 0 in a deep corner to 1. The taps fill a disc evenly
// and are the same at every pixel: the ramp that follows would cut any noise into specks.

#import framewright::math::safe_normalize
#import "grid.wgsl"::{EMPTY, pixel_width, within_picture}

// Taps from the middle of the disc to its edge.
const REACH: i32 = 4;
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
    var total = 0.0;
    for (var y = -REACH; y <= REACH; y++) {
        for (var x = -REACH; x <= REACH; x++) {
            let tap = vec2(f32(x), f32(y)) / f32(REACH);
            let weight = 1.25 - dot(tap, tap);
            if weight > 0.0 {
                let across = round(tap * radius);
                let there = textureLoad(true_depth, within_picture(pixel + vec2<i32>(across)), 0).r;
                let offset = vec3(across, (there - ahead) / pixel_width(ahead));
                let nearness = saturate(2.0 - length(offset) / (1.5 * radius));
                hidden += saturate(dot(safe_normalize(offset), normal) - LOWEST_HORIZON) * nearness * weight;
                total += weight;
            }
        }
    }
    return saturate(1.0 - 5.0 * params.occlusion_strength * hidden / total);
}
