// Rings selected objects and marked areas. It sees the extended buffers, so a ring lies outside the
// base line. It hands the ring its owner's depth, for water and fog.

#import "grid.wgsl"::{pixel_width, side, within_picture}
#import "ids.wgsl"::{AREA, Ids, LEVEL, unpack_ids}

// What is this many pixels nearer than an area stands on it, and does not end it.
const STANDING: f32 = 3.0;

var source: texture_2d<f32>;
var true_depth: texture_2d<f32>;
var normal: texture_2d<f32>;
var ids: texture_2d<u32>;
var selection_colors: texture_2d<f32>;

struct Ringed {
    @location(0) picture: vec4<f32>,
    @location(1) true_depth: f32,
}

// Of two that are selected, the one with the higher rank draws its ring over the other.
fn rank(of_pixel: Ids) -> u32 {
    return select(0u, select(2u, 1u, of_pixel.category >= AREA), of_pixel.category != 0u);
}

// Whether `other` puts its ring on `here`, given how many pixels nearer it is.
fn rings(other: Ids, here: Ids, nearer: f32, is_level: bool) -> bool {
    if rank(other) == 1u {
        // What covers an area is no more of its ground, however far it is sunk, unless the two lie flush.
        let is_flush = is_level && nearer < STANDING;
        let covers = here.order > other.order && here.object != other.object && !is_flush;
        return rank(here) < 2u && other.category > here.category && nearer > -STANDING && !covers;
    }
    if rank(other) != rank(here) || other.object == here.object {
        return rank(other) > rank(here);
    }
    return rank(other) == 2u && select(other.order > here.order, nearer > 0.0, other.order == here.order);
}

@fragment
fn main(@builtin(position) position: vec4<f32>) -> Ringed {
    let pixel = vec2<i32>(position.xy);
    let here = unpack_ids(textureLoad(ids, pixel, 0));
    let ahead = textureLoad(true_depth, pixel, 0).r;
    var out = Ringed(textureLoad(source, pixel, 0), ahead);
    let is_level = textureLoad(normal, pixel, 0).y > LEVEL;
    var best = 0u;
    for (var index = 0; index < 4; index++) {
        let beside = within_picture(pixel + side(index));
        let other = unpack_ids(textureLoad(ids, beside, 0));
        let there = textureLoad(true_depth, beside, 0).r;
        if rank(other) > best && rings(other, here, (ahead - there) / pixel_width(there), is_level) {
            best = rank(other);
            let entry = (other.category % AREA - 1u) % textureDimensions(selection_colors).x;
            out = Ringed(textureLoad(selection_colors, vec2(entry, 0u), 0), there);
        }
    }
    return out;
}
