// A cache of the indirect light on surfaces, on the screen or off it. A surfel stands for the surfaces
// that face one way in one cell of space, and lies in a bucket of a hash table. Cells grow with distance.

#import framewright::pass_camera::pass_camera
#import framewright::rays::any_hit
#import framewright::sampling::{lifted, scramble}

const BUCKET_SIZE: u32 = 8u;
const NO_SLOT: u32 = 0xffffffffu;
// A cell's least width, as a share of the picture's height at its distance.
const CELL_SHARE: f32 = 0.07;
// A cell that a wall divides has a surfel on each side.
const MOST_IN_A_CELL: u32 = 2u;
// A claim is a ray's number plus one, under a random rank. The highest wins.
const CLAIM_BITS: u32 = 22u;

struct Surfel {
    position: vec3<f32>,
    key: u32,               // 0 in a free slot
    normal: vec3<f32>,
    idle: u32,              // frames since a ray last used it
    light: vec3<f32>,       // irradiance over pi
    age: f32,               // the frames that it has lived
    steady: vec3<f32>,      // the light over more frames, for mirrors, which would show its noise
}

var<storage> surfels: array<Surfel>;

struct Found {
    light: vec3<f32>,
    steady: vec3<f32>,
    is_lit: bool,
    slot: u32,              // the surfel's; without one, a free slot or NO_SLOT
}

fn cell_width(position: vec3<f32>) -> f32 {
    let offset = position - pass_camera.origin;
    let height = pass_camera.texel_size * pass_camera.size.y;
    // Neither a long lens nor a close one may shrink the cells, since most lie outside the picture.
    var extent = max(length(offset), 20.0 * pass_camera.near) * clamp(height, 0.5, 1.0);
    if pass_camera.orthographic != 0u {
        extent = max(height, length(cross(offset, pass_camera.forward)));
    }
    return exp2(ceil(log2(CELL_SHARE * extent)));
}

fn key_of(position: vec3<f32>, normal: vec3<f32>) -> u32 {
    let width = cell_width(position);
    // Walls often stand at round numbers, where rounding would scatter them over two cells.
    let cell = bitcast<vec3<u32>>(vec3<i32>(floor(position / width + 0.37)));
    let size = abs(normal) * vec3(1.0, 1.02, 1.01);
    let axis = select(select(2u, 1u, size.y >= size.z), 0u, size.x >= max(size.y, size.z));
    let kind = bitcast<u32>(width) + 2u * axis + u32(normal[axis] < 0.0);
    return max(scramble(cell.x + scramble(cell.y + scramble(cell.z + scramble(kind)))), 1u);
}

// Whether nothing stands between a point and a surfel. This is what keeps light on its side of a wall.
fn is_in_sight(position: vec3<f32>, normal: vec3<f32>, surfel: Surfel) -> bool {
    // The line runs above both, to clear a surface that bulges between them.
    let height = 0.25 * distance(position, surfel.position) * max(length(normal - surfel.normal), 0.1);
    let start = lifted(position, normal) + normal * height;
    return !any_hit(start, lifted(surfel.position, surfel.normal) + surfel.normal * height - start, 1.0);
}

// The surfel with this key that a point can see.
fn find_surfel(key: u32, position: vec3<f32>, normal: vec3<f32>) -> Found {
    let bucket = key % (arrayLength(&surfels) / BUCKET_SIZE) * BUCKET_SIZE;
    var free = NO_SLOT;
    var in_cell: array<u32, MOST_IN_A_CELL>;
    var count = 0u;
    for (var i = 0u; i < BUCKET_SIZE; i++) {
        // Each key starts elsewhere, so that two new ones seldom ask for the same slot.
        let slot = bucket + ((key >> 24u) + i) % BUCKET_SIZE;
        let held = surfels[slot].key;
        if held == key && count < MOST_IN_A_CELL {
            in_cell[count] = slot;
            count++;
        } else if held == 0u && free == NO_SLOT {
            free = slot;
        }
    }
    for (var i = 0u; i < count; i++) {
        let surfel = surfels[in_cell[i]];
        if is_in_sight(position, normal, surfel) {
            return Found(surfel.light, surfel.steady, surfel.age > 0.0, in_cell[i]);
        }
    }
    return Found(vec3(0.0), vec3(0.0), false, select(free, NO_SLOT, count == MOST_IN_A_CELL));
}
