// Puts a point on the surface in the middle of each block of pixels.

#import "grid.wgsl"::{pack_point, pixel_of}
#import "guide.wgsl"::seen_at

@fragment
fn main(@builtin(position) texel: vec4<f32>) -> @location(0) vec4<u32> {
    let seen = seen_at(pixel_of(vec2<i32>(texel.xy)));
    return select(vec4(0u), pack_point(seen.position, seen.normal), seen.exists);
}
