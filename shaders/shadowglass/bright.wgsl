// The light that glows: what is brighter than a threshold, averaged over each texel of a small picture.

#import framewright::color::largest_channel
#import "art_pixel.wgsl"::art_pixel_at
#import "overbright.wgsl"::BRIGHTEST
#import "veil.wgsl"::veil_over

struct Params {
    bright_size: vec2<f32>,
    bloom_threshold: f32,
}

var<uniform> params: Params;
var source: texture_2d<f32>;

fn excess_at(pixel: vec2<i32>) -> vec3<f32> {
    let art = art_pixel_at(pixel);
    let veil = veil_over(pixel);
    let color = textureLoad(source, pixel, 0).rgb * art.brightness * (1.0 - veil.a) + veil.rgb;
    let brightness = largest_channel(color);
    let excess = clamp(brightness - params.bloom_threshold, 0.0, BRIGHTEST);
    // The root keeps a very bright spark from flooding the picture.
    return color / max(brightness, 1e-4) * excess * inverseSqrt(1.0 + excess);
}

@fragment
fn main(@builtin(position) texel: vec4<f32>) -> @location(0) vec4<f32> {
    let width = vec2<f32>(textureDimensions(source)) / params.bright_size;
    let low = floor(texel.xy) * width;
    let high = min(low + width, vec2<f32>(textureDimensions(source)));
    var total = vec3(0.0);
    for (var y = floor(low.y); y < high.y; y += 1.0) {
        for (var x = floor(low.x); x < high.x; x += 1.0) {
            let inside = min(vec2(x, y) + 1.0, high) - max(vec2(x, y), low);
            total += excess_at(vec2<i32>(vec2(x, y))) * inside.x * inside.y;
        }
    }
    return vec4(total / (width.x * width.y), 1.0);
}
