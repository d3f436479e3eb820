// Takes each pixel's normal and roughness from the G-buffer.

var normal: texture_2d<f32>;
var finish: texture_2d<f32>;

@fragment
fn main(@builtin(position) pixel: vec4<f32>) -> @location(0) vec4<f32> {
    let texel = vec2<u32>(pixel.xy);
    return vec4(textureLoad(normal, texel, 0).xyz, textureLoad(finish, texel, 0).r);
}
