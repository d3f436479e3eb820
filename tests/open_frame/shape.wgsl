#import framewright::geometry::{shape_of, world_bounds}

var<storage, read_write> facts: array<f32, 6>;

@compute @workgroup_size(1)
fn main() {
    let floor = world_bounds(2u);
    let counts = vec3(shape_of(0u).primitive_count, shape_of(0u).vertex_count, shape_of(3u).primitive_count);
    facts = array(f32(counts.x), f32(counts.y), f32(counts.z), floor.center.y, floor.half_size.x, floor.half_size.y);
}
