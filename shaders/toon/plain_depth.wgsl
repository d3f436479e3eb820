// The depth buffer that a plain renderer would have for this picture, with its lines, rings and water.
// The sprites' own is no use to an effect, since it holds their order.

#import "grid.wgsl"::EMPTY

struct Lens {
    clip_from_view: mat4x4<f32>,
}

var<uniform> pass_camera: Lens;
var true_depth: texture_2d<f32>;
var water: texture_2d<f32>;

@fragment
fn main(@builtin(position) position: vec4<f32>) -> @builtin(frag_depth) f32 {
    let pixel = vec2<i32>(position.xy);
    let ahead = min(textureLoad(true_depth, pixel, 0).r, textureLoad(water, pixel, 0).r);
    let clip = pass_camera.clip_from_view * vec4(0.0, 0.0, -ahead, 1.0);
    return select(saturate(clip.z / clip.w), 0.0, ahead >= EMPTY);
}
