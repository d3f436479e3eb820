// The share of the sky's light that arrives at each pixel's surface, and then the light that has bounced.

#import "arriving.wgsl"::arriving_at
#import "guide.wgsl"::seen_at

@fragment
fn main(@builtin(position) pixel: vec4<f32>) -> @location(0) vec4<f32> {
    let seen = seen_at(vec2<i32>(pixel.xy));
    if !seen.exists {
        return vec4(1.0, 0.0, 0.0, 0.0);
    }
    let arriving = arriving_at(pixel.xy, seen.position, seen.normal);
    return vec4(arriving.sky_share, arriving.bounced);
}
