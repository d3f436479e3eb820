// Square flagstones on level ground, each with its own shade and tilt.

#import framewright::brdf::Surface
#import framewright::mesh::MeshPoint
#import framewright::noise::{hash_cell, value_noise}
#import framewright::standard::standard_surface

const JOINT_WIDTH: f32 = 0.02;      // as a share of a stone

// Filled from the material's `params`.
struct Paving {
    stone_size: f32,
    second_color: vec3<f32>,
}

var<storage> materials: array<Paving>;

fn surface(point: MeshPoint) -> Surface {
    let paving = materials[point.material];
    let at = point.position.xz / paving.stone_size;
    let stone = vec2<i32>(floor(at));
    let luck = vec2(hash_cell(stone), hash_cell(stone + 101));
    let wear = value_noise(at * 5.0 + luck * 40.0);

    // Joints widen to a pixel and fade with distance, so that they do not shimmer.
    let width = max(fwidth(point.position.xz) / paving.stone_size, vec2(JOINT_WIDTH));
    let to_edge = 0.5 - abs(fract(at) - 0.5);
    let joints = saturate(1.0 - to_edge / width) * JOINT_WIDTH / width;
    let joint = max(joints.x, joints.y);

    var out = standard_surface(point);
    let checkered = select(out.base_color, paving.second_color, ((stone.x + stone.y) & 1) == 1);
    out.base_color = checkered * (0.75 + 0.3 * luck.x + 0.15 * wear) * (1.0 - 0.85 * joint);
    out.roughness = mix(out.roughness * (0.85 + 0.2 * luck.y + 0.15 * wear), 1.0, joint);
    out.normal = normalize(out.normal + vec3(luck.x - 0.5, 0.0, luck.y - 0.5) * 0.04);
    return out;
}
