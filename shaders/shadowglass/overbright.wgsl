// Keeping a colour that is brighter than white in 8 bits: alpha is one over its largest channel.

#import framewright::color::largest_channel

const BRIGHTEST: f32 = 32.0;
// How much of its hue such a colour keeps on the display. Clipped outright, a flame would be white.
const KEPT_HUE: f32 = 0.7;

// At least 1.
fn brightness_of(color: vec3<f32>) -> f32 {
    return clamp(largest_channel(color), 1.0, BRIGHTEST);
}

fn packed(color: vec3<f32>) -> vec4<f32> {
    return vec4(color / max(largest_channel(color), 1.0), 1.0 / brightness_of(color));
}

fn unpacked(texel: vec4<f32>) -> vec3<f32> {
    return texel.rgb * brightness_in(texel);
}

fn brightness_in(texel: vec4<f32>) -> f32 {
    return 1.0 / max(texel.a, 1.0 / BRIGHTEST);
}

fn displayable(color: vec3<f32>) -> vec3<f32> {
    return mix(saturate(color), packed(color).rgb, KEPT_HUE);
}
