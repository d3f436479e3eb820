// Level water, with rings that spread from the world's origin across a light swell.

#import framewright::brdf::Surface
#import framewright::clock::{now, phase}
#import framewright::math::safe_normalize
#import framewright::mesh::MeshPoint
#import framewright::standard::standard_surface

// Filled from the material's `params`.
struct Water {
    wave_size: f32,
}

var<storage> materials: array<Water>;

// The slope of a wave that has come `travelled` along `heading`.
fn wave(heading: vec3<f32>, travelled: f32, frequency: f32) -> vec3<f32> {
    return heading * cos(travelled * frequency - phase(now(), sqrt(frequency)));
}

fn surface(point: MeshPoint) -> Surface {
    let wave_size = materials[point.material].wave_size;
    let at = point.position * vec3(1.0, 0.0, 1.0) / wave_size;
    let swell = vec3(0.8, 0.0, 0.6);
    let cross_swell = vec3(-0.4, 0.0, 0.9);
    let slope = 0.06 * wave(safe_normalize(at), length(at), 6.3)
        + 0.04 * wave(swell, dot(at, swell), 2.7)
        + 0.03 * wave(cross_swell, dot(at, cross_swell), 4.3);

    // Waves too small for a pixel would shimmer, so they turn into roughness.
    let blur = saturate(2.0 * length(fwidth(point.position)) / wave_size);
    var out = standard_surface(point);
    out.normal = normalize(out.normal - slope * (1.0 - blur));
    out.roughness += 0.1 * blur;
    return out;
}
