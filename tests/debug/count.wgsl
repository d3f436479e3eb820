#import framewright::debug::print

struct Counter { visits: u32, offset: vec2<i32> }
var<storage, read_write> counters: array<Counter>;

@compute @workgroup_size(1)
fn main(@builtin(workgroup_id) id: vec3<u32>) {
    counters[id.x] = Counter(counters[id.x].visits + 1u, vec2(-1, i32(id.x)));
    print(counters[id.x].offset, id.x > 1u);
}
