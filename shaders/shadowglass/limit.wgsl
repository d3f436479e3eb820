// The palette, applied to texels, so that its dither is part of the world too.

#import framewright::dither::bayer
#import framewright::palette::dither_to_palette

struct Params { palette_dither: f32 }
var<uniform> params: Params;
var palette: texture_2d<f32>;

fn limited(color: vec3<f32>, texel: vec2<i32>) -> vec3<f32> {
#ifdef PALETTE
    return dither_to_palette(palette, saturate(color), mix(0.5, bayer(texel, 4u), params.palette_dither));
#else
    return color;
#endif
}
