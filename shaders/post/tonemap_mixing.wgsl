// Applies the exposure, then a curve that mixes the channels: AgX with AGX, or else PBR Neutral.

#import framewright::background::{alpha_of, premultiplied, unpremultiplied}
#import framewright::color::clamp_hdr
#import framewright::tone_curves::{agx, neutral}

struct Params {
    exposure: f32,
}

var<uniform> params: Params;
var source: texture_2d<f32>;

@fragment
fn main(@location(0) uv: vec2<f32>) -> @location(0) vec4<f32> {
    let hdr = textureLoad(source, vec2<u32>(uv * vec2<f32>(textureDimensions(source))), 0);
    let color = clamp_hdr(unpremultiplied(hdr) * params.exposure);
#ifdef AGX
    return premultiplied(agx(color), alpha_of(hdr));
#else
    return premultiplied(neutral(color), alpha_of(hdr));
#endif
}
