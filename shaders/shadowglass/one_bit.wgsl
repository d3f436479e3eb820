// Ink or paper, by a dither that is fixed to directions. It needs no depth, and holds still as the
// camera turns.

#import framewright::background::{alpha_of, premultiplied, unpremultiplied}
#import framewright::color::luminance
#import framewright::dither::bayer
#import framewright::view::camera_ray
#import "cube.wgsl"::texel_toward

struct Params {
    ink: vec3<f32>,
    cells: f32,     // along a side of each of the cube's faces
    paper: vec3<f32>,
    levels: vec2<f32>,
}

var<uniform> params: Params;
var source: texture_2d<f32>;

@fragment
fn main(@builtin(position) pixel: vec4<f32>, @location(0) uv: vec2<f32>) -> @location(0) vec4<f32> {
    let threshold = bayer(texel_toward(camera_ray(uv).step_ahead, params.cells).xy, 8u);
    let color = textureLoad(source, vec2<i32>(pixel.xy), 0);
    let brightness = luminance(unpremultiplied(color));
    let is_paper = brightness > mix(params.levels.x, params.levels.y, threshold);
    return premultiplied(select(params.ink, params.paper, is_paper), alpha_of(color));
}
