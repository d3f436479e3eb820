// Paints the sky on a cube of its own.

#import "air.wgsl"::painted_sky
#import "element.wgsl"::direction_at
#import "limit.wgsl"::finished

@fragment
fn main(@builtin(position) pixel: vec4<f32>, @location(0) uv: vec2<f32>) -> @location(0) vec4<f32> {
    let texel = vec2<i32>(pixel.xy);
    return finished(painted_sky(direction_at(uv), texel), texel);
}
