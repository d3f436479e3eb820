// Anisotropic filtering from plain samples, for adapters whose own filter blurs.

// A pixel that is longer than wide by less than this share takes one sample.
const ROUND_ENOUGH: f32 = 0.1;

// The mean of up to `most_taps` samples along the long axis of the pixel's footprint.
fn sample_along_slant(picture: texture_2d<f32>, its_sampler: sampler, uv: vec2<f32>, most_taps: u32) -> vec4<f32> {
    let plain = textureSample(picture, its_sampler, uv);
    let size = vec2<f32>(textureDimensions(picture));
    let across = dpdx(uv);
    let down = dpdy(uv);
    let texels = vec2(length(across * size), length(down * size));
    let longest = max(texels.x, texels.y);
    let ratio = min(longest / max(min(texels.x, texels.y), 1.0), f32(most_taps));
    let taps = min(u32(ceil(max(ratio - ROUND_ENOUGH, 0.0))), most_taps);
    if taps < 2u {
        return plain;
    }
    let axis = select(down, across, texels.x > texels.y) * (1.0 - 1.0 / ratio);
    let mip = log2(longest / ratio);
    var total = vec4(0.0);
    for (var tap = 0u; tap < taps; tap++) {
        total += textureSampleLevel(picture, its_sampler, uv + axis * (f32(tap) / f32(taps - 1u) - 0.5), mip);
    }
    return total / f32(taps);
}
