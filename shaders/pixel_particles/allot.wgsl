// Lists the objects that emit. Each thread counts a run of objects, then lists its own after those of
// the threads before it, so the list has the same order in every frame.

#import "particle.wgsl"::{Emitter, Emitters}

const THREADS: u32 = 64u;

struct Params { capacity: u32 }
struct Counts { object_count: u32 }
struct Object { material: u32, id: u32 }
struct Material { particle_count: f32 }

// The layout that `draw = { indirect = ... }` reads.
struct DrawCall {
    vertices: u32,
    instances: u32,
    first_vertex: u32,
    first_instance: u32,
}

var<uniform> params: Params;
var<uniform> frame: Counts;
var<storage> objects: array<Object>;
var<storage> materials: array<Material>;
var<storage, read_write> emitters: Emitters;
var<storage, read_write> draw_call: DrawCall;

// Each thread's emitters and slots.
var<workgroup> totals: array<vec2<u32>, THREADS>;

// The row of a removed object has the id 0.
fn slots_of(row: u32) -> u32 {
    let wanted = clamp(materials[objects[row].material].particle_count, 0.0, f32(params.capacity));
    return select(u32(wanted), 0u, objects[row].id == 0u);
}

fn plus(total: vec2<u32>, more: vec2<u32>) -> vec2<u32> {
    return vec2(total.x + more.x, min(total.y + more.y, params.capacity));
}

@compute @workgroup_size(THREADS)
fn main(@builtin(local_invocation_index) thread: u32) {
    let share = (frame.object_count + THREADS - 1u) / THREADS;
    let end = min((thread + 1u) * share, frame.object_count);
    var own = vec2(0u);
    for (var row = thread * share; row < end; row++) {
        let slots = slots_of(row);
        own = plus(own, vec2(min(slots, 1u), slots));
    }
    totals[thread] = own;
    workgroupBarrier();

    var total = vec2(0u);
    for (var earlier = 0u; earlier < thread; earlier++) {
        total = plus(total, totals[earlier]);
    }
    for (var row = thread * share; row < end; row++) {
        let slots = slots_of(row);
        if slots > 0u {
            emitters.list[total.x] = Emitter(row, total.y);
            total = plus(total, vec2(1u, slots));
        }
    }
    if thread == THREADS - 1u {
        emitters.count = total.x;
        emitters.slots = total.y;
        draw_call = DrawCall(6u, total.y, 0u, 0u);
    }
}
