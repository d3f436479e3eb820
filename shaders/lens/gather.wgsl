// Scatter as gather: each pixel looks for the neighbours whose discs of blur cover it. It does so
// in two layers. What lies level with it or behind is blurred only as far as the pixel itself is,
// so no background bleeds onto a sharp figure. What lies in front spreads by its own radius.

#import framewright::math::{PI, square}
#import framewright::screen_noise::gradient_noise
#import "aperture.wgsl"::{APOTHEM, in_front, toward_flat}

const SAMPLE_COUNT: u32 = #{SAMPLES}u;
const GOLDEN_ANGLE: f32 = 2.39996;
// A disc of this radius stays within its pixel.
const SHARP: f32 = 0.5;

struct Params {
    tile_size: u32,
}

var<uniform> params: Params;
var measured: texture_2d<f32>;
var nearest: texture_2d<f32>;

// One sample of an aperture whose radius is 1.
struct Tap {
    offset: vec2<f32>,
    // 0 in the middle and 1 on the outline, whatever the shape.
    reach: f32,
    // Its share of the aperture's area.
    share: f32,
}

fn spiral_tap(index: u32, turn: f32) -> Tap {
    let reach = sqrt((f32(index) + 0.5) / f32(SAMPLE_COUNT));
    let angle = GOLDEN_ANGLE * f32(index) + turn;
    let on_circle = vec2(cos(angle), sin(angle)) * reach;
#ifdef HEXAGON
    // Pull the circle in to the flats. That crowds the taps there, so they count for less.
    let shrink = APOTHEM * reach / toward_flat(on_circle);
    return Tap(on_circle * shrink, reach, square(shrink) * PI / (3.0 * APOTHEM * f32(SAMPLE_COUNT)));
#else
    return Tap(on_circle, reach, 1.0 / f32(SAMPLE_COUNT));
#endif
}

fn load(pixel: vec2<f32>) -> vec4<f32> {
    let last = vec2<f32>(textureDimensions(measured)) - 1.0;
    return textureLoad(measured, vec2<u32>(clamp(pixel, vec2(0.0), last)), 0);
}

fn own_layer(pixel: vec2<f32>, center: vec4<f32>, turn: f32) -> vec3<f32> {
    if abs(center.a) <= SHARP {
        return center.rgb;
    }
    // The centre counts a little, for a pixel that sees nothing else of its layer.
    var sum = vec4(center.rgb, 1.0) * 1e-6;
    for (var i = 0u; i < SAMPLE_COUNT; i++) {
        let tap = spiral_tap(i, turn);
        let other = load(pixel + tap.offset * abs(center.a));
        sum += vec4(other.rgb, 1.0) * tap.share * (1.0 - in_front(other.a, center.a));
    }
    return sum.rgb / sum.a;
}

// Premultiplied colour, and how much of the pixel it covers.
fn front_layer(pixel: vec2<f32>, own: f32, search: f32, turn: f32) -> vec4<f32> {
    var sum = vec4(0.0);
    for (var i = 0u; i < SAMPLE_COUNT; i++) {
        let tap = spiral_tap(i, turn);
        let other = load(pixel + tap.offset * search);
        let radius = max(abs(other.a), SHARP);
        let covers = saturate(radius - tap.reach * search + 0.5) * saturate(radius - SHARP);
        // A disc's light is spread over its area.
        sum += vec4(other.rgb, 1.0) * tap.share * square(search / radius) * covers * in_front(other.a, own);
    }
    return sum / max(sum.a, 1.0);
}

@fragment
fn main(@builtin(position) pixel: vec4<f32>) -> @location(0) vec4<f32> {
#ifdef ROTATE
    let turn = 2.0 * PI * gradient_noise(pixel.xy);
#else
    let turn = 0.0;
#endif
    let center = load(pixel.xy);
    let behind = own_layer(pixel.xy, center, turn);

    let least = textureLoad(nearest, vec2<u32>(pixel.xy) / params.tile_size, 0).r;
    let search = max(-least, center.a);
    var front = vec4(0.0);
    if search > SHARP && in_front(least, center.a) > 0.0 {
        front = front_layer(pixel.xy, center.a, search, turn);
    }
    // Up to a radius of about two pixels the taps miss nothing, and there is no noise to smooth.
    let noisy = max(saturate(0.5 * abs(center.a) - 1.0), saturate(4.0 * front.a) * saturate(0.5 * search - 1.0));
    return vec4(front.rgb + behind * (1.0 - front.a), noisy);
}
