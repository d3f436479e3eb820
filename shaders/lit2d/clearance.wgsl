// An exact signed distance field of the occluders, in two passes that each search along one axis.

// In pixels. Greater distances read as this, which only makes a shadow ray take more steps.
const REACH: i32 = 16;

var source: texture_2d<f32>;

fn texel(pixel: vec2<f32>, offset: vec2<i32>) -> vec2<f32> {
    let last = vec2<i32>(textureDimensions(source)) - 1;
    return textureLoad(source, clamp(vec2<i32>(pixel) + offset, vec2(0), last), 0).rg;
}

// The squared distances along the row to the nearest covered pixel, and to the nearest clear one.
@fragment
fn across(@builtin(position) pixel: vec4<f32>) -> @location(0) vec4<f32> {
    let none = f32(REACH * REACH);
    var nearest = vec2(none);
    for (var x = -REACH; x <= REACH; x++) {
        let covered = texel(pixel.xy, vec2(x, 0)).r > 0.5;
        nearest = min(nearest, select(vec2(none), vec2(f32(x * x)), vec2(covered, !covered)));
    }
    return vec4(nearest, 0.0, 1.0);
}

@fragment
fn down(@builtin(position) pixel: vec4<f32>) -> @location(0) vec4<f32> {
    var nearest = vec2(f32(REACH * REACH));
    for (var y = -REACH; y <= REACH; y++) {
        nearest = min(nearest, texel(pixel.xy, vec2(0, y)) + f32(y * y));
    }
    // The edge lies half a pixel short of the nearest pixel of the other kind.
    let between_centres = sqrt(nearest.x) - sqrt(nearest.y);
    return vec4(vec3(between_centres - 0.5 * sign(between_centres)), 1.0);
}
