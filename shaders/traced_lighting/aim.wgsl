// Fills the sheet with rays, cosine-weighted: first those of the surfels, then those of the grid.

#import framewright::frame::frame
#import framewright::sampling::{cosine_direction, lifted, random_pair, seed_random}
#import "grid.wgsl"::{grid, point_in}
#import "ray_start.wgsl"::ray_start
#import "sheet.wgsl"::{Aimed, RAYS_A_SURFEL, SHEET_WIDTH, even_pair}
#import "surfels.wgsl"::surfels

// Each square of this many points a side shares one even sequence, which the blur then sums.
const TILE: u32 = 8u;

struct Params { rays_a_point: u32 }

var<uniform> params: Params;

fn from_surfel(ray: u32) -> Aimed {
    let surfel = surfels[ray / RAYS_A_SURFEL];
    seed_random(vec2(surfel.key, 0u), 0u);
    let chance = even_pair(random_pair(), frame.index * RAYS_A_SURFEL + ray % RAYS_A_SURFEL);
    return Aimed(vec4(lifted(surfel.position, surfel.normal), f32(surfel.key != 0u)), vec4(cosine_direction(surfel.normal, chance), 0.0));
}

// The order in which a Bayer pattern fills a tile.
fn rank_in_tile(texel: vec2<u32>) -> u32 {
    var rank = 0u;
    for (var bit = 1u; bit < TILE; bit *= 2u) {
        rank = 4u * rank + 2u * u32(((texel.x ^ texel.y) & bit) != 0u) + u32((texel.y & bit) != 0u);
    }
    return rank;
}

fn from_grid(ray: u32) -> Aimed {
    let number = ray / params.rays_a_point;
    let width = textureDimensions(grid).x;
    let texel = vec2(number % width, number / width);
    let point = point_in(grid, vec2<i32>(texel));
    if !point.exists {
        return Aimed();
    }
    // One more than a tile's worth a frame, so that each point's own rays are even too.
    let turn = frame.index * (TILE * TILE + 1u) + rank_in_tile(texel);
    let chance = even_pair(vec2(0.5), turn * params.rays_a_point + ray % params.rays_a_point);
    return Aimed(vec4(ray_start(point.position, point.normal), 1.0), vec4(cosine_direction(point.normal, chance), 0.0));
}

@fragment
fn main(@builtin(position) texel: vec4<f32>) -> Aimed {
    let ray = u32(texel.y) * SHEET_WIDTH + u32(texel.x);
    let surfel_rays = arrayLength(&surfels) * RAYS_A_SURFEL;
    if ray < surfel_rays {
        return from_surfel(ray);
    }
    return from_grid(ray - surfel_rays);
}
