// How much of the light that it would have in the open arrives at each pixel's surface.

#import framewright::color::luminance
#import framewright::surroundings::surroundings
#import "grid.wgsl"::irradiance_at
#import "guide.wgsl"::seen_at

@fragment
fn main(@builtin(position) pixel: vec4<f32>) -> @location(0) vec4<f32> {
    let seen = seen_at(vec2<i32>(pixel.xy));
    if !seen.exists {
        return vec4(1.0);
    }
    let light = irradiance_at(pixel.xy, seen.position, seen.normal);
    let open = luminance(surroundings(seen.normal, 1.0));
    return vec4(select(clamp(luminance(light.rgb) / max(open, 1e-6), light.a, 1.0), 1.0, light.a < 0.0));
}
