// Lists the highlights of each tile, and takes their excess light out of the picture.

#import framewright::color::{HALF_MAX, largest_channel}
#import "aperture.wgsl"::in_front
#import "highlights.wgsl"::{Highlights, TILE, excess, highlights_in, pack_highlights, pixel_of_bit}

// A highlight is this many times the mean over its disc. Only so many can be, which bounds the cost.
const CONTRAST: f32 = 5.0;
// Any less light than this makes no disc that can be seen.
const FAINTEST: f32 = 0.02;

struct Params {
    largest_blur: f32,
}

var<uniform> params: Params;
var measured: texture_2d<f32>;
var means: texture_2d<f32>;
var highlights: texture_2d<u32>;

// Of the tile's farthest layer: the mean brightness, the pixels in it, and the signed radius. Then the
// tile's largest radius. What is nearer does not count, or sky in a gap between leaves would be a highlight.
@fragment
fn average(@builtin(position) position: vec4<f32>) -> @location(0) vec4<f32> {
    let tile = vec2<i32>(position.xy);
    let last = vec2<i32>(textureDimensions(measured)) - 1;
    var farthest = -HALF_MAX;
    var largest = 0.0;
    for (var bit = 0u; bit < u32(TILE * TILE); bit++) {
        let radius = textureLoad(measured, min(pixel_of_bit(tile, bit), last), 0).a;
        farthest = max(farthest, radius);
        largest = max(largest, abs(radius));
    }
    var sum = vec2(0.0);
    for (var bit = 0u; bit < u32(TILE * TILE); bit++) {
        let pixel = textureLoad(measured, min(pixel_of_bit(tile, bit), last), 0);
        sum += vec2(largest_channel(pixel.rgb), 1.0) * (1.0 - in_front(pixel.a, farthest));
    }
    return vec4(sum.x / sum.y, sum.y, farthest, largest);
}

fn mean_around(tile: vec2<i32>) -> f32 {
    let own = textureLoad(means, tile, 0);
    let reach = max(i32(round(own.a / f32(TILE))), 1);
    let start = max(tile - reach, vec2(0));
    let end = min(tile + reach + 1, vec2<i32>(textureDimensions(means)));
    var sum = vec2(0.0);
    for (var y = start.y; y < end.y; y++) {
        for (var x = start.x; x < end.x; x++) {
            let other = textureLoad(means, vec2(x, y), 0);
            sum += vec2(other.r, 1.0) * other.g * (1.0 - in_front(other.b, own.b));
        }
    }
    return sum.x / sum.y;
}

@fragment
fn list(@builtin(position) position: vec4<f32>) -> @location(0) vec4<u32> {
    let tile = vec2<i32>(position.xy);
    var found = Highlights(vec2(0u), CONTRAST * mean_around(tile) + FAINTEST, 0.0);
    let last = vec2<i32>(textureDimensions(measured)) - 1;
    for (var bit = 0u; bit < u32(TILE * TILE); bit++) {
        let place = pixel_of_bit(tile, bit);
        let pixel = textureLoad(measured, min(place, last), 0);
        if all(place <= last) && excess(pixel, found.ceiling) > 0.0 {
            found.bits |= select(vec2(0u, 1u), vec2(1u, 0u), bit < 32u) << vec2(bit % 32u);
            found.largest_radius = max(found.largest_radius, abs(pixel.a));
        }
    }
    return pack_highlights(found);
}

// The largest radius of the discs that reach into the tile, or 0.
@fragment
fn spread(@builtin(position) position: vec4<f32>) -> @location(0) vec4<f32> {
    let largest_radius = 0.5 * saturate(params.largest_blur) * f32(textureDimensions(measured).y);
    let reach = i32(ceil(largest_radius / f32(TILE)));
    let tile = vec2<i32>(position.xy);
    let start = max(tile - reach, vec2(0));
    let end = min(tile + reach + 1, vec2<i32>(textureDimensions(highlights)));
    var largest = 0.0;
    for (var y = start.y; y < end.y; y++) {
        for (var x = start.x; x < end.x; x++) {
            let radius = highlights_in(highlights, vec2(x, y)).largest_radius;
            let gap = max(abs(vec2(x, y) - tile) - 1, vec2(0)) * TILE;
            if radius >= length(vec2<f32>(gap)) {
                largest = max(largest, radius);
            }
        }
    }
    return vec4(largest);
}

@fragment
fn remove(@builtin(position) position: vec4<f32>) -> @location(0) vec4<f32> {
    let texel = vec2<i32>(position.xy);
    let pixel = textureLoad(measured, texel, 0);
    return vec4(pixel.rgb * (1.0 - excess(pixel, highlights_in(highlights, texel / TILE).ceiling)), pixel.a);
}
