// Light in steps.

#import framewright::dither::{bayer, quantize, world_pixel}
#import framewright::math::square

struct Params {
    bands: f32,
    band_dither: f32,
}

struct View {
    view_from_world: mat4x4<f32>,
    texel_size: f32,
}

var<uniform> params: Params;
var<uniform> view: View;

// Steps are even in the square root, so that the usual falloff makes rings of one width.
fn banded(share: f32, pixel: vec2<f32>) -> f32 {
    if params.bands < 1.0 {
        return share;
    }
    let pattern = bayer(world_pixel(pixel, view.view_from_world, view.texel_size), 4u);
    return square(quantize(sqrt(share), floor(params.bands), mix(0.5, pattern, params.band_dither)));
}
