#import framewright::debug::{assert, print}

struct Params { divisor: f32, mode: u32 }
var<uniform> params: Params;
var<storage> counters: array<vec4<u32>>;

fn shade(uv: vec2<f32>) -> f32 {
    print(uv, dpdx(uv.x), 7);
    let divisor = select(1.0, params.divisor, uv.x > 0.5 && uv.y > 0.75);
    assert(divisor >= 0.0, divisor);
    return f32(params.mode) / divisor;
}

@fragment
fn main(@location(0) uv: vec2<f32>) -> @location(0) vec4<f32> {
    return vec4(shade(uv), f32(counters[0].x), 0.0, 1.0);
}
