// Each workgroup fills one indirect draw: of one part of a mesh, for those objects in a run of a
// draw list that a pass has chosen. They keep their order, so that ties fall the same way each frame.

const LANES: u32 = 64u;
const PART_INDICES: u32 = 768u;
const QUADS_A_SHAPE: u32 = 5u;

struct Job {
    first_draw: u32,
    first_instance: u32,
    instances: u32,
    first_slot: u32,
    first_index: u32,
    indices: u32,
    base_vertex: u32,
    parts: u32,
    element: u32,
}

struct Jobs {
    count: u32,
    draws: u32,
    // Where the flags of further parts start.
    object_room: u32,
    // Whether a draw may say where its instances start.
    has_first_instance: u32,
    all: array<Job>,
}

struct Draw {
    indices: u32,
    instances: u32,
    first_index: u32,
    base_vertex: u32,
    first_instance: u32,
}

@group(0) @binding(0) var<storage> jobs: Jobs;
@group(0) @binding(1) var<storage> listed: array<u32>;
@group(0) @binding(2) var<storage> flags: array<u32>;
@group(0) @binding(3) var<storage> shapes: array<vec4<u32>>;
@group(0) @binding(4) var<storage, read_write> draws: array<Draw>;
@group(0) @binding(5) var<storage, read_write> slots: array<u32>;

var<workgroup> ballots: array<atomic<u32>, 2>;

fn job_of(draw: u32) -> Job {
    var low = 0u;
    var high = jobs.count;
    while high - low > 1u {
        let middle = (low + high) / 2u;
        if jobs.all[middle].first_draw <= draw {
            low = middle;
        } else {
            high = middle;
        }
    }
    return jobs.all[low];
}

@compute @workgroup_size(LANES)
fn main(
    @builtin(workgroup_id) group: vec3<u32>,
    @builtin(num_workgroups) groups: vec3<u32>,
    @builtin(local_invocation_index) lane: u32,
) {
    let draw = group.y * groups.x + group.x;
    if draw >= jobs.draws {
        return;
    }
    let job = job_of(draw);
    let part = draw - job.first_draw;
    let first_slot = job.first_slot + part * job.instances;
    var chosen = 0u;
    for (var start = 0u; start < job.instances; start += LANES) {
        let row = listed[job.first_instance + min(start + lane, job.instances - 1u)];
        let flag = select(jobs.object_room + shapes[QUADS_A_SHAPE * row + 3u].x + part - 1u, row, part == 0u);
        let is_chosen = start + lane < job.instances && extractBits(flags[flag], job.element % 32u, 1u) == 1u;
        if is_chosen {
            atomicOr(&ballots[lane / 32u], 1u << (lane % 32u));
        }
        workgroupBarrier();
        let votes = vec2(atomicLoad(&ballots[0]), atomicLoad(&ballots[1]));
        let before = countOneBits(extractBits(votes[lane / 32u], 0u, lane % 32u)) + lane / 32u * countOneBits(votes.x);
        if is_chosen {
            slots[first_slot + chosen + before] = row;
        }
        chosen += countOneBits(votes.x) + countOneBits(votes.y);
        workgroupBarrier();
        if lane < 2u {
            atomicStore(&ballots[lane], 0u);
        }
        workgroupBarrier();
    }
    if lane == 0u {
        let skipped = part * PART_INDICES;
        let indices = select(min(job.indices - skipped, PART_INDICES), job.indices, job.parts == 1u);
        draws[draw] = Draw(indices, chosen, job.first_index + skipped, job.base_vertex, first_slot * jobs.has_first_instance);
    }
}
