// Applies the exposure, then the curve that ACES or REINHARD picks. With neither, the target clips.

#import framewright::background::{alpha_of, premultiplied, unpremultiplied}
#import framewright::color::clamp_hdr
#import framewright::tonemap::{aces, reinhard}

struct Params {
    exposure: f32,
}

var<uniform> params: Params;
var source: texture_2d<f32>;

@fragment
fn main(@location(0) uv: vec2<f32>) -> @location(0) vec4<f32> {
    let hdr = textureLoad(source, vec2<u32>(uv * vec2<f32>(textureDimensions(source))), 0);
    var color = clamp_hdr(unpremultiplied(hdr) * params.exposure);
#ifdef ACES
    color = aces(color);
#endif
#ifdef REINHARD
    color = reinhard(color);
#endif
    return premultiplied(color, alpha_of(hdr));
}
