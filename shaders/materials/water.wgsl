// Level water, with rings that spread from the world's origin across a light swell.

#import framewright::brdf::Surface
#import framewright::frame::frame
#import framewright::math::safe_normalize
#import framewright::mesh::MeshPoint
#import framewright::standard::standard_surface

// The slope of a wave that has come `travelled` metres along `heading`.
fn wave(heading: vec3<f32>, travelled: f32, frequency: f32) -> vec3<f32> {
    return heading * cos(travelled * frequency - frame.time * sqrt(frequency));
}

fn surface(point: MeshPoint) -> Surface {
    let at = point.position * vec3(1.0, 0.0, 1.0);
    let swell = vec3(0.8, 0.0, 0.6);
    let cross_swell = vec3(-0.4, 0.0, 0.9);
    let slope = 0.06 * wave(safe_normalize(at), length(at), 19.0)
        + 0.04 * wave(swell, dot(at, swell), 8.0)
        + 0.03 * wave(cross_swell, dot(at, cross_swell), 13.0);

    var out = standard_surface(point);
    out.normal = normalize(out.normal - slope);
    return out;
}
