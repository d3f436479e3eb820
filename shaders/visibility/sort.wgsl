// Each workgroup marks the batches of materials that show in one tile, and clears the G-buffer
// where none does.

#import framewright::geometry::shape_of
#import framewright::visibility::{TILE_PIXELS, batch_bit, triangle_at}

var triangles: texture_2d<u32>;
var<storage, read_write> tile_batches: array<array<atomic<u32>, 4>>;
var base_color: texture_storage_2d<rgba8unorm, write>;
var normal: texture_storage_2d<rgba16float, write>;
var finish: texture_storage_2d<rgba8unorm, write>;
var emissive: texture_storage_2d<rgba16float, write>;

@compute @workgroup_size(TILE_PIXELS, TILE_PIXELS)
fn main(
    @builtin(global_invocation_id) texel: vec3<u32>,
    @builtin(workgroup_id) tile: vec3<u32>,
    @builtin(num_workgroups) tiles: vec3<u32>,
) {
    if any(texel.xy >= textureDimensions(triangles)) {
        return;
    }
    let seen = triangle_at(triangles, texel.xy);
    // The first of a triangle's pixels in the tile has no such neighbour, and speaks for the rest.
    let left = textureLoad(triangles, texel.xy - vec2(1u, 0u), 0).x;
    let above = textureLoad(triangles, texel.xy - vec2(0u, 1u), 0).x;
    let follows = (vec2(left, above) == textureLoad(triangles, texel.xy, 0).xx) & (texel.xy % TILE_PIXELS > vec2(0u));
    if !seen.exists {
        textureStore(base_color, texel.xy, vec4(0.0));
        textureStore(normal, texel.xy, vec4(0.0));
        textureStore(finish, texel.xy, vec4(0.0));
        textureStore(emissive, texel.xy, vec4(0.0));
    } else if !any(follows) {
        let place = batch_bit(shape_of(seen.object).batch);
        atomicOr(&tile_batches[tile.y * tiles.x + tile.x][place.x], place.y);
    }
}
