// Random choices, and how two ways of finding the same light share it.

#import framewright::frame::frame
#import framewright::math::square
#import framewright::sampling::{random, random_pair, seed_random}

// Each use of random numbers in a frame has a stream of its own. The last three have one for each turn.
const CAMERA_STREAM: u32 = 0u;
const SURVEY_STREAM: u32 = 1u;
const EMITTER_STREAM: u32 = 2u;
const LIGHT_STREAMS: u32 = 64u;
const MATERIAL_STREAMS: u32 = 128u;
const SHADOW_STREAMS: u32 = 192u;
const STREAM_COUNT: u32 = 256u;

fn seed(pixel: vec2<u32>, stream: u32) {
    seed_random(pixel, frame.index * STREAM_COUNT + stream);
}

fn random_below(count: u32) -> u32 {
    return min(u32(random() * f32(count)), count - 1u);
}

// Spread evenly over a triangle.
fn random_barycentrics() -> vec2<f32> {
    let pair = random_pair();
    return select(pair, 1.0 - pair, pair.x + pair.y > 1.0);
}

// Multiple importance sampling, by Veach's power heuristic. A sample whose `pdf` is 0 has no rival.
fn mis_weight(pdf: f32, rival_pdf: f32) -> f32 {
    return select(1.0, 1.0 / (1.0 + square(rival_pdf / pdf)), pdf > 0.0);
}
