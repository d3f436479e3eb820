// Looking through the air that effects/volumetric_fog.toml measured. A pass that does reads
// `fog_volume`. Each texel is for the air from the near plane to the far side of its slice: the
// light that it adds, and in alpha its optical depth.

#import framewright::color::clamp_hdr
#import framewright::pass_camera::pass_camera

var fog_volume: texture_3d<f32>;
var linear_clamp: sampler;

// Slices thicken from the near plane, at 0, to the far one, at 1.
fn ahead_from_slice(share: f32) -> f32 {
    return mix(pass_camera.near, pass_camera.far, share * share);
}

fn through_fog(color: vec3<f32>, uv: vec2<f32>, ahead: f32) -> vec3<f32> {
    let slices = f32(textureDimensions(fog_volume).z);
    let share = sqrt(saturate((ahead - pass_camera.near) / (pass_camera.far - pass_camera.near)));
    let slice = min(floor(share * slices), slices - 1.0);
    // Within a slice, air adds up evenly by the metre.
    let start = ahead_from_slice(slice / slices);
    let within = saturate((ahead - start) / (ahead_from_slice((slice + 1.0) / slices) - start));
    let air = textureSampleLevel(fog_volume, linear_clamp, vec3(uv, (slice + within - 0.5) / slices), 0.0)
        * min(slice + within, 1.0);
    return clamp_hdr(color * exp(-air.a) + air.rgb);
}
