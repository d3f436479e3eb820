// Turns a smooth shape into a leafy one that sways in the wind.

#import framewright::brdf::Surface
#import framewright::clock::{now, phase}
#import framewright::mesh::MeshPoint
#import framewright::noise::value_noise
#import framewright::standard::standard_surface

const CLUMP_DEPTH: f32 = 0.25;      // metres
const SWAY: f32 = 0.002;            // metres, at a height of one metre

// Noise that wraps well enough around an upright shape.
fn clumps(position: vec3<f32>, frequency: f32) -> f32 {
    return value_noise((position.xy + position.zz * vec2(0.7, 0.5)) * frequency) - 0.5;
}

fn displace(vertex: MeshPoint) -> MeshPoint {
    var point = vertex;
    let gust = sin(phase(now(), 1.1) + point.position.x * 0.4 + point.position.z * 0.3);
    point.position += point.normal * (clumps(point.position, 3.0) + 0.5) * CLUMP_DEPTH;
    point.position.x += gust * SWAY * point.position.y * point.position.y;
    return point;
}

fn surface(point: MeshPoint) -> Surface {
    let leaves = vec2(clumps(point.position, 9.0), clumps(point.position.zyx, 13.0));
    var out = standard_surface(point);
    out.base_color *= 1.0 + leaves.x + leaves.y;
    out.normal = normalize(out.normal + leaves.xyx);
    return out;
}
