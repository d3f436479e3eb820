// Morphs and skins every posed copy of a mesh, and keeps last frame's positions.

const NO_SKIN: u32 = 0xffffffffu;
// In floats: normal, tangent, two UV sets and colour.
const ATTRIBUTES: u32 = 15u;
// In floats: position, normal and tangent.
const MORPH_DELTA: u32 = 9u;

// One workgroup's vertices.
struct Job {
    source: u32,
    destination: u32,
    count: u32,
    first_influence: u32,
    influences_a_vertex: u32,
    first_joint: u32,
    first_delta: u32,
    morph_count: u32,
    morph_stride: u32,
    first_weight: u32,
    // Until this run, its copy is empty.
    first_run: u32,
}

struct Influence {
    joints: vec4<u32>,
    weights: vec4<f32>,
}

struct Weights {
    run: u32,
    morphs: array<f32>,
}

@group(0) @binding(0) var<storage, read_write> positions: array<f32>;
@group(0) @binding(1) var<storage, read_write> previous_positions: array<f32>;
@group(0) @binding(2) var<storage, read_write> attributes: array<f32>;
@group(0) @binding(3) var<storage> jobs: array<Job>;
@group(0) @binding(4) var<storage> influences: array<Influence>;
@group(0) @binding(5) var<storage> deltas: array<f32>;
// Each column is a row of the joint's affine matrix.
@group(0) @binding(6) var<storage> joints: array<mat3x4<f32>>;
@group(0) @binding(7) var<storage> weights: Weights;

fn attribute_at(at: u32) -> vec3<f32> {
    return vec3(attributes[at], attributes[at + 1u], attributes[at + 2u]);
}

fn delta_at(at: u32) -> vec3<f32> {
    return vec3(deltas[at], deltas[at + 1u], deltas[at + 2u]);
}

fn unit(direction: vec3<f32>) -> vec3<f32> {
    return direction * inverseSqrt(max(dot(direction, direction), 1e-30));
}

fn weighted_joints(first_joint: u32, influence: Influence) -> mat3x4<f32> {
    var sum = mat3x4<f32>();
    for (var slot = 0; slot < 4; slot++) {
        sum += joints[first_joint + influence.joints[slot]] * influence.weights[slot];
    }
    return sum;
}

@compute @workgroup_size(64)
fn main(
    @builtin(workgroup_id) group: vec3<u32>,
    @builtin(num_workgroups) groups: vec3<u32>,
    @builtin(local_invocation_index) lane: u32,
) {
    let index = group.y * groups.x + group.x;
    if index >= arrayLength(&jobs) || lane >= jobs[index].count {
        return;
    }
    let job = jobs[index];
    let source = job.source + lane;
    let copy = job.destination + lane;
    var position = vec3(positions[3u * source], positions[3u * source + 1u], positions[3u * source + 2u]);
    var normal = attribute_at(ATTRIBUTES * source);
    var tangent = attribute_at(ATTRIBUTES * source + 3u);

    for (var morph = 0u; morph < job.morph_count; morph++) {
        let weight = weights.morphs[job.first_weight + morph];
        let at = MORPH_DELTA * (job.first_delta + morph * job.morph_stride + lane);
        position += weight * delta_at(at);
        normal += weight * delta_at(at + 3u);
        tangent += weight * delta_at(at + 6u);
    }
    if job.first_joint != NO_SKIN {
        let first = job.first_influence + lane * job.influences_a_vertex;
        var skin = weighted_joints(job.first_joint, influences[first]);
        for (var further = 1u; further < job.influences_a_vertex; further++) {
            skin += weighted_joints(job.first_joint, influences[first + further]);
        }
        position = vec4(position, 1.0) * skin;
        tangent = vec4(tangent, 0.0) * skin;
        // The cofactor matrix keeps normals upright under a joint's uneven scale.
        let x = skin[0].xyz;
        let y = skin[1].xyz;
        let z = skin[2].xyz;
        normal = normal * mat3x3(cross(y, z), cross(z, x), cross(x, y)) * sign(dot(x, cross(y, z)));
    }

    let is_first = weights.run == job.first_run;
    normal = unit(normal);
    tangent = unit(tangent);
    for (var axis = 0u; axis < 3u; axis++) {
        previous_positions[3u * copy + axis] = select(positions[3u * copy + axis], position[axis], is_first);
        positions[3u * copy + axis] = position[axis];
        attributes[ATTRIBUTES * copy + axis] = normal[axis];
        attributes[ATTRIBUTES * copy + 3u + axis] = tangent[axis];
    }
    for (var rest = 6u; is_first && rest < ATTRIBUTES; rest++) {
        attributes[ATTRIBUTES * copy + rest] = attributes[ATTRIBUTES * source + rest];
    }
}
