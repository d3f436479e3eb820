// How much of the sun each opaque pixel sees.

#import framewright::shadows::sunlight_at
#import framewright::view::world_from_depth

var depth: texture_depth_2d;

@fragment
fn main(@location(0) uv: vec2<f32>, @builtin(position) pixel: vec4<f32>) -> @location(0) vec4<f32> {
    let stored = textureLoad(depth, vec2<u32>(pixel.xy), 0);
    if stored == 0.0 {
        return vec4(1.0);
    }
    return vec4(sunlight_at(world_from_depth(uv, stored)));
}
