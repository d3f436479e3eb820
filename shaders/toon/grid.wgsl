// The grid of art pixels, which an orthographic camera pins to the world.

#import framewright::math::divide_by_w
#import framewright::pass_camera::pass_camera
#import framewright::view::{camera_ray, uv_from_clip}

// True depth where nothing was drawn. Anywhere else it is metres ahead of the camera.
const EMPTY: f32 = 1e9;

// Pixels right of and below the world's origin. No term depends on where the camera stands.
fn from_world_origin(position: vec3<f32>) -> vec2<f32> {
    let right = dot(position, pass_camera.world_from_view[0].xyz);
    let up = dot(position, pass_camera.world_from_view[1].xyz);
    return vec2(right, -up) / pass_camera.texel_size;
}

// The pixel that holds a point. The point and the camera are rounded apart, so that a pan moves every
// point by the very same amount.
fn pixel_holding(position: vec3<f32>) -> vec2<i32> {
    if pass_camera.orthographic == 0u {
        return vec2<i32>(floor(uv_from_clip(divide_by_w(pass_camera.clip_from_world * vec4(position, 1.0)).xy) * pass_camera.size));
    }
    let corner = from_world_origin(pass_camera.origin) - pass_camera.size / 2.0;
    return vec2<i32>(floor(from_world_origin(position) + 0.25) - floor(corner + 0.25));
}

// The point that is so many metres ahead, at the middle of a pixel.
fn world_from_pixel(pixel: vec2<i32>, ahead: f32) -> vec3<f32> {
    let ray = camera_ray((vec2<f32>(pixel) + 0.5) / pass_camera.size);
    return ray.start + ray.step_ahead * ahead;
}

// A pixel's width in metres.
fn pixel_width(ahead: f32) -> f32 {
    return pass_camera.texel_size * select(ahead, 1.0, pass_camera.orthographic != 0u);
}

// -0.5 and 0.5 on alternate pixels, in a pattern that travels with `anchor`.
fn checker(pixel: vec2<i32>, anchor: vec3<f32>) -> f32 {
    let offset = pixel - pixel_holding(anchor);
    return f32((offset.x + offset.y) & 1) - 0.5;
}

// One of the four pixels that share a side with a pixel, as an offset: below, left, right, above.
fn side(index: i32) -> vec2<i32> {
    return vec2(i32(index == 2) - i32(index == 1), i32(index == 0) - i32(index == 3));
}

fn within_picture(pixel: vec2<i32>) -> vec2<i32> {
    return clamp(pixel, vec2(0), vec2<i32>(pass_camera.size) - 1);
}
