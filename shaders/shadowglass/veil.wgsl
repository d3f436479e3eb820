// Blended surfaces are painted into `veil`, premultiplied. `veil_surface` tells of the last one drawn:
// its normal, or else a figure's remainder and ON_FIGURE; and then its range.

const ON_FIGURE: f32 = 2.0;

var veil: texture_2d<f32>;

fn veil_over(pixel: vec2<i32>) -> vec4<f32> {
#ifdef BLENDED
    return textureLoad(veil, pixel, 0);
#else
    return vec4(0.0);
#endif
}
