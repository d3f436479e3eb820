// The colours of a film a few wavelengths thick, after Belcour and Barla.

#import framewright::brdf::edge_weight
#import framewright::math::{PI, square}

const RGB_FROM_XYZ: mat3x3<f32> = mat3x3(
    3.2404542, -0.9692660, 0.0556434,
    -1.5371385, 1.8760108, -0.2040259,
    -0.4985314, 0.0415560, 1.0572252,
);

// The eye's response to fringes with this difference of path, in nanometres: the Fourier transform
// of Gaussians that fit the CIE's curves.
fn fringe_color(path: f32, shift: vec3<f32>) -> vec3<f32> {
    let phase = 2.0 * PI * path * 1e-9;
    let heights = vec4(5.4856e-13, 4.4201e-13, 5.2481e-13, 9.7470e-14);
    let centres = vec4(1.6810e6, 1.7953e6, 2.2084e6, 2.2399e6);
    let variances = vec4(4.3278e9, 9.3046e9, 6.6121e9, 4.5282e9);
    let lobes = heights * sqrt(2.0 * PI * variances) * cos(centres * phase + shift.xyzx) * exp(-square(phase) * variances);
    return RGB_FROM_XYZ * (lobes.xyz + vec3(lobes.w, 0.0, 0.0)) / 1.0685e-7;
}

// What a film reflects at this cosine, over a base that would reflect `base` head-on in air.
fn film_reflectance(film_ior: f32, nanometres: f32, base: vec3<f32>, cosine: f32) -> vec3<f32> {
    // A film of no thickness is no film.
    let ior = mix(1.0, max(film_ior, 1.0), smoothstep(0.0, 0.03, nanometres));
    let inner_cosine = sqrt(saturate(1.0 - (1.0 - square(cosine)) / square(ior)));
    let outer = mix(square((ior - 1.0) / (ior + 1.0)), 1.0, edge_weight(cosine));

    let root = sqrt(clamp(base, vec3(0.0), vec3(0.9999)));
    let base_ior = (1.0 + root) / (1.0 - root);
    let contrast = (base_ior - ior) / (base_ior + ior);
    let inner = mix(contrast * contrast, vec3(1.0), edge_weight(inner_cosine));

    let shift = select(vec3(PI), vec3(2.0 * PI), base_ior < vec3(ior));
    let round_trip = clamp(outer * inner, vec3(1e-5), vec3(0.9999));
    let returned = square(1.0 - outer) * inner / (1.0 - round_trip);
    var total = outer + returned;
    var weight = returned - (1.0 - outer);
    for (var order = 1u; order <= 2u; order++) {
        weight *= sqrt(round_trip);
        total += 2.0 * weight * fringe_color(f32(order) * 2.0 * ior * nanometres * inner_cosine, f32(order) * shift);
    }
    return saturate(total);
}
