// A visibility buffer: for each pixel, the triangle that is nearest. It is zero where there is none.

// The pixels across a tile, for each of which a mask tells which batches of materials may be in it.
const TILE_PIXELS: u32 = 16u;

struct VisibleTriangle {
    exists: bool,
    object: u32,
    triangle: u32,
    front_facing: bool,
}

fn pack_triangle(object: u32, triangle: u32, front_facing: bool) -> vec2<u32> {
    return vec2(object + 1u, 2u * triangle + u32(front_facing));
}

// There is none outside the picture.
fn triangle_at(triangles: texture_2d<u32>, texel: vec2<u32>) -> VisibleTriangle {
    let stored = textureLoad(triangles, texel, 0).xy;
    let exists = stored.x != 0u && all(texel < textureDimensions(triangles));
    return VisibleTriangle(exists, stored.x - 1u, stored.y / 2u, stored.y % 2u == 1u);
}

// The word of a tile's mask that stands for a batch, and the bit. Past 128, batches share them.
fn batch_bit(batch: u32) -> vec2<u32> {
    return vec2(batch / 32u % 4u, 1u << (batch % 32u));
}
