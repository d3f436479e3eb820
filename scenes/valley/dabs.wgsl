// Patterns with hard edges, like dabs of a brush, for the valley's materials.

#import framewright::noise::value_noise

// About how many metres of a surface one pixel covers.
fn footprint(position: vec3<f32>) -> f32 {
    return sqrt(length(dpdx(position)) * length(dpdy(position)));
}

// -1, 0 or 1, in patches `size` metres across. It fades out as those shrink to a pixel.
fn dabs(at: vec2<f32>, size: f32, pixel: f32) -> f32 {
    let hills = value_noise(at / size);
    return (step(0.66, hills) - step(hills, 0.32)) * saturate(size / pixel - 0.7);
}
