// A column is what stands on one pixel of the ground: 128 bits, one for each height, from the
// lowest bit of x up. Columns cover the picture and `MARGIN` pixels past each edge, row by row.

// Up to this height a bit is one pixel. The bits above are coarser, and reach `TALLEST`.
const EXACT: f32 = 96.0;
const COARSE: f32 = 5.0;
const TALLEST: f32 = 256.0;
// The most pixels by which a shape bulges before and behind its foot.
const BULGE: i32 = 16;
// The side of the blocks of ground that rays may skip.
const BLOCK: i32 = 8;

const MARGIN: i32 = #{MARGIN};
const GROUND: vec2<i32> = vec2<i32>(#{GROUND_WIDTH}, #{GROUND_HEIGHT});

fn bit_from_height(height: f32) -> f32 {
    return min(height, EXACT) + max(height - EXACT, 0.0) / COARSE;
}

fn height_from_bit(bit: f32) -> f32 {
    return min(bit, EXACT) + max(bit - EXACT, 0.0) * COARSE;
}

// The bits from `lowest` up.
fn bits_from(lowest: i32) -> vec4<u32> {
    let skipped = max(lowest - vec4(0, 32, 64, 96), vec4(0));
    return select(vec4(~0u) << vec4<u32>(skipped), vec4(0u), skipped > vec4(31));
}

fn is_on_ground(place: vec2<i32>) -> bool {
    return all(place >= vec2(0)) && all(place < GROUND);
}

fn column_index(place: vec2<i32>) -> i32 {
    return place.y * GROUND.x + place.x;
}

// Entry 0 stands for the whole ground.
fn block_index(block: vec2<i32>) -> i32 {
    return 1 + block.y * ((GROUND.x + BLOCK - 1) / BLOCK) + block.x;
}
