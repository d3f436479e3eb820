// A visibility buffer: for each pixel, the triangle that is nearest. It is zero where there is none.

#import framewright::geometry::numbered_triangle

// The pixels across a tile, for each of which a mask tells which batches of materials may be in it.
const TILE_PIXELS: u32 = 16u;

struct VisibleTriangle {
    exists: bool,
    object: u32,
    triangle: u32,
    front_facing: bool,
}

// `number` is from `triangle_number`.
fn pack_triangle(number: u32, front_facing: bool) -> u32 {
    return 2u * (number + 1u) + u32(front_facing);
}

// There is none outside the picture.
fn triangle_at(triangles: texture_2d<u32>, texel: vec2<u32>) -> VisibleTriangle {
    let stored = textureLoad(triangles, texel, 0).x;
    let exists = stored != 0u && all(texel < textureDimensions(triangles));
    let found = numbered_triangle(select(0u, stored / 2u - 1u, exists));
    return VisibleTriangle(exists, found.x, found.y, stored % 2u == 1u);
}

// The word of a tile's mask that stands for a batch, and the bit. Past 128, batches share them.
fn batch_bit(batch: u32) -> vec2<u32> {
    return vec2(batch / 32u % 4u, 1u << (batch % 32u));
}
