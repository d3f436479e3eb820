// Lets a small object wander around its place, and pulse.

#import framewright::brdf::Surface
#import framewright::clock::{now, phase}
#import framewright::math::square
#import framewright::mesh::{MeshPoint, objects}
#import framewright::standard::standard_surface

const WANDER: vec3<f32> = vec3(0.9, 0.35, 0.6);     // metres
const PACE: vec3<f32> = vec3(0.31, 0.53, 0.23);     // radians a second

// Each has a rhythm of its own, which comes from where it lives.
fn phases(point: MeshPoint) -> vec3<f32> {
    return 17.0 * objects[point.object].world_from_object[3].zxy;
}

fn displace(vertex: MeshPoint) -> MeshPoint {
    var point = vertex;
    let turned = vec3(phase(now(), PACE.x), phase(now(), PACE.y), phase(now(), PACE.z));
    point.position += WANDER * sin(turned + phases(point));
    return point;
}

fn surface(point: MeshPoint) -> Surface {
    var out = standard_surface(point);
    out.emissive *= 0.15 + 0.85 * square(sin(phase(now(), 0.7) + phases(point).x));
    return out;
}
