// Stores words at scattered places in a buffer.

struct Patches {
    count: u32,
    // A word's index, and its new value.
    all: array<vec2<u32>>,
}

@group(0) @binding(0) var<storage, read_write> words: array<u32>;
@group(0) @binding(1) var<storage> patches: Patches;

@compute @workgroup_size(64)
fn main(@builtin(global_invocation_id) id: vec3<u32>) {
    if id.x < patches.count {
        let one = patches.all[id.x];
        words[one.x] = one.y;
    }
}
