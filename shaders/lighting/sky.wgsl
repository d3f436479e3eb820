// Fills the screen with the sky, for geometry to be drawn over.

#import framewright::background::{background_alpha, premultiplied}
#import framewright::environment::sky_color
#import framewright::view::camera_ray

@fragment
fn main(@location(0) uv: vec2<f32>) -> @location(0) vec4<f32> {
    return premultiplied(sky_color(normalize(camera_ray(uv).step_ahead)), background_alpha());
}
