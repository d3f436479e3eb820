var<storage, read_write> counts: array<u32>;

@compute @workgroup_size(8)
fn main(@builtin(global_invocation_id) id: vec3<u32>) {
    counts[id.x] = 3u;
}
