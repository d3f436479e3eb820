// The coarse half of light binning: one invocation tests a group of 32 lights against one block
// of the screen, and writes a bit for each.

#import framewright::frame::frame
#import framewright::pass_camera::pass_camera
#import framewright::tiles::{GROUP_SIZE, beam_through, lit_stretch}

struct Params {
    blocks: vec2<u32>,
    block_size: u32,
    groups: u32,
}

var<uniform> params: Params;
var<storage, read_write> block_lights: array<u32>;

@compute @workgroup_size(8, 4)
fn main(@builtin(global_invocation_id) id: vec3<u32>) {
    let block = id.xy;
    if any(block >= params.blocks) {
        return;
    }
    let beam = beam_through(block, params.block_size);
    let first = id.z * GROUP_SIZE;
    let end = min(first + GROUP_SIZE, frame.light_count);

    // Suns reach everything, so they are not binned.
    var bits = 0u;
    for (var light = max(first, frame.sun_count); light < end; light++) {
        let stretch = lit_stretch(beam, light, pass_camera.far);
        bits |= u32(stretch.x <= stretch.y) << (light - first);
    }
    block_lights[(block.y * params.blocks.x + block.x) * params.groups + id.z] = bits;
}
