// Autofocus: the mean depth of what the camera sees, in which the middle of the picture counts most
// and the sky not at all. The points are many, so that a figure crossing them does not jolt the focus.

const SIDE: u32 = 16u;
const POINTS_ACROSS: u32 = 2u * SIDE;
// The shares of the picture's width and height at which a point counts an eighth.
const SPREAD: vec2<f32> = vec2(0.14, 0.07);

var depth: texture_depth_2d;
var focus: texture_storage_2d<r32float, write>;

// Depth times weight, and weight.
var<workgroup> sums: array<vec2<f32>, SIDE * SIDE>;

fn weigh(point: vec2<u32>) -> vec2<f32> {
    // Points crowd toward the middle, and each stands for the area around it.
    let even = (vec2<f32>(point) + 0.5) / f32(SIDE) - 1.0;
    let offset = 0.5 * even * abs(even);
    let stored = textureLoad(depth, vec2<u32>((0.5 + offset) * vec2<f32>(textureDimensions(depth))), 0);
    let weight = abs(even.x * even.y) * pow(1.0 + dot(offset / SPREAD, offset / SPREAD), -3.0);
    return vec2(stored, f32(stored > 0.0)) * weight;
}

@compute @workgroup_size(SIDE, SIDE)
fn main(@builtin(local_invocation_id) id: vec3<u32>, @builtin(local_invocation_index) index: u32) {
    let mirrored = POINTS_ACROSS - 1u - id.xy;
    sums[index] = weigh(id.xy) + weigh(mirrored) + weigh(vec2(id.x, mirrored.y)) + weigh(vec2(mirrored.x, id.y));
    for (var stride = SIDE * SIDE / 2u; stride > 0u; stride /= 2u) {
        workgroupBarrier();
        if index < stride {
            sums[index] += sums[index + stride];
        }
    }
    if index == 0u {
        textureStore(focus, vec2(0u), vec4(sums[0].x / max(sums[0].y, 1e-20)));
    }
}
