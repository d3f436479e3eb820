// Limiting linear colours to a palette: an image of square swatches, side by side.

#import framewright::color::oklab_from_linear

// What the grain of a dither counts for, against an error in its mean colour. It keeps colours that
// lie far apart from mixing.
const GRAIN_COST: f32 = 0.06;

// If the swatches are not square, each column counts as one.
fn swatch_width(palette: texture_2d<f32>) -> u32 {
    let size = textureDimensions(palette);
    return select(1u, size.y, size.x % size.y == 0u);
}

fn palette_size(palette: texture_2d<f32>) -> u32 {
    return textureDimensions(palette).x / swatch_width(palette);
}

fn palette_color(palette: texture_2d<f32>, index: u32) -> vec3<f32> {
    return textureLoad(palette, vec2(index * swatch_width(palette), 0u), 0).rgb;
}

fn nearest_index(palette: texture_2d<f32>, color: vec3<f32>) -> u32 {
    let wanted = oklab_from_linear(color);
    var nearest = 0u;
    var least = 1e30;
    for (var index = 0u; index < palette_size(palette); index++) {
        let error = oklab_from_linear(palette_color(palette, index)) - wanted;
        if dot(error, error) < least {
            least = dot(error, error);
            nearest = index;
        }
    }
    return nearest;
}

// The entry that looks most like `color`.
fn nearest_in_palette(palette: texture_2d<f32>, color: vec3<f32>) -> vec3<f32> {
    return palette_color(palette, nearest_index(palette, color));
}

// How far along the line from `start` to `end` lies its nearest point to `wanted`.
fn share_along(start: vec3<f32>, end: vec3<f32>, wanted: vec3<f32>) -> f32 {
    return saturate(dot(wanted - start, end - start) / max(dot(end - start, end - start), 1e-12));
}

// The entry that best makes up what the entry `nearest` lacks, or that one itself.
fn partner_index(palette: texture_2d<f32>, color: vec3<f32>, nearest: u32) -> u32 {
    let wanted = oklab_from_linear(color);
    let start = oklab_from_linear(palette_color(palette, nearest));
    var partner = nearest;
    var least = dot(start - wanted, start - wanted);
    for (var index = 0u; index < palette_size(palette); index++) {
        let end = oklab_from_linear(palette_color(palette, index));
        let share = share_along(start, end, wanted);
        let error = mix(start, end, share) - wanted;
        let cost = dot(error, error) + GRAIN_COST * share * (1.0 - share) * dot(end - start, end - start);
        if cost < least {
            least = cost;
            partner = index;
        }
    }
    return partner;
}

// One of two entries, such that over thresholds from 0 to 1 their light averages to about `color`.
// A colour that is in the palette stays as it is.
fn dither_to_palette(palette: texture_2d<f32>, color: vec3<f32>, threshold: f32) -> vec3<f32> {
    let nearest = nearest_index(palette, color);
    let partner = partner_index(palette, color, nearest);
    // In the palette's order, so that the pattern does not flip where the other becomes the nearer.
    let first = palette_color(palette, min(nearest, partner));
    let second = palette_color(palette, max(nearest, partner));
    return select(first, second, share_along(first, second, color) > threshold);
}
