// The list of pixels whose paths go on. Passes are dispatched over it, so an ended path costs nothing.

const GROUP_SIZE: u32 = 64u;
// A dispatch may have only 65,535 workgroups along one axis.
const GROUPS_A_ROW: u32 = 32768u;

// Each starts as an indirect dispatch does.
struct Queued {
    groups: vec3<u32>,
    count: u32,
}

struct Launch {
    groups: vec3<u32>,
    first_slot: u32,
}

var queue: texture_2d<u32>;
var next_queue: texture_storage_2d<r32uint, write>;

fn groups_for(count: u32) -> vec3<u32> {
    let groups = (count + GROUP_SIZE - 1u) / GROUP_SIZE;
    return vec3(min(groups, GROUPS_A_ROW), groups / GROUPS_A_ROW + 1u, 1u);
}

fn slot_of(invocation: vec3<u32>) -> u32 {
    return invocation.y * GROUPS_A_ROW * GROUP_SIZE + invocation.x;
}

fn pixel_in(slot: u32) -> vec2<u32> {
    let width = textureDimensions(queue).x;
    let both = textureLoad(queue, vec2(slot % width, slot / width), 0).x;
    return vec2(both & 0xffffu, both >> 16u);
}

fn enqueue(slot: u32, pixel: vec2<u32>) {
    let width = textureDimensions(next_queue).x;
    textureStore(next_queue, vec2(slot % width, slot / width), vec4(pixel.x | (pixel.y << 16u)));
}

// A pixel's place in `gathered`.
fn index_of(pixel: vec2<u32>) -> u32 {
    return pixel.y * textureDimensions(queue).x + pixel.x;
}
