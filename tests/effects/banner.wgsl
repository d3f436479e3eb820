#import framewright::brdf::Surface
#import framewright::frame::frame
#import framewright::mesh::MeshPoint
#import framewright::noise::value_noise
#import framewright::standard::standard_surface

struct Banner { sway: f32, dissolved: f32 }
var<storage> materials: array<Banner>;

// One edge is held, and the other swings.
fn displace(vertex: MeshPoint) -> MeshPoint {
    var point = vertex;
    point.position.x += sin(frame.time * 2.0) * materials[point.material].sway * point.uv.y;
    return point;
}

// Falls under the cutoff, 0.5, wherever the noise is less than `dissolved`.
fn coverage(point: MeshPoint) -> f32 {
    return 0.5 + value_noise(point.uv * 4.0) - materials[point.material].dissolved;
}

// The rims of the holes glow.
fn surface(point: MeshPoint) -> Surface {
    var out = standard_surface(point);
    out.emissive = vec3(4.0, 0.2, 0.0) * (1.0 - smoothstep(0.5, 0.56, coverage(point)));
    return out;
}
