// A highlight is a blurred pixel that is far brighter than the mean around it. A few taps would hit
// it or miss it, so its excess light is kept out of the gather, and drawn as an exact disc.

#import framewright::color::largest_channel

// A tile has one bit for each of its pixels.
const TILE: i32 = 8;
// Between these radii, in pixels, the gather's taps begin to miss pixels.
const SPARSE: vec2<f32> = vec2(1.5, 3.0);

// The share of a measured pixel's light that is drawn as a disc.
fn excess(pixel: vec4<f32>, ceiling: f32) -> f32 {
    let brightness = largest_channel(pixel.rgb);
    return max(brightness - ceiling, 0.0) / max(brightness, 1e-6) * smoothstep(SPARSE.x, SPARSE.y, abs(pixel.a));
}

struct Highlights {
    // Row by row.
    bits: vec2<u32>,
    // The brightness that the gather is left with.
    ceiling: f32,
    largest_radius: f32,
}

fn pack_highlights(tile: Highlights) -> vec4<u32> {
    return vec4(tile.bits, bitcast<u32>(tile.ceiling), bitcast<u32>(tile.largest_radius));
}

fn highlights_in(tiles: texture_2d<u32>, tile: vec2<i32>) -> Highlights {
    let packed = textureLoad(tiles, tile, 0);
    return Highlights(packed.xy, bitcast<f32>(packed.z), bitcast<f32>(packed.w));
}

fn pixel_of_bit(tile: vec2<i32>, bit: u32) -> vec2<i32> {
    return tile * TILE + vec2(i32(bit) % TILE, i32(bit) / TILE);
}
