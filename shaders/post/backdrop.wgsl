// A copy of a picture, or with HALVE a smooth one of half its size.

#import framewright::color::finite_or_black

#ifdef MULTISAMPLED
var source: texture_multisampled_2d<f32>;
#else
var source: texture_2d<f32>;
#endif
var linear_clamp: sampler;

@fragment
fn main(@location(0) uv: vec2<f32>) -> @location(0) vec4<f32> {
    let size = vec2<f32>(textureDimensions(source));
    var total = vec4(0.0);
    for (var tap = 0; tap < 4; tap++) {
#ifdef HALVE
        total += textureSampleLevel(source, linear_clamp, uv + (vec2(f32(tap & 1), f32(tap >> 1)) - 0.5) * 1.5 / size, 0.0);
#else ifdef MULTISAMPLED
        total += textureLoad(source, vec2<u32>(uv * size), tap);
#else
        total += textureLoad(source, vec2<u32>(uv * size), 0);
#endif
    }
    return vec4(finite_or_black(total.rgb), total.a) / 4.0;
}
