// Lists the selection category of each ID, so that selecting a character selects all that is part of it.

#import "ids.wgsl"::{AREA, short_id}

struct Frame { object_count: u32 }
struct Selectable { id: u32, selection: u32 }

var<uniform> frame: Frame;
var<storage> objects: array<Selectable>;
var<storage, read_write> selected: array<atomic<u32>>;

@compute @workgroup_size(64)
fn main(@builtin(global_invocation_id) invocation: vec3<u32>) {
    if invocation.x < frame.object_count {
        let object = objects[invocation.x];
        atomicMax(&selected[short_id(object.id)], min(object.selection, AREA - 1u));
    }
}
