// Shows opaque surfaces and the sky through the air in front of them.

#import framewright::background::{alpha_of, premultiplied, unpremultiplied}
#import framewright::fog::through_fog
#import framewright::view::ahead_from_depth

var source: texture_2d<f32>;
var depth: texture_depth_2d;

@fragment
fn main(@location(0) uv: vec2<f32>, @builtin(position) pixel: vec4<f32>) -> @location(0) vec4<f32> {
    let texel = vec2<u32>(pixel.xy);
    let ahead = ahead_from_depth(textureLoad(depth, texel, 0));
    let color = textureLoad(source, texel, 0);
    return premultiplied(through_fog(unpremultiplied(color), uv, ahead), alpha_of(color));
}
