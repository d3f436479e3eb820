// Motion that stays smooth however long the clock has run. `frame.time` is one float, which after
// a week moves in sixteenths of a second.

#import framewright::math::PI
#import framewright::noise::hash_cell

// Seconds, in two parts.
struct Instant {
    seconds: i32,
    fraction: f32,
}

// A distance, in whole units and the part of the next.
struct Travel {
    whole: i32,
    part: f32,
}

var<uniform> frame: Instant;
// A pass that looks for motion sets this, to run materials as they were a frame ago.
var<private> rewound_by: f32;

fn now() -> Instant {
    return Instant(frame.seconds, frame.fraction - rewound_by);
}

fn earlier(instant: Instant, seconds: f32) -> Instant {
    return Instant(instant.seconds, instant.fraction - seconds);
}

// The upper half of a 64-bit product.
fn high_product(a: u32, b: u32) -> u32 {
    let low = vec2(a, b) & vec2(0xffffu);
    let high = vec2(a, b) >> vec2(16u);
    let first = high.x * low.y + ((low.x * low.y) >> 16u);
    let second = low.x * high.y + (first & 0xffffu);
    return high.x * high.y + (first >> 16u) + (second >> 16u);
}

// How far something has come by then, at so many units a second. Whole seconds are multiplied in
// fixed point, which loses nothing.
fn travel(instant: Instant, speed: f32) -> Travel {
    let seconds = bitcast<u32>(instant.seconds);
    let pace = u32(fract(abs(speed)) * 16777216.0) << 8u;
    let carried = high_product(seconds, pace) - select(0u, pace, instant.seconds < 0);
    let whole = instant.seconds * i32(abs(speed)) + bitcast<i32>(carried);
    let part = (f32((seconds * pace) >> 8u) / 16777216.0 + instant.fraction * abs(speed)) * sign(speed);
    return Travel(whole * i32(sign(speed)) + i32(floor(part)), fract(part));
}

// The angle that something has turned to, less whole turns.
fn phase(instant: Instant, radians_a_second: f32) -> f32 {
    return 2.0 * PI * travel(instant, radians_a_second / (2.0 * PI)).part;
}

// The last tick of a clock that ticks `rate` times a second.
fn stepped(instant: Instant, rate: f32) -> Instant {
    // An instant that is on a tick must not fall just short of it.
    let margin = 0.001 / rate;
    return earlier(instant, travel(earlier(instant, -margin), rate).part / rate - margin);
}

// The same as `value_noise(position + velocity * time)`.
fn drifting_noise(position: vec2<f32>, velocity: vec2<f32>, instant: Instant) -> f32 {
    let across = travel(instant, velocity.x);
    let down = travel(instant, velocity.y);
    let near = position + vec2(across.part, down.part);
    let cell = vec2<i32>(floor(near)) + vec2(across.whole, down.whole);
    let blend = smoothstep(vec2(0.0), vec2(1.0), fract(near));
    let low = mix(hash_cell(cell), hash_cell(cell + vec2(1, 0)), blend.x);
    let high = mix(hash_cell(cell + vec2(0, 1)), hash_cell(cell + vec2(1, 1)), blend.x);
    return mix(low, high, blend.y);
}
