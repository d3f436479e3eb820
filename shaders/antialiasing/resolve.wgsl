// Averages each pixel's samples about as they will look after the tone curve.

#import framewright::background::{alpha_of, premultiplied, unpremultiplied}
#import framewright::color::{compress, expand}

var samples: texture_multisampled_2d<f32>;

@fragment
fn main(@builtin(position) pixel: vec4<f32>) -> @location(0) vec4<f32> {
    let count = textureNumSamples(samples);
    var total = vec4(0.0);
    for (var i = 0u; i < count; i++) {
        let one = textureLoad(samples, vec2<u32>(pixel.xy), i32(i));
        total += premultiplied(compress(unpremultiplied(one)), alpha_of(one));
    }
    let mean = total / f32(count);
    return premultiplied(expand(unpremultiplied(mean)), alpha_of(mean));
}
