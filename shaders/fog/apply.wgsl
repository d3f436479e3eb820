// Shows opaque surfaces and the sky through the air in front of them.

#import framewright::fog::through_fog
#import framewright::view::ahead_from_depth

var source: texture_2d<f32>;
var depth: texture_depth_2d;

@fragment
fn main(@location(0) uv: vec2<f32>, @builtin(position) pixel: vec4<f32>) -> @location(0) vec4<f32> {
    let texel = vec2<u32>(pixel.xy);
    let ahead = ahead_from_depth(textureLoad(depth, texel, 0));
    return vec4(through_fog(textureLoad(source, texel, 0).rgb, uv, ahead), 1.0);
}
