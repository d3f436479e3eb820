// Gives each batch of materials a stretch of the next queue, and the workgroups to cover it.

#import "queue.wgsl"::{Launch, Queued, groups_for}

var<storage> tallies: array<u32>;
var<storage, read_write> launches: array<Launch>;
var<storage, read_write> next_queued: Queued;

@compute @workgroup_size(1)
fn main() {
    let batches = arrayLength(&tallies);
    var total = 0u;
    for (var batch = 0u; batch < batches; batch++) {
        launches[batch] = Launch(groups_for(tallies[batch]), total);
        total += tallies[batch];
    }
    launches[batches] = Launch(vec3(0u), total);
    next_queued = Queued(groups_for(total), total);
}
