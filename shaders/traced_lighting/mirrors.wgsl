// Which pixels trace a reflection.

#import framewright::frame::frame

// Reflections fade into the diffuse light from this share of `roughest` on.
const FADE_START: f32 = 0.7;

struct Roughest { roughest: f32 }

var<uniform> params: Roughest;

// How much of a surface's reflection is traced.
fn traced_share(roughness: f32) -> f32 {
    return 1.0 - smoothstep(FADE_START * params.roughest, params.roughest, roughness);
}

// The pixel of a block whose turn it is. Turns go by diagonals, to spread out soon.
fn tracing_pixel(block: vec2<i32>, stride: u32) -> vec2<i32> {
    let turn = frame.index % (stride * stride) + stride / 2u;
    return block * i32(stride) + vec2<i32>(vec2(turn, turn + (turn - stride / 2u) / stride) % stride);
}
