// The blended surfaces that lie over an art pixel, premultiplied.

#import "art_pixel.wgsl"::{ArtPixel, is_before}

var veil_color: texture_2d<f32>;
var veil_range: texture_2d<f32>;

fn veil_over(art: ArtPixel) -> vec4<f32> {
#ifdef BLENDED
    if is_before(textureLoad(veil_range, art.middle, 0).r, art.range) {
        return textureLoad(veil_color, art.middle, 0);
    }
#endif
    return vec4(0.0);
}
