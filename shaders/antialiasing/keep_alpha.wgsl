// Stores the finished picture's alpha beside the motion, where the next frame finds it.

var motion: texture_2d<f32>;
var picture: texture_2d<f32>;

@fragment
fn main(@builtin(position) pixel: vec4<f32>) -> @location(0) vec4<f32> {
    let texel = vec2<u32>(pixel.xy);
    return vec4(textureLoad(motion, texel, 0).xyz, textureLoad(picture, texel, 0).a);
}
