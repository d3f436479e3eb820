// Autofocus: about the median depth of what the camera sees, in which the middle of the picture counts
// most and the sky not at all. The points are many, so that a figure crossing them does not jolt the focus.

const SIDE: u32 = 16u;
const POINTS_ACROSS: u32 = 2u * SIDE;
// The shares of the picture's width and height at which a point counts an eighth.
const SPREAD: vec2<f32> = vec2(0.09, 0.07);
// Steps from the mean toward the median. With more, the focus would leap between two surfaces.
const STEPS: u32 = 3u;

var depth: texture_depth_2d;
var focus: texture_storage_2d<r32float, write>;

var<workgroup> sums: array<vec2<f32>, SIDE * SIDE>;

// A point's depth, and its weight.
fn look_at(point: vec2<u32>) -> vec2<f32> {
    // Points crowd toward the middle, and each stands for the area around it.
    let even = (vec2<f32>(point) + 0.5) / f32(SIDE) - 1.0;
    let offset = 0.5 * even * abs(even);
    let stored = textureLoad(depth, vec2<u32>((0.5 + offset) * vec2<f32>(textureDimensions(depth))), 0);
    let weight = abs(even.x * even.y) * pow(1.0 + dot(offset / SPREAD, offset / SPREAD), -3.0);
    return vec2(stored, select(0.0, weight, stored > 0.0));
}

// The weighted mean over the whole workgroup, each of whose invocations brings four values.
fn mean(values: vec4<f32>, weights: vec4<f32>, index: u32) -> f32 {
    sums[index] = vec2(dot(values, weights), dot(vec4(1.0), weights));
    for (var stride = SIDE * SIDE / 2u; stride > 0u; stride /= 2u) {
        workgroupBarrier();
        if index < stride {
            sums[index] += sums[index + stride];
        }
    }
    let total = workgroupUniformLoad(&sums[0]);
    return total.x / max(total.y, 1e-20);
}

@compute @workgroup_size(SIDE, SIDE)
fn main(@builtin(local_invocation_id) id: vec3<u32>, @builtin(local_invocation_index) index: u32) {
    let mirrored = POINTS_ACROSS - 1u - id.xy;
    let points = transpose(mat4x2(look_at(id.xy), look_at(mirrored), look_at(vec2(id.x, mirrored.y)), look_at(vec2(mirrored.x, id.y))));
    let depths = points[0];
    let weights = points[1];

    var found = mean(depths, weights, index);
    // Weiszfeld's method: the farther a point is from the last guess, the less it counts.
    let softening = 0.25 * mean(abs(depths - found), weights, index) + 1e-9;
    for (var i = 0u; i < STEPS; i++) {
        found = mean(depths, weights / (abs(depths - found) + softening), index);
    }
    if index == 0u {
        textureStore(focus, vec2(0u), vec4(found));
    }
}
