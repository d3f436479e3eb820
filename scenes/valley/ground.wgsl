// Grass, and a path of earth and pebbles. A vertex's u is its way off the path, in metres.

#import framewright::brdf::Surface
#import framewright::mesh::MeshPoint
#import framewright::noise::value_noise
#import framewright::standard::standard_surface
#import "dabs.wgsl"::{dabs, footprint}

const EARTH: vec3<f32> = vec3(0.56, 0.38, 0.19);
const PEBBLE: vec3<f32> = vec3(0.66, 0.58, 0.48);
const HALF_WIDTH: f32 = 0.55;

fn surface(point: MeshPoint) -> Surface {
    let at = point.position.xz;
    let pixel = footprint(point.position);
    let fine = dabs(at, 0.045, pixel) * 0.07 + dabs(at * vec2(1.0, 0.6), 0.13, pixel) * 0.1;
    let broad = dabs(at, 0.7, pixel) * 0.1 + dabs(at + 9.0, 3.5, pixel) * 0.12;
    let verge = abs(point.uv.x) - HALF_WIDTH - 0.5 * value_noise(at * 1.1) - 0.25 * value_noise(at * 6.0);

    var out = standard_surface(point);
    out.base_color *= 1.0 + (fine + broad) * vec3(1.6, 1.1, 0.4);
    if verge < 0.0 && at.y > -212.0 {
        let is_pebble = value_noise(at * 6.5 + 3.0) > 0.87;
        out.base_color = select(EARTH, PEBBLE, is_pebble) * (1.0 + fine * 0.7 + broad) * select(1.0, 0.68, verge > -0.14);
    }
    return out;
}
