// Averages the blurred light over frames. Two short averages in a row follow a change as soon as one
// long one would, and waver far less from one frame to the next.

#import "grid.wgsl"::{grid, point_in, recall}

struct Params { frames: f32 }

var<uniform> params: Params;
var blurred: texture_2d<f32>;
var ages: texture_2d<f32>;
var history: texture_2d<f32>;

@fragment
fn main(@builtin(position) place: vec4<f32>) -> @location(0) vec4<f32> {
    let texel = vec2<i32>(place.xy);
    let point = point_in(grid, texel);
    if !point.exists {
        return vec4(0.0);
    }
    let before = recall(history, point, texel);
    let frames = max(min(textureLoad(ages, texel, 0).r, params.frames) * before.trust, 1.0);
    return mix(before.value, textureLoad(blurred, texel, 0), 1.0 / frames);
}
