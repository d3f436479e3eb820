// Follows a ray through a cube exactly, from texel to texel, and over whole tiles where it is in
// front of all that they hold. No blade of grass is too thin for it.

#import "cube.wgsl"::{TILE, face_of, face_size, on_face}
#import "ray.wgsl"::{CLEAR, HIT, Hit, MISS, Ray, point_on, stored_distance, texel_on}
#import "witness.wgsl"::LEEWAY

const MOST_CELLS: i32 = 320;
// A step ends this many texels inside the next cell, so that rounding cannot hold it back.
const NUDGE: f32 = 0.01;
// A gap of up to this many texels is a crack between two plates of one surface.
const CRACK: f32 = 0.5;
// A ray that enters a layer no more than this many texel widths behind a surface may have met it at
// the seam, if the eye too sees something about there. Otherwise it is only passing behind.
const SEAM: f32 = 8.0;
const NEVER: f32 = 1e30;

struct Params { stretch: f32 }
var<uniform> params: Params;

// How far along the ray it leaves a square of texels.
fn leaves_cell(ray: Ray, face: i32, first: vec2<i32>, width: i32, size: f32) -> f32 {
    let start = on_face(face, ray.offset);
    let direction = on_face(face, ray.direction);
    let heading = sign(direction.xy * start.z - start.xy * direction.z);
    let side = select(vec2<f32>(first), min(vec2<f32>(first + width), vec2(size)), heading > vec2(0.0));
    let slope = (side + heading * NUDGE) * 2.0 / size - 1.0;
    let closing = direction.xy - slope * direction.z;
    let each = select(vec2(NEVER), (slope * start.z - start.xy) / closing, closing * heading > vec2(0.0));
    return min(each.x, each.y);
}

fn trace(ray: Ray, distances: texture_2d_array<f32>, tiles: texture_2d_array<f32>, was_hidden: bool) -> Hit {
    let size = face_size(distances);
    // The ray passes the anchor `gap` metres away, after `abreast` metres.
    let abreast = -dot(ray.offset, ray.direction);
    let gap = length(point_on(ray, abreast));
    // A point's parallax in texels, times its distance.
    let parallax = gap * size / 2.0;
    let seam = 1.0 + min(SEAM * 2.0 / size, 0.25);

    var out = Hit(CLEAR, vec3(0), ray.start, was_hidden);
    // The texel that stands in if the ray is lost, and the one that it last passed in front of.
    var stand_in = Hit(MISS, vec3(0), 0.0, true);
    var passed = vec3(0);
    var passed_distance = 0.0;
    for (var cell = 0; out.along < ray.end; cell++) {
        if cell == MOST_CELLS || (out.was_hidden && out.along > ray.limit) {
            return stand_in;
        }
        let range = length(point_on(ray, out.along));
        let texel = texel_on(ray, out.along, distances);
        let face = texel.z - ray.first_face;
        let tile = texel.xy / TILE;
        let nearest = stored_distance(ray, tiles, vec3(tile, texel.z));
        let skips = range < nearest * 0.998;
        let held = select(stored_distance(ray, distances, texel), nearest * 0.999, skips);
        let leaves = max(leaves_cell(ray, face, select(texel.xy, tile * TILE, skips), select(1, TILE, skips), size), out.along);
        let reaches = abreast + sqrt(max(held * held - gap * gap, 0.0));

        if skips {
            out.along = min(leaves, reaches);
            passed_distance = 0.0;
            continue;
        }
        if range <= held {
            if reaches <= min(leaves, ray.end) {
                if out.was_hidden && reaches > ray.limit {
                    return stand_in;
                }
                return Hit(HIT, texel, reaches, out.was_hidden);
            }
            passed = texel;
            passed_distance = select(0.0, held, held < ray.unit);
        } else {
            // The ray has slipped behind a nearer texel. The farther one fills a narrow gap, so that
            // silhouettes keep their shape.
            if passed_distance > 0.0 {
                let width = parallax * (1.0 / range - 1.0 / passed_distance);
                let filled = Hit(HIT, passed, out.along, out.was_hidden);
                if width <= min(CRACK, params.stretch) {
                    return filled;
                }
                if width <= params.stretch {
                    stand_in = filled;
                }
            } else if cell == 0 && range < held * seam && ray.limit < out.along * LEEWAY * seam * seam {
                stand_in = Hit(HIT, texel, out.along, true);
            }
            out.was_hidden = true;
            passed_distance = 0.0;
        }
        out.along = leaves;
    }
    if out.was_hidden && ray.end > ray.limit {
        return stand_in;
    }
    return Hit(CLEAR, texel_on(ray, ray.end, distances), ray.end, out.was_hidden);
}
