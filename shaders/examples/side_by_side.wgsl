// Puts one picture to the right of another.

var left: texture_2d<f32>;
var right: texture_2d<f32>;

@fragment
fn main(@builtin(position) pixel: vec4<f32>) -> @location(0) vec4<f32> {
    let texel = vec2<u32>(pixel.xy);
    let seam = textureDimensions(left).x;
    if texel.x < seam {
        return textureLoad(left, texel, 0);
    }
    return textureLoad(right, texel - vec2(seam, 0u), 0);
}
