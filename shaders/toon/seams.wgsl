// Seams: borders at which one object carries on another's plane, as tiles and pieces of wall do.

#import "texel.wgsl"::{Texel, are_parallel, between, texel_at}

const NO_SEAM: u32 = 0u;
const SEAM: u32 = 1u;
// A seam between bevelled edges, which light and shade draw already.
const GROOVE: u32 = 2u;

// How many pixels from the border the faces are looked for, past any bevels.
const NEAR: i32 = 3;
const FAR: i32 = 5;
// Pixels. Snapping moves each of two objects by up to half a pixel along each axis.
const FLUSH: f32 = 1.2;
const DEEPEST_GROOVE: f32 = 4.0;
// The cosine between a face and the steepest bevel.
const LEAST_BEVEL: f32 = 0.2;
// The distance between two colours, about as sRGB measures it.
const ALIKE: f32 = 0.2;

var albedo: texture_2d<f32>;

fn height_above(face: Texel, point: Texel) -> f32 {
    return dot(face.normal, between(face, point));
}

fn color_of(texel: Texel) -> vec3<f32> {
    return sqrt(textureLoad(albedo, texel.pixel, 0).rgb);
}

// A banner on a wall, or a rug on a floor, is flush too, but keeps its outline.
fn are_one_surface(one: Texel, other: Texel) -> bool {
    let are_alike = one.ids.material == other.ids.material || distance(color_of(one), color_of(other)) < ALIKE;
    return are_alike && are_parallel(one, other) && abs(height_above(one, other)) < FLUSH;
}

fn is_in_groove(face: Texel, point: Texel) -> bool {
    let height = height_above(face, point);
    return height < FLUSH && height > -DEEPEST_GROOVE;
}

// One of the eight pixels round the edge of a square, in turn.
fn around(middle: Texel, reach: i32, index: i32) -> Texel {
    let angle = radians(45.0) * f32(index);
    return texel_at(middle.pixel + reach * vec2<i32>(round(vec2(cos(angle), sin(angle)))));
}

fn seam_at(here: Texel, owner: Texel) -> u32 {
    if here.ids.object == 0u || length(between(here, owner)) > 4.0 * DEEPEST_GROOVE {
        return NO_SEAM;
    }
    if are_one_surface(owner, here) {
        return SEAM;
    }
    for (var index = 0; index < 16; index++) {
        let reach = select(NEAR, FAR, index < 8);
        let face = around(here, reach, index);
        if face.ids.object != owner.ids.object || !is_in_groove(face, here) || !is_in_groove(face, owner) {
            continue;
        }
        for (var turn = 1; turn < 8; turn++) {
            let across = around(here, reach, index + turn);
            if across.ids.object == here.ids.object && are_one_surface(face, across) {
                // Snapping may open a crack, which shows a side that the line must cover.
                return select(SEAM, GROOVE, dot(face.normal, here.normal) > LEAST_BEVEL);
            }
        }
    }
    return NO_SEAM;
}
