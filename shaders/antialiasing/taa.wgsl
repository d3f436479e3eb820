// Blends this frame into the running mean of earlier ones. Guards keep stale colour out: the mean is
// held within the colours now around the pixel; it starts again where something that moved differently
// has just uncovered the pixel, or its light has changed; and it is short where a pattern is changing.

#import framewright::background::{alpha_of, premultiplied, unpremultiplied}
#import framewright::color::{compress, expand, largest_channel}
#import framewright::frame::frame

// Resampling blurs a little each frame, so a moving point keeps a shorter history.
const FRAMES_IN_MOTION: f32 = 6.0;
// The speed, in pixels a frame, from which that holds in full.
const BRISK: f32 = 0.25;
// Changes of speed, in pixels a frame, at which history begins to be doubted and is dropped.
const DOUBT: vec2<f32> = vec2(0.2, 1.0);
// How many pixels away to look for something that has just started to move.
const LOOKOUT: f32 = 4.0;
// How far the mean may lag behind a changing pattern.
const MOST_LAG: f32 = 0.03;

// Shifts of mean lightness, in standard deviations, at which history begins to be doubted and is
// dropped. Jitter shifts an edge's by up to 0.71.
const RELIT: vec2<f32> = vec2(0.8, 1.3);
// Below this deviation a patch counts as flat.
const FLAT: f32 = 0.004;
// The brightest compressed colour that a partly clear pixel may have.
const BRIGHTEST_EDGE: f32 = 0.98;

struct Shift {
    jitter: vec2<f32>,
}

struct Params {
    frames: f32,
}

struct Output {
    @location(0) result: vec4<f32>,
    @location(1) history: vec4<f32>,
}

var<uniform> params: Params;
var<uniform> pass_camera: Shift;
var source: texture_2d<f32>;
var history: texture_2d<f32>;
#ifdef READS_CHANGE
var change: texture_2d<f32>;
#endif
var motion: texture_2d<f32>;
var previous_motion: texture_2d<f32>;
var linear_clamp: sampler;

// Compressed, and split into lightness and two hues (YCoCg), in which a box fits colours tightly.
fn encode(pixel: vec4<f32>) -> vec4<f32> {
    let code = compress(unpremultiplied(pixel)) * mat3x3(0.25, 0.5, 0.25, 0.5, 0.0, -0.5, -0.25, 0.5, -0.25);
    return premultiplied(code, alpha_of(pixel));
}

fn decode(code: vec4<f32>) -> vec4<f32> {
    let color = mat3x3(1.0, 1.0, 1.0, 1.0, 0.0, -1.0, -1.0, 1.0, -1.0) * code.rgb;
    // Clamping can leave more colour than alpha, which would expand without bound.
    let pixel = vec4(color, max(code.a, largest_channel(color) / BRIGHTEST_EDGE));
    return premultiplied(expand(unpremultiplied(pixel)), alpha_of(pixel));
}

fn tap(picture: texture_2d<f32>, x: f32, y: f32, weight: f32) -> vec4<f32> {
    let uv = vec2(x, y) / vec2<f32>(textureDimensions(picture));
    return textureSampleLevel(picture, linear_clamp, uv, 0.0) * weight;
}

// A Catmull-Rom filter from five bilinear taps, which blurs far less than one would.
fn resample(picture: texture_2d<f32>, pixel: vec2<f32>) -> vec4<f32> {
    let base = floor(pixel - 0.5) + 0.5;
    let t = pixel - base;
    let before = -0.5 * t * (1.0 - t) * (1.0 - t);
    let after = -0.5 * t * t * (1.0 - t);
    let inner = 1.0 - before - after;
    let middle = base + t * (0.5 + t * (2.0 - 1.5 * t)) / inner;
    let total = tap(picture, middle.x, middle.y, inner.x * inner.y)
        + tap(picture, base.x - 1.0, middle.y, before.x * inner.y)
        + tap(picture, base.x + 2.0, middle.y, after.x * inner.y)
        + tap(picture, middle.x, base.y - 1.0, inner.x * before.y)
        + tap(picture, middle.x, base.y + 2.0, inner.x * after.y);
    return total / (inner.x * inner.y + before.x * inner.y + after.x * inner.y + inner.x * before.y + inner.x * after.y);
}

// The history's own alpha counts frames, so keep_alpha.wgsl stores the picture's beside the motion.
fn earlier_picture(pixel: vec2<f32>) -> vec4<f32> {
#ifdef CLEAR_BACKGROUND
    return vec4(resample(history, pixel).rgb, resample(previous_motion, pixel).a);
#else
    return resample(history, pixel);
#endif
}

fn clamp_to_neighbours(code: vec4<f32>, center: vec2<i32>) -> vec4<f32> {
    let last = vec2<i32>(textureDimensions(source)) - 1;
    var low = vec4(1.0);
    var high = vec4(-1.0);
    for (var i = 0; i < 9; i++) {
        let texel = clamp(center + vec2(i % 3, i / 3) - 1, vec2(0), last);
        let neighbour = encode(textureLoad(source, texel, 0));
        low = min(low, neighbour);
        high = max(high, neighbour);
    }
    return clamp(code, low, high);
}

fn motion_at(pixel: vec2<f32>) -> vec3<f32> {
    return textureLoad(motion, clamp(vec2<i32>(pixel), vec2(0), vec2<i32>(textureDimensions(motion)) - 1), 0).xyz;
}

// The motion of a nearer surface that has just left `was_at`, or else the pixel's own. Last frame's
// motion cannot show such a surface if it was at rest then.
fn departure(was_at: vec2<f32>, own: vec3<f32>) -> vec2<f32> {
    var nearest = own;
    for (var i = 0; i < 4; i++) {
        let other = motion_at(was_at + (vec2<f32>(vec2(i % 2, i / 2)) * 2.0 - 1.0) * LOOKOUT);
        nearest = select(nearest, other, other.z > nearest.z);
    }
    let arrived = motion_at(was_at + nearest.xy);
    return select(own.xy, arrived.xy, arrived.z > own.z);
}

// How many frames of the history at `was_at` belong to a point that has come here from there.
fn trusted_frames(was_at: vec2<f32>, own: vec3<f32>) -> f32 {
    let on_screen = all(was_at >= vec2(0.0)) && all(was_at < vec2<f32>(textureDimensions(history)));
    if frame.history_valid == 0u || !on_screen {
        return 0.0;
    }
    let texel = vec2<u32>(was_at);
    let moved = own.xy;
    let earlier = textureLoad(previous_motion, texel, 0).xy;
    let swerve = max(distance(moved, earlier), distance(moved, departure(was_at, own)));
    let most = mix(params.frames, min(params.frames, FRAMES_IN_MOTION), saturate(length(moved) / BRISK));
    let kept = min(textureLoad(history, texel, 0).a, max(most - 1.0, 0.0));
    return kept * (1.0 - smoothstep(DOUBT.x, DOUBT.y, swerve));
}

// How much the picture around a pixel has changed in ways that motion does not tell. The still
// outline of a moving pattern does not count, so that it stays smooth.
fn change_around(center: vec2<i32>) -> f32 {
#ifdef READS_CHANGE
    let last = vec2<i32>(textureDimensions(change)) - 1;
    var least = 1.0;
    var most = vec2(0.0);
    for (var i = 0; i < 9; i++) {
        let changed = textureLoad(change, clamp(center + vec2(i % 3, i / 3) - 1, vec2(0), last), 0).xy;
        least = min(least, changed.x);
        most = max(most, changed);
    }
    return max(select(0.0, most.x, least > 0.0), most.y);
#else
    return 0.0;
#endif
}

// The mean and the standard deviation of lightness around a pixel.
fn lightness_around(picture: texture_2d<f32>, pixel: vec2<f32>) -> vec2<f32> {
    var moments = vec2(0.0);
    for (var i = 0; i < 9; i++) {
        let color = tap(picture, pixel.x + f32(i % 3 - 1), pixel.y + f32(i / 3 - 1), 1.0).rgb;
        let lightness = encode(vec4(color, 1.0)).x;
        moments += vec2(lightness, lightness * lightness) / 9.0;
    }
    return vec2(moments.x, sqrt(max(moments.y - moments.x * moments.x, 0.0)));
}

// 1 where a patch has grown lighter or darker as a whole, as when a shadow passes over a fine pattern.
fn relit(pixel: vec2<f32>, was_at: vec2<f32>) -> f32 {
    let now = lightness_around(source, pixel);
    let before = lightness_around(history, was_at);
    return smoothstep(RELIT.x, RELIT.y, abs(now.x - before.x) / max(max(now.y, before.y), FLAT));
}

@fragment
fn main(@builtin(position) pixel: vec4<f32>) -> Output {
    let texel = vec2<i32>(pixel.xy);
    let own = motion_at(pixel.xy);
    let was_at = pixel.xy - own.xy;
    let lasting = MOST_LAG / max(change_around(texel), 1e-4);
    let frames = min(trusted_frames(was_at, own), lasting) * (1.0 - relit(pixel.xy, was_at)) + 1.0;

    let earlier = clamp_to_neighbours(encode(earlier_picture(was_at)), texel);
    var latest = encode(textureLoad(source, texel, 0));
    if lasting < 2.0 {
        // With too few frames to average it out, the jitter would show.
        latest = clamp_to_neighbours(encode(resample(source, pixel.xy + pass_camera.jitter)), texel);
    }
    let color = decode(mix(earlier, latest, 1.0 / frames));
    return Output(color, vec4(color.rgb, frames));
}
