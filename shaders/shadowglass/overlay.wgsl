// Lays blended surfaces and the glow over the picture, an art pixel at a time.

#import framewright::background::{alpha_of, premultiplied, unpremultiplied, with_glow}
#import framewright::color::largest_channel
#import framewright::math::square
#import framewright::palette::nearest_in_palette
#import "art_pixel.wgsl"::art_pixel_at
#import "overbright.wgsl"::displayable
#import "veil.wgsl"::veil_over

// The glow rises in this many rings, from nothing to white.
const RINGS: f32 = 16.0;
// It levels off toward this, so that a lake of lava keeps its pattern.
const MOST_GLOW: f32 = 0.4;

var source: texture_2d<f32>;
var glow: texture_2d<f32>;
var palette: texture_2d<f32>;
var linear_clamp: sampler;

fn glow_at(pixel: vec2<i32>) -> vec3<f32> {
#ifdef BLOOM
    let soft = textureSampleLevel(glow, linear_clamp, (vec2<f32>(pixel) + 0.5) / vec2<f32>(textureDimensions(source)), 0.0).rgb;
    let strength = largest_channel(soft);
    let eased = strength / (1.0 + strength / MOST_GLOW);
    return soft * square(floor(sqrt(eased) * RINGS) / RINGS) / max(strength, 1e-6);
#else
    return vec3(0.0);
#endif
}

@fragment
fn main(@builtin(position) pixel: vec4<f32>) -> @location(0) vec4<f32> {
    let under = textureLoad(source, vec2<i32>(pixel.xy), 0);
    let veil = veil_over(vec2<i32>(pixel.xy));
    let added = glow_at(art_pixel_at(vec2<i32>(pixel.xy)).middle);
    if veil.a == 0.0 && all(added == vec3(0.0)) {
        return under;
    }
    let sum = with_glow(under * (1.0 - veil.a) + veil, added);
    var color = displayable(unpremultiplied(sum));
#ifdef PALETTE
    color = nearest_in_palette(palette, color);
#endif
    return premultiplied(color, alpha_of(sum));
}
