// Keeps the part of the mirrored picture that lies on water, and slides each row by whole pixels.

#import framewright::clock::{now, phase}
#import framewright::dither::world_pixel
#import framewright::math::PI

// Two trains of waves: the rows from one crest to the next, and radians a second.
const WAVELENGTHS: vec2<i32> = vec2<i32>(7, 17);
const RATES: vec2<f32> = vec2<f32>(2.9, -1.7);

struct Params {
    ripple: f32,
}

struct View {
    view_from_world: mat4x4<f32>,
    texel_size: f32,
}

struct Rippled {
    @location(0) albedo: vec4<f32>,
    @location(1) emissive: vec4<f32>,
    @location(2) normal: vec4<f32>,
    @location(3) stance: vec4<f32>,
}

var<uniform> params: Params;
var<uniform> view: View;
var water: texture_2d<f32>;
var albedo: texture_2d<f32>;
var emissive: texture_2d<f32>;
var normal: texture_2d<f32>;
var stance: texture_2d<f32>;

@fragment
fn main(@builtin(position) pixel: vec4<f32>) -> Rippled {
    if textureLoad(water, vec2<u32>(pixel.xy), 0).b == 0.0 {
        return Rippled();
    }
    let row = world_pixel(pixel.xy, view.view_from_world, view.texel_size).y;
    let along = 2.0 * PI * vec2<f32>(row % WAVELENGTHS) / vec2<f32>(WAVELENGTHS);
    let waves = sin(along - vec2(phase(now(), RATES.x), phase(now(), RATES.y)));
    let slid = pixel.x + round(params.ripple * dot(waves, vec2(0.6, 0.4)));
    let at = vec2<u32>(vec2(clamp(slid, 0.0, f32(textureDimensions(albedo).x) - 1.0), pixel.y));
    let pose = textureLoad(stance, at, 0);
    // Where a partly clear sprite lies over nothing, blending has thinned its stance.
    let unblended = vec4(pose.rgb / max(pose.a, 1e-3), pose.a);
    return Rippled(textureLoad(albedo, at, 0), textureLoad(emissive, at, 0), textureLoad(normal, at, 0), unblended);
}
