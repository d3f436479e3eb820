// Multiplies the picture by the exposure that exposure_meter.wgsl chose.

#import framewright::color::clamp_hdr
#import framewright::exposure::Adaptation

var source: texture_2d<f32>;
var<storage> adaptation: Adaptation;

@fragment
fn main(@builtin(position) pixel: vec4<f32>) -> @location(0) vec4<f32> {
    let color = textureLoad(source, vec2<u32>(pixel.xy), 0);
    return vec4(clamp_hdr(color.rgb * exp2(adaptation.stops)), color.a);
}
