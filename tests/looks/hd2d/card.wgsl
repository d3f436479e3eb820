// A flat backdrop with a square in its middle. Each has a brightness and a distance.

#import framewright::math::divide_by_w
#import framewright::view::camera

struct Params {
    backdrop: vec2<f32>,
    square: vec2<f32>,
    half_width: f32,
    // Where it is 1, the square is NaN on the left and infinite on the right.
    poison: u32,
}

struct Painted {
    @location(0) color: vec4<f32>,
    @builtin(frag_depth) depth: f32,
}

var<uniform> params: Params;

@fragment
fn main(@builtin(position) pixel: vec4<f32>) -> Painted {
    let offset = floor(pixel.xy) - floor(camera.size / 2.0);
    let inside = all(abs(offset) <= vec2(params.half_width));
    var seen = select(params.backdrop, params.square, inside);
    if inside && params.poison == 1u {
        seen.x = bitcast<f32>(0x7f800000u + params.poison * u32(offset.x < 0.0) * 0x400000u);
    }
    let clip = camera.clip_from_world * vec4(camera.origin + camera.forward * seen.y, 1.0);
    return Painted(vec4(vec3(seen.x), 1.0), divide_by_w(clip).z);
}
