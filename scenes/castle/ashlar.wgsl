// Courses of dressed stone on any wall or floor. Each block has its own shade and tilt, and
// bevelled edges that catch the torchlight.

#import framewright::brdf::Surface
#import framewright::mesh::MeshPoint
#import framewright::noise::{hash_cell, value_noise}
#import framewright::standard::standard_surface
#import "../valley/dabs.wgsl"::{dabs, footprint}

// In metres.
const JOINT: f32 = 0.014;
const BEVEL: f32 = 0.035;
const WARM: vec3<f32> = vec3(1.12, 1.0, 0.84);
const COOL: vec3<f32> = vec3(0.88, 0.98, 1.1);
const MOSS: vec3<f32> = vec3(0.45, 0.75, 0.35);

struct Ashlar { block: vec2<f32> }
var<storage> materials: array<Ashlar>;

fn surface(point: MeshPoint) -> Surface {
    var out = standard_surface(point);
    let is_level = abs(out.normal.y) > 0.85;
    let facing = select(out.normal, vec3(0.0, 0.0, 1.0), is_level);
    let along = normalize(vec3(facing.z, 0.0, -facing.x));
    let up = select(vec3(0.0, 1.0, 0.0), vec3(0.0, 0.0, 1.0), is_level);
    let at = vec2(dot(point.position, along), dot(point.position, up));
    let pixel = footprint(point.position);

    let block = materials[point.material].block;
    let course = i32(floor(at.y / block.y));
    let place = at / block + vec2(0.5 * f32(course) + 0.3 * hash_cell(vec2(course, 0)), 0.0);
    let cell = vec2<i32>(floor(place));
    let from_middle = (fract(place) - 0.5) * block;
    let from_edge = block / 2.0 - abs(from_middle) - 0.02 * value_noise(at * 9.0);

    // A joint stays a pixel wide, and fades as it shrinks.
    let span = max(abs(dpdx(at)), abs(dpdy(at)));
    let half_joint = max(vec2(JOINT), 0.5 * span) - 0.01;
    let clarity = saturate(1.3 - 3.5 * span / block);
    let joints = step(from_edge, half_joint) * clarity;
    let joint = max(joints.x, joints.y);
    let bevel = sign(from_middle) * step(from_edge, half_joint + max(vec2(BEVEL), span)) * clarity;
    let tilt = vec2(hash_cell(cell + 17), hash_cell(cell + 43)) - 0.5;
    let grain = dabs(at, 0.05, pixel) + dabs(at * vec2(0.6, 1.0), 0.16, pixel);
    let lean = 0.45 * bevel + 0.25 * tilt + 0.05 * grain;

    out.normal = normalize(out.normal + along * lean.x + up * lean.y);
    out.base_color *= mix(COOL, WARM, hash_cell(cell + 71)) * (0.72 + 0.45 * hash_cell(cell));
    out.base_color *= 1.0 + 0.08 * grain + 0.2 * bevel.y;
    let damp = value_noise(at * 0.6) + 0.25 * value_noise(at * 11.0) - 0.12 * point.position.y;
    out.base_color *= select(vec3(1.0), MOSS, damp > 0.85 - 0.15 * joint + 0.2 * f32(is_level));
    out.base_color *= 1.0 - 0.65 * joint;
    return out;
}
