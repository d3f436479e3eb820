var<storage, read_write> groups: array<u32, 3>;
var<storage, read_write> quads: array<atomic<u32>, 4>;

@compute @workgroup_size(1)
fn plan_groups() {
    groups = array(3u, 2u, 1u);
}

// Each workgroup asks for one more quad.
@compute @workgroup_size(1)
fn plan_quads() {
    atomicStore(&quads[0], 6u);
    atomicAdd(&quads[1], 1u);
}
