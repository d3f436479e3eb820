// Gives each pixel the motion of the nearest surface among its neighbours, so that the soft fringe
// of an object travels with it. Blue is that surface's depth.

#import framewright::motion::pixels_moved
#import framewright::pass_camera::pass_camera
#import framewright::view::{camera_ray, world_from_depth}

var object_motion: texture_2d<f32>;
var depth: texture_depth_2d;

// The sky is infinitely far away, so only the camera's turning moves it.
fn sky_motion(uv: vec2<f32>) -> vec2<f32> {
    let direction = vec4(camera_ray(uv).step_ahead, 0.0);
    return select(pixels_moved(direction, direction), vec2(0.0), pass_camera.orthographic != 0u);
}

// Where no surface was drawn again, whatever is there is taken to stand still in the world.
fn camera_motion(uv: vec2<f32>, stored: f32) -> vec2<f32> {
    let position = vec4(world_from_depth(uv, stored), 1.0);
    return select(sky_motion(uv), pixels_moved(position, position), stored > 0.0);
}

@fragment
fn main(@location(0) uv: vec2<f32>, @builtin(position) pixel: vec4<f32>) -> @location(0) vec4<f32> {
    let last = vec2<i32>(textureDimensions(depth)) - 1;
    var nearest = vec2<i32>(pixel.xy);
    var nearest_depth = 0.0;
    for (var i = 0; i < 9; i++) {
        let texel = clamp(vec2<i32>(pixel.xy) + vec2(i % 3, i / 3) - 1, vec2(0), last);
        let stored = textureLoad(depth, texel, 0);
        if stored > nearest_depth && textureLoad(object_motion, texel, 0).a > 0.0 {
            nearest = texel;
            nearest_depth = stored;
        }
    }
    let drawn = textureLoad(object_motion, nearest, 0);
    let stored = textureLoad(depth, nearest, 0);
    return vec4(select(camera_motion(uv, stored), drawn.xy, drawn.a > 0.0), stored, 1.0);
}
