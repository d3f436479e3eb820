// Water as it is painted: the sky's blue, with streaks of light that drift downstream.

#import framewright::brdf::Surface
#import framewright::clock::{drifting_noise, now}
#import framewright::mesh::MeshPoint
#import framewright::standard::standard_surface
#import "dabs.wgsl"::{dabs, footprint}

const DEEP: vec3<f32> = vec3(0.04, 0.2, 0.36);
const GLINT: vec3<f32> = vec3(0.6, 0.78, 0.85);
const CURRENT: vec2<f32> = vec2(-0.5, 0.0);

fn surface(point: MeshPoint) -> Surface {
    let at = point.position.xz * vec2(0.3, 1.0);
    let pixel = footprint(point.position);
    var out = standard_surface(point);
    out.base_color = DEEP * (1.0 + 0.3 * dabs(at, 0.9, pixel) + 0.15 * dabs(at, 0.2, pixel));
    out.emissive = select(DEEP * 0.6, GLINT * 0.7, drifting_noise(at * 3.5, CURRENT, now()) > 0.86);
    return out;
}
