// The palette, applied to texels, so that its dither is part of the world too.

#import framewright::dither::bayer
#import framewright::palette::dither_to_palette
#import "overbright.wgsl"::{brightness_of, displayable}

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

// A painted texel. With OVERBRIGHT, its alpha keeps how much brighter than white it was.
fn finished(color: vec3<f32>, texel: vec2<i32>) -> vec4<f32> {
    var out = vec4(limited(displayable(color), texel), 1.0);
#ifdef OVERBRIGHT
    out.a /= brightness_of(color);
#endif
    return out;
}
