#import "middle.wgsl"::level

@fragment
fn main() -> @location(0) vec4<f32> {
    return vec4(level(), 0.0, 0.0, 1.0);
}
