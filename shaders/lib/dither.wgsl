// Ordered dither: a fixed pattern of thresholds that turns a fraction into a share of pixels.

// Bayer's threshold, between 0 and 1, in a pattern `size` pixels across: 2, 4, 8 or 16.
fn bayer(pixel: vec2<i32>, size: u32) -> f32 {
    let at = bitcast<vec2<u32>>(pixel);
    var rank = 0u;
    for (var bit = 1u; bit < size; bit <<= 1u) {
        rank = rank * 4u + 2u * u32(((at.x ^ at.y) & bit) != 0u) + u32((at.y & bit) != 0u);
    }
    return (f32(rank) + 0.5) / f32(size * size);
}

// Rounds to a multiple of 1 / `steps`: to the nearest at a threshold of 0.5.
fn quantize(value: f32, steps: f32, threshold: f32) -> f32 {
    return floor(value * steps + threshold) / steps;
}

// A pixel's place on the world's grid, under a snapped orthographic view. A pattern that is looked
// up there travels with the art, and does not crawl over it.
fn world_pixel(pixel: vec2<f32>, view_from_world: mat4x4<f32>, texel_size: f32) -> vec2<i32> {
    return vec2<i32>(floor(pixel) + floor(view_from_world[3].xy * vec2(-1.0, 1.0) / texel_size + 0.25));
}
