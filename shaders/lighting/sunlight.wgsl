// How much of the sun each opaque pixel sees.

#import framewright::shadows::sunlight_at
#import framewright::view::world_from_depth

var depth: texture_depth_2d;

@fragment
fn main(@location(0) uv: vec2<f32>) -> @location(0) vec4<f32> {
    let size = vec2<f32>(textureDimensions(depth));
    let texel = floor(uv * size);
    let stored = textureLoad(depth, vec2<u32>(texel), 0);
    if stored == 0.0 {
        return vec4(1.0);
    }
    return vec4(sunlight_at(world_from_depth((texel + 0.5) / size, stored)));
}
