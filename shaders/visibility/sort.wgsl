// Each workgroup marks the batches of materials that show in one tile.

#import framewright::geometry::shape_of
#import framewright::visibility::{TILE_PIXELS, batch_bit, triangle_at}

var triangles: texture_2d<u32>;
var<storage, read_write> tile_batches: array<array<atomic<u32>, 4>>;

@compute @workgroup_size(TILE_PIXELS, TILE_PIXELS)
fn main(
    @builtin(global_invocation_id) texel: vec3<u32>,
    @builtin(workgroup_id) tile: vec3<u32>,
    @builtin(num_workgroups) tiles: vec3<u32>,
) {
    let seen = triangle_at(triangles, texel.xy);
    // The first of an object's pixels in the tile has no such neighbour, and speaks for the rest.
    let left = triangle_at(triangles, texel.xy - vec2(1u, 0u));
    let above = triangle_at(triangles, texel.xy - vec2(0u, 1u));
    let follows = (vec2(left.object, above.object) == vec2(seen.object)) & (texel.xy % TILE_PIXELS > vec2(0u));
    if seen.exists && !any(follows) {
        let place = batch_bit(shape_of(seen.object).batch);
        atomicOr(&tile_batches[tile.y * tiles.x + tile.x][place.x], place.y);
    }
}
