// Painted plaster, with rows of gilt stars.

#import framewright::brdf::Surface
#import framewright::mesh::MeshPoint
#import framewright::standard::standard_surface
#import "../valley/dabs.wgsl"::{dabs, footprint}

const STARS_A_METRE: f32 = 1.3;
const GILT: vec3<f32> = vec3(0.9, 0.6, 0.15);

fn surface(point: MeshPoint) -> Surface {
    var out = standard_surface(point);
    let p = point.position;
    let at = vec2(select(p.x, p.z, abs(out.normal.x) > abs(out.normal.z)), p.y) * STARS_A_METRE;
    let from_star = abs(fract(at + vec2(0.5 * floor(at.y), 0.0)) - 0.5);
    out.base_color *= 1.0 + 0.15 * dabs(at, 0.5, footprint(p));
    if sqrt(from_star.x) + sqrt(from_star.y) < 0.45 {
        out.base_color = GILT;
        out.emissive = 0.2 * GILT;
    }
    return out;
}
