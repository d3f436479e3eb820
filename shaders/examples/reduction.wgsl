// Adds up the brightness of all pixels, in whole sixty-fourths so that the order cannot matter.

#import framewright::color::{clamp_hdr, luminance}

const LANES: u32 = 64u;
const BRIGHTEST: f32 = 4.0;

var hdr: texture_2d<f32>;
var<storage, read_write> total: atomic<u32>;

var<workgroup> sums: array<u32, LANES>;

@compute @workgroup_size(LANES)
fn main(
    @builtin(global_invocation_id) id: vec3<u32>,
    @builtin(local_invocation_index) lane: u32,
#ifdef SUBGROUPS
    @builtin(subgroup_invocation_id) subgroup_lane: u32,
#endif
) {
    let brightness = min(luminance(clamp_hdr(textureLoad(hdr, id.xy, 0).rgb)), BRIGHTEST);
    let own = select(0u, u32(round(brightness * 64.0)), all(id.xy < textureDimensions(hdr)));
#ifdef SUBGROUPS
    let sum = subgroupAdd(own);
    if subgroup_lane == 0u {
        atomicAdd(&total, sum);
    }
#else
    sums[lane] = own;
    for (var step = LANES / 2u; step > 0u; step /= 2u) {
        workgroupBarrier();
        if lane < step {
            sums[lane] += sums[lane + step];
        }
    }
    if lane == 0u {
        atomicAdd(&total, sums[0]);
    }
#endif
}
