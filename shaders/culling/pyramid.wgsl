// Each workgroup makes all the levels of one tile of a depth pyramid.

#import framewright::depth_pyramid::{LEVELS, cell_index}

#ifdef MULTISAMPLED
var depth: texture_depth_multisampled_2d;
#else
var depth: texture_depth_2d;
#endif
var<storage, read_write> cells: array<f32>;

var<workgroup> farthest: array<array<f32, 16>, 16>;

fn farthest_at(pixel: vec2<u32>) -> f32 {
    let at = min(pixel, textureDimensions(depth) - 1u);
    var found = textureLoad(depth, at, 0);
#ifdef MULTISAMPLED
    found = min(min(found, textureLoad(depth, at, 1)), min(textureLoad(depth, at, 2), textureLoad(depth, at, 3)));
#endif
    return found;
}

@compute @workgroup_size(16, 16)
fn main(
    @builtin(global_invocation_id) cell: vec3<u32>,
    @builtin(local_invocation_id) lane: vec3<u32>,
    @builtin(num_workgroups) tiles: vec3<u32>,
) {
    var own = 1.0;
    for (var pixel = 0u; pixel < 16u; pixel++) {
        own = min(own, farthest_at(4u * cell.xy + vec2(pixel % 4u, pixel / 4u)));
    }
    for (var level = 0u; level < LEVELS; level++) {
        let step = 1u << level;
        if all(lane.xy % step == vec2(0u)) {
            if level > 0u {
                let next = lane.xy + step / 2u;
                own = min(min(own, farthest[lane.y][next.x]), min(farthest[next.y][lane.x], farthest[next.y][next.x]));
            }
            farthest[lane.y][lane.x] = own;
            cells[cell_index(cell.xy / step, level, tiles.x)] = own;
        }
        workgroupBarrier();
    }
}
