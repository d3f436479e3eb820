// Lays a layer of premultiplied colour over a picture of the same size.

#import framewright::background::alpha_of

var source: texture_2d<f32>;
var layer: texture_2d<f32>;

@fragment
fn main(@builtin(position) pixel: vec4<f32>) -> @location(0) vec4<f32> {
    let texel = vec2<u32>(pixel.xy);
    let over = textureLoad(layer, texel, 0);
    let both = over + textureLoad(source, texel, 0) * (1.0 - over.a);
    return vec4(both.rgb, alpha_of(both));
}
