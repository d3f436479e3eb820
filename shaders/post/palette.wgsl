// Replaces each pixel with an entry of the palette.

#import framewright::background::{alpha_of, premultiplied, unpremultiplied}
#import framewright::color::clamp_hdr
#import framewright::dither::{bayer, world_pixel}
#import framewright::palette::{dither_to_palette, nearest_in_palette}

struct Params {
    spread: f32,
}

struct View {
    view_from_world: mat4x4<f32>,
    texel_size: f32,
}

var<uniform> params: Params;
var<uniform> view: View;
var source: texture_2d<f32>;
var palette: texture_2d<f32>;

fn place_in_pattern(pixel: vec2<f32>) -> vec2<i32> {
#ifdef ANCHORED
    return world_pixel(pixel, view.view_from_world, view.texel_size);
#else
    return vec2<i32>(pixel);
#endif
}

@fragment
fn main(@location(0) uv: vec2<f32>) -> @location(0) vec4<f32> {
    let pixel = uv * vec2<f32>(textureDimensions(source));
    let given = textureLoad(source, vec2<u32>(pixel), 0);
    let color = saturate(clamp_hdr(unpremultiplied(given)));
#ifdef DITHER
    let threshold = mix(0.5, bayer(place_in_pattern(pixel), u32(#{PATTERN})), params.spread);
    return premultiplied(dither_to_palette(palette, color, threshold), alpha_of(given));
#else
    return premultiplied(nearest_in_palette(palette, color), alpha_of(given));
#endif
}
