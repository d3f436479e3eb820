// The blur's own targets have no room for a picture's alpha, so that is blurred as a grey picture.

var source: texture_2d<f32>;
var measured: texture_2d<f32>;
var grey: texture_2d<f32>;

// Pairs alpha with the radius that confusion.wgsl found.
@fragment
fn split(@builtin(position) pixel: vec4<f32>) -> @location(0) vec4<f32> {
    let texel = vec2<u32>(pixel.xy);
    return vec4(saturate(textureLoad(source, texel, 0).aaa), textureLoad(measured, texel, 0).a);
}

@fragment
fn join(@builtin(position) pixel: vec4<f32>) -> @location(0) vec4<f32> {
    let texel = vec2<u32>(pixel.xy);
    return vec4(textureLoad(source, texel, 0).rgb, textureLoad(grey, texel, 0).r);
}
