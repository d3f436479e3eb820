// Looks each colour up in a cube, stored as a row of squares: red runs across each, green down, and
// blue from one to the next.

#import framewright::background::{alpha_of, premultiplied, unpremultiplied}
#import framewright::color::{clamp_hdr, largest_channel, linear_from_srgb, srgb_from_linear}

struct Params {
    strength: f32,
}

var<uniform> params: Params;
var source: texture_2d<f32>;
var lut: texture_2d<f32>;

fn entry(corner: vec3<f32>) -> vec3<f32> {
    let size = textureDimensions(lut).y;
    let at = min(vec3<u32>(corner), vec3(size - 1u));
    return textureLoad(lut, vec2(at.b * size + at.r, at.g), 0).rgb;
}

// Tetrahedral interpolation: greys depend on the table's greys alone.
fn look_up(color: vec3<f32>) -> vec3<f32> {
    let at = color * f32(textureDimensions(lut).y - 1u);
    let low = floor(at);
    let share = at - low;
    let most = largest_channel(share);
    let least = -largest_channel(-share);
    let middle = max(min(share.r, share.g), min(max(share.r, share.g), share.b));
    return entry(low) * (1.0 - most)
        + entry(low + step(vec3(most), share)) * (most - middle)
        + entry(low + step(vec3(middle), share)) * (middle - least)
        + entry(low + 1.0) * least;
}

@fragment
fn main(@location(0) uv: vec2<f32>) -> @location(0) vec4<f32> {
    let given = textureLoad(source, vec2<u32>(uv * vec2<f32>(textureDimensions(source))), 0);
    let color = clamp_hdr(unpremultiplied(given));
#ifdef SRGB
    let graded = linear_from_srgb(look_up(srgb_from_linear(saturate(color))));
#else
    let graded = look_up(saturate(color));
#endif
    return premultiplied(mix(color, graded, params.strength), alpha_of(given));
}
