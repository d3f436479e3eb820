// Queues only the paths that go on, so that the next rays fill fewer workgroups.

#import "queue.wgsl"::{GROUP_SIZE, Queued, enqueue, groups_for, pixel_in, slot_of}
#import "records.wgsl"::load_path

var<storage> queued: Queued;
var<storage, read_write> tally: atomic<u32>;
var<storage> survivors: u32;
var<storage, read_write> next_queued: Queued;

@compute @workgroup_size(GROUP_SIZE)
fn requeue(@builtin(global_invocation_id) id: vec3<u32>) {
    if slot_of(id) >= queued.count {
        return;
    }
    let pixel = pixel_in(slot_of(id));
    if any(load_path(pixel).throughput > vec3(0.0)) {
        enqueue(atomicAdd(&tally, 1u), pixel);
    }
}

@compute @workgroup_size(1)
fn count() {
    next_queued = Queued(groups_for(survivors), survivors);
}
