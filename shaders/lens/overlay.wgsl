// Lays a layer of premultiplied colour over a picture of the same size.

#import framewright::background::alpha_of

struct Shift {
    jitter: vec2<f32>,
}

var<uniform> pass_camera: Shift;
var source: texture_2d<f32>;
#ifdef MULTISAMPLED
var layer: texture_multisampled_2d<f32>;
#else
var layer: texture_2d<f32>;
#endif
var linear_clamp: sampler;

fn layer_at(pixel: vec2<f32>) -> vec4<f32> {
#ifdef MULTISAMPLED
    var total = vec4(0.0);
    for (var i = 0u; i < textureNumSamples(layer); i++) {
        total += textureLoad(layer, vec2<u32>(pixel), i32(i));
    }
    return total / f32(textureNumSamples(layer));
#else ifdef UNJITTER
    // TAA has steadied the picture, but not the layer.
    return textureSampleLevel(layer, linear_clamp, (pixel + pass_camera.jitter) / vec2<f32>(textureDimensions(layer)), 0.0);
#else
    return textureLoad(layer, vec2<u32>(pixel), 0);
#endif
}

@fragment
fn main(@builtin(position) pixel: vec4<f32>) -> @location(0) vec4<f32> {
    let over = layer_at(pixel.xy);
    let both = over + textureLoad(source, vec2<u32>(pixel.xy), 0) * (1.0 - over.a);
    return vec4(both.rgb, alpha_of(both));
}
