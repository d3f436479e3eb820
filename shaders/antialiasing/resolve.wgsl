// Averages each pixel's samples about as they will look after the tone curve.

#import framewright::color::{compress, expand}

var samples: texture_multisampled_2d<f32>;

@fragment
fn main(@builtin(position) pixel: vec4<f32>) -> @location(0) vec4<f32> {
    let count = textureNumSamples(samples);
    var total = vec3(0.0);
    for (var i = 0u; i < count; i++) {
        total += compress(textureLoad(samples, vec2<u32>(pixel.xy), i32(i)).rgb);
    }
    return vec4(expand(total / f32(count)), 1.0);
}
