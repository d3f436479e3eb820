// Averages one period of the search's pattern along an axis, without crossing from one surface to
// another.

#import framewright::view::ahead_from_depth

// How far a neighbour may lie from the pixel's plane, as a share of the search's radius.
const TOLERANCE: f32 = 0.2;

struct Params {
    axis: vec2<i32>,
    radius: f32,
}

var<uniform> params: Params;
var noisy: texture_2d<f32>;
var depth: texture_depth_2d;

fn neighbour(pixel: vec2<f32>, steps: i32) -> vec2<i32> {
    return clamp(vec2<i32>(pixel) + params.axis * steps, vec2(0), vec2<i32>(textureDimensions(depth)) - 1);
}

@fragment
fn main(@location(0) uv: vec2<f32>) -> @location(0) vec4<f32> {
    let pixel = uv * vec2<f32>(textureDimensions(depth));
    // Across a plane, stored depth changes by the same amount at each pixel.
    let here = textureLoad(depth, neighbour(pixel, 0), 0);
    let back = here - textureLoad(depth, neighbour(pixel, -1), 0);
    let forth = textureLoad(depth, neighbour(pixel, 1), 0) - here;
    let slope = select(forth, back, abs(back) < abs(forth));

    var total = vec2(0.0);
    for (var i = -2; i <= 2; i++) {
        let texel = neighbour(pixel, i);
        let expected = ahead_from_depth(saturate(here + slope * f32(i)));
        let miss = abs(ahead_from_depth(textureLoad(depth, texel, 0)) - expected);
        // The two ends are the same phase of the pattern, so they share one weight.
        let weight = select(1.0, 0.5, abs(i) == 2) * saturate(1.0 - miss / max(TOLERANCE * params.radius, 1e-3));
        total += vec2(textureLoad(noisy, texel, 0).r, 1.0) * max(weight, f32(i == 0));
    }
    return vec4(total.x / total.y);
}
