// The target `ids`: which object a pixel shows.

// Set in a category that marks an area on the ground rather than a whole object.
const AREA: u32 = 256u;
// An area covers faces within 45 degrees of level.
const LEVEL: f32 = 0.7;

struct Ids {
    object: u32,        // 0 where nothing was drawn
    order: u32,         // 0 is farthest back
    material: u32,      // a row of `materials`
    category: u32,      // 0 unless it is selected
}

// An ID in 16 bits. Zero stands for the sky, so they wrap round to 1.
fn short_id(id: u32) -> u32 {
    return (id - 1u) % 65535u + 1u;
}

fn unpack_ids(texel: vec4<u32>) -> Ids {
    return Ids(texel.r, texel.g, texel.b, texel.a);
}
