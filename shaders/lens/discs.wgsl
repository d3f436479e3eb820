// Adds the discs of the highlights that reach each pixel.

#import framewright::background::alpha_of
#import framewright::color::clamp_hdr
#import framewright::math::{PI, square}
#import "aperture.wgsl"::{APOTHEM, in_front, toward_flat}
#import "highlights.wgsl"::{TILE, excess, highlights_in, pixel_of_bit}

var source: texture_2d<f32>;
var measured: texture_2d<f32>;
var highlights: texture_2d<u32>;
var reach: texture_2d<f32>;

// The share of a point's light that falls on the pixel at `offset` from it.
fn disc(offset: vec2<f32>, radius: f32) -> f32 {
#ifdef HEXAGON
    return saturate(APOTHEM * radius - toward_flat(offset) + 0.5) / (3.0 * APOTHEM * square(radius));
#else
    return saturate(radius - length(offset) + 0.5) / (PI * square(radius));
#endif
}

// A nearer surface cuts into the disc. The one ray that brings the light to this pixel passes that
// surface's depth at a point off to one side, by as much as the surface is blurred.
fn unhidden(pixel: vec2<i32>, own: f32, offset: vec2<f32>, light: f32) -> f32 {
    let nearer = in_front(own, light);
    if nearer == 0.0 {
        return 1.0;
    }
    let passes = pixel - vec2<i32>(round(offset * own / light));
    let there = textureLoad(measured, clamp(passes, vec2(0), vec2<i32>(textureDimensions(measured)) - 1), 0).a;
    return 1.0 - min(nearer, in_front(there, light));
}

// The light that one tile's highlights put on a pixel, and how much of it they cover.
fn from_tile(tile: vec2<i32>, pixel: vec2<i32>, own: f32) -> vec4<f32> {
    let listed = highlights_in(highlights, tile);
    let gap = pixel - clamp(pixel, tile * TILE, tile * TILE + TILE - 1);
    var bits = select(vec2(0u), listed.bits, length(vec2<f32>(gap)) < listed.largest_radius + 1.0);
    var total = vec4(0.0);
    while any(bits != vec2(0u)) {
        let is_low = bits.x != 0u;
        let place = pixel_of_bit(tile, select(32u + firstTrailingBit(bits.y), firstTrailingBit(bits.x), is_low));
        bits &= bits - select(vec2(0u, 1u), vec2(1u, 0u), is_low);
        let offset = vec2<f32>(pixel - place);
        let light = textureLoad(measured, place, 0);
        let share = excess(light, listed.ceiling) * disc(offset, abs(light.a));
        total += vec4(light.rgb, 1.0) * share * unhidden(pixel, own, offset, light.a);
    }
    return total;
}

@fragment
fn main(@builtin(position) position: vec4<f32>) -> @location(0) vec4<f32> {
    let pixel = vec2<i32>(position.xy);
    let blurred = textureLoad(source, pixel, 0);
    let radius = i32(ceil(textureLoad(reach, pixel / TILE, 0).r));
    var total = vec4(0.0);
    if radius > 0 {
        let own = textureLoad(measured, pixel, 0).a;
        let first = max(pixel - radius, vec2(0)) / TILE;
        let last = min((pixel + radius) / TILE, vec2<i32>(textureDimensions(highlights)) - 1);
        for (var y = first.y; y <= last.y; y++) {
            for (var x = first.x; x <= last.x; x++) {
                total += from_tile(vec2(x, y), pixel, own);
            }
        }
    }
    return vec4(clamp_hdr(blurred.rgb + total.rgb), alpha_of(max(blurred, total)));
}
