var<storage> before: array<u32>;
var<storage, read_write> tally: array<u32>;

@compute @workgroup_size(4)
fn main(@builtin(global_invocation_id) id: vec3<u32>) {
    tally[id.x] += before[id.x] + id.x;
}
