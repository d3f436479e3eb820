// Each workgroup copies one posed mesh's triangles into its hierarchy, and then fits the nodes
// around them, from the deepest level up. bvh.rs describes the layout.

const LANES: u32 = 256u;
const COUNT_SHIFT: u32 = 28u;

struct Job {
    first_quad: u32,
    triangles: u32,
    // In words.
    indices: u32,
    positions: u32,
    first_level: u32,
    levels: u32,
}

@group(0) @binding(0) var<storage, read_write> quads: array<vec4<u32>>;
@group(0) @binding(1) var<storage> jobs: array<Job>;
@group(0) @binding(2) var<storage> level_starts: array<u32>;

fn word(at: u32) -> u32 {
    return quads[at >> 2u][at & 3u];
}

fn fit_child(first_quad: u32, child: u32) {
    let link = quads[child].w;
    let count = link >> COUNT_SHIFT;
    let first = first_quad + extractBits(link, 0u, COUNT_SHIFT);
    // A node's four corners are bounded as a leaf's triangles are.
    let corners = select(3u * count, 4u, count == 0u);
    var low = bitcast<vec3<f32>>(quads[first].xyz);
    var high = low;
    for (var corner = 1u; corner < corners; corner++) {
        let at = bitcast<vec3<f32>>(quads[first + corner].xyz);
        low = min(low, at);
        high = max(high, at);
    }
    quads[child] = vec4(bitcast<vec3<u32>>(low), link);
    quads[child + 1u] = vec4(bitcast<vec3<u32>>(high), 0u);
}

@compute @workgroup_size(LANES)
fn main(
    @builtin(workgroup_id) group: vec3<u32>,
    @builtin(num_workgroups) groups: vec3<u32>,
    @builtin(local_invocation_index) lane: u32,
) {
    let index = group.y * groups.x + group.x;
    if index >= arrayLength(&jobs) {
        return;
    }
    let job = jobs[index];
    let first_corner = job.first_quad + 4u * level_starts[job.first_level + job.levels];
    for (var corner = lane; corner < 3u * job.triangles; corner += LANES) {
        let triangle = quads[first_corner + corner].w;
        let at = job.positions + 3u * word(job.indices + 3u * triangle + corner % 3u);
        quads[first_corner + corner] = vec4(word(at), word(at + 1u), word(at + 2u), triangle);
    }
    for (var level = job.first_level + job.levels; level > job.first_level; level--) {
        storageBarrier();
        for (var child = 2u * level_starts[level - 1u] + lane; child < 2u * level_starts[level]; child += LANES) {
            fit_child(job.first_quad, job.first_quad + 2u * child);
        }
    }
}
