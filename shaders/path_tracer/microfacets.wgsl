// Sampling GGX. Directions lie along a highlight's axes, so z is the normal.

#import framewright::math::{PI, safe_normalize, square}
#import framewright::sampling::random_pair

// A facet's normal, as likely as the eye sees it, by Dupuy and Benyoub's spherical caps.
fn visible_facet(alphas: vec2<f32>, to_eye: vec3<f32>) -> vec3<f32> {
    let stretch = vec3(alphas, 1.0);
    let eye = normalize(to_eye * stretch);
    let chance = random_pair();
    let height = 1.0 - chance.y * (1.0 + eye.z);
    let angle = 2.0 * PI * chance.x;
    let on_cap = vec3(sqrt(saturate(1.0 - square(height))) * vec2(cos(angle), sin(angle)), height);
    return safe_normalize((on_cap + eye) * stretch);
}

// By solid angle, of the eye's mirror image in such a facet.
fn reflection_pdf(alphas: vec2<f32>, to_eye: vec3<f32>, to_light: vec3<f32>) -> f32 {
    let stretch = vec3(alphas, 1.0);
    let slope = safe_normalize(to_eye + to_light) / stretch;
    let distribution = 1.0 / (PI * alphas.x * alphas.y * square(dot(slope, slope)));
    return select(0.0, distribution / (2.0 * (to_eye.z + length(to_eye * stretch))), slope.z > 0.0);
}
