// Readies a small picture for the overlay: each of its pixels is an art pixel of its own, and alpha
// goes back to meaning coverage.

#import framewright::background::{background_alpha, premultiplied}
#import framewright::color::HALF_MAX
#import framewright::pass_camera::pass_camera
#import "distance.wgsl"::{EMPTY, greatest_distance}
#import "overbright.wgsl"::brightness_in

var source: texture_2d<f32>;
var distance: texture_2d<f32>;

struct Unpacked {
    @location(0) color: vec4<f32>,
    @location(1) art_pixel: vec4<f32>,
}

@fragment
fn main(@builtin(position) pixel: vec4<f32>) -> Unpacked {
    let painted = textureLoad(source, vec2<i32>(pixel.xy), 0);
    let stored = textureLoad(distance, vec2<i32>(pixel.xy), 0).r;
    let is_sky = stored >= EMPTY;
    let range = select(min(stored * greatest_distance(pass_camera.far), HALF_MAX), HALF_MAX, is_sky);
    return Unpacked(premultiplied(painted.rgb, select(1.0, background_alpha(), is_sky)), vec4(0.0, 0.0, brightness_in(painted), range));
}
