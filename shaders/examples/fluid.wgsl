// The steps of a fluid simulation. Places and speeds are in heights of the picture.

#import framewright::frame::frame
#import framewright::input::{LEFT_BUTTON, input}

// Longer steps would leap over the swirls.
const LONGEST_STEP: f32 = 1.0 / 30.0;
// A spring at the bottom keeps the picture alive.
const SPRING: vec2<f32> = vec2(0.5, 0.9);
const SPRING_RADIUS: f32 = 0.035;
const SPRING_SPEED: f32 = 0.7;

struct Params {
    radius: f32,
    fading: f32,
}

var<uniform> params: Params;
var velocity: texture_2d<f32>;
var pressure: texture_2d<f32>;
var divergence: texture_2d<f32>;
var ink: texture_2d<f32>;
var linear_clamp: sampler;

fn seconds() -> f32 {
    return min(frame.delta, LONGEST_STEP);
}

fn heights_across() -> vec2<f32> {
    return vec2(frame.display_size.x / frame.display_size.y, 1.0);
}

// 1 at `center`, and fading beyond `radius`.
fn near(uv: vec2<f32>, center: vec2<f32>, radius: f32) -> f32 {
    let offset = (uv - center) * heights_across() / radius;
    return exp(-dot(offset, offset));
}

// What the flow has brought here since the last frame.
fn carried(field: texture_2d<f32>, uv: vec2<f32>) -> vec4<f32> {
    let flow = textureSampleLevel(velocity, linear_clamp, uv, 0.0).xy;
    return textureSampleLevel(field, linear_clamp, uv - flow * seconds() / heights_across(), 0.0);
}

// One channel of the texels to the left, to the right, above and below. Beyond a wall it is the
// nearest texel's, times `at_wall`.
fn around(field: texture_2d<f32>, pixel: vec4<f32>, channel: u32, at_wall: f32) -> vec4<f32> {
    var values: vec4<f32>;
    var steps = array(vec2(-1, 0), vec2(1, 0), vec2(0, -1), vec2(0, 1));
    for (var side = 0; side < 4; side++) {
        let wanted = vec2<i32>(pixel.xy) + steps[side];
        let at = clamp(wanted, vec2(0), vec2<i32>(textureDimensions(field)) - 1);
        values[side] = textureLoad(field, at, 0)[channel] * select(at_wall, 1.0, all(at == wanted));
    }
    return values;
}

fn hue(turn: f32) -> vec3<f32> {
    let waves = 0.5 + 0.5 * cos(turn + vec3(0.0, 2.1, 4.2));
    return waves * waves;
}

@fragment
fn stir(@location(0) uv: vec2<f32>) -> @location(0) vec4<f32> {
    let swept = (input.pointer_uv - input.previous_pointer_uv) * heights_across();
    let push = swept / max(frame.delta, 1e-3);
    let jet = SPRING_SPEED * normalize(vec2(0.6 * sin(1.7 * frame.time), -1.0));
    var flow = mix(carried(velocity, uv).xy * exp(-params.fading * seconds()), jet, near(uv, SPRING, SPRING_RADIUS));
    flow = mix(flow, push, near(uv, input.pointer_uv, params.radius) * f32(any(swept != vec2(0.0))));
    return vec4(flow, 0.0, 1.0);
}

@fragment
fn measure(@builtin(position) pixel: vec4<f32>) -> @location(0) vec4<f32> {
    let across = around(velocity, pixel, 0u, -1.0);
    let down = around(velocity, pixel, 1u, -1.0);
    return vec4(0.5 * (across.y - across.x + down.w - down.z));
}

// One step of Jacobi's method.
@fragment
fn relax(@builtin(position) pixel: vec4<f32>) -> @location(0) vec4<f32> {
    let outflow = textureLoad(divergence, vec2<u32>(pixel.xy), 0).r;
    return vec4((dot(around(pressure, pixel, 0u, 1.0), vec4(1.0)) - outflow) / 4.0);
}

@fragment
fn project(@builtin(position) pixel: vec4<f32>) -> @location(0) vec4<f32> {
    let beside = around(pressure, pixel, 0u, 1.0);
    return vec4(textureLoad(velocity, vec2<u32>(pixel.xy), 0).xy - 0.5 * (beside.yw - beside.xz), 0.0, 1.0);
}

@fragment
fn carry(@location(0) uv: vec2<f32>) -> @location(0) vec4<f32> {
    let poured = near(uv, input.pointer_uv, 0.6 * params.radius) * f32((input.buttons & LEFT_BUTTON) != 0u);
    var color = carried(ink, uv).rgb * exp(-params.fading * seconds());
    color = mix(color, hue(frame.time), near(uv, SPRING, 0.7 * SPRING_RADIUS));
    return vec4(mix(color, vec3(1.0), poured), 1.0);
}
