// Shows opaque surfaces and the sky through the air in front of them. With MULTISAMPLED it does so for
// each sample, since a figure and the far hills may share a pixel.

#import framewright::background::{alpha_of, premultiplied, unpremultiplied}
#import framewright::fog::through_fog
#import framewright::view::ahead_from_depth

#ifdef MULTISAMPLED
var source: texture_multisampled_2d<f32>;
var depth: texture_depth_multisampled_2d;
#else
var source: texture_2d<f32>;
var depth: texture_depth_2d;
#endif

@fragment
fn main(
    @location(0) uv: vec2<f32>,
    @builtin(position) pixel: vec4<f32>,
#ifdef MULTISAMPLED
    @builtin(sample_index) index: u32,
#endif
) -> @location(0) vec4<f32> {
#ifndef MULTISAMPLED
    let index = 0u;
#endif
    let texel = vec2<u32>(pixel.xy);
    let ahead = ahead_from_depth(textureLoad(depth, texel, i32(index)));
    let color = textureLoad(source, texel, i32(index));
    return premultiplied(through_fog(unpremultiplied(color), uv, ahead), alpha_of(color));
}
