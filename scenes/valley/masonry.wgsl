// Courses of stone blocks, each of its own shade. The joints show only from near by.

#import framewright::brdf::Surface
#import framewright::mesh::MeshPoint
#import framewright::noise::hash_cell
#import framewright::standard::standard_surface
#import "dabs.wgsl"::{dabs, footprint}

const BLOCK: vec2<f32> = vec2(1.1, 0.55);
const JOINT: f32 = 0.06;

fn surface(point: MeshPoint) -> Surface {
    let p = point.position;
    let pixel = footprint(p);
    let at = select(vec2(p.x + p.z, p.y), p.xz * 1.6, abs(point.normal.y) > 0.8);
    let course = floor(at.y / BLOCK.y);
    let place = vec2(at.x / BLOCK.x + course / 2.0, at.y / BLOCK.y);
    let shade = (hash_cell(vec2<i32>(floor(place))) - 0.5) * saturate(BLOCK.x / pixel - 0.7);
    let joint = f32(any(fract(place) * BLOCK < vec2(JOINT))) * saturate(3.0 * JOINT / pixel - 0.5);

    var out = standard_surface(point);
    out.base_color *= 1.0 + 0.3 * shade - 0.45 * joint + 0.08 * dabs(at, 3.0, pixel) + 0.06 * dabs(at, 0.1, pixel);
    return out;
}
