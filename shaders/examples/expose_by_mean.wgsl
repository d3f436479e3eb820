// Scales a picture so that its mean brightness is a middle grey.

#import framewright::background::alpha_of

const MIDDLE_GREY: f32 = 0.18;

var hdr: texture_2d<f32>;
// In sixty-fourths.
var<storage> total: u32;

@fragment
fn main(@builtin(position) pixel: vec4<f32>) -> @location(0) vec4<f32> {
    let size = vec2<f32>(textureDimensions(hdr));
    let mean = f32(max(total, 1u)) / (64.0 * size.x * size.y);
    let color = textureLoad(hdr, vec2<u32>(pixel.xy), 0);
    return vec4(color.rgb * MIDDLE_GREY / mean, alpha_of(color));
}
