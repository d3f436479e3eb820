// Cameras, and the spaces that they map between.
//
// | Space | Axes                                                              |
// | ----- | ----------------------------------------------------------------- |
// | world | metres, right-handed, y up                                        |
// | view  | metres from the eye, which looks down -z                          |
// | clip  | after dividing by w: x right and y up from -1 to 1; z is depth    |
// | uv    | x right and y down from 0 to 1                                    |
//
// Depth is reversed: 1 at the near plane, and 0 at the far plane and where nothing was drawn.
// Distance ahead is in metres along the camera's forward axis.

#import framewright::math::{divide_by_w, safe_normalize}
#import framewright::pass_camera::pass_camera

struct View {
    clip_from_world: mat4x4<f32>,
    world_from_clip: mat4x4<f32>,
    view_from_clip: mat4x4<f32>,
    world_from_view: mat4x4<f32>,
    origin: vec3<f32>,
    orthographic: u32,
    forward: vec3<f32>,
    texel_size: f32,
    size: vec2<f32>,
    near: f32,
    far: f32,
}

// What the pass draws from: the camera, a shadow cascade, a cube's face.
var<uniform> view: View;
// The main camera, in any pass. The functions below use the pass's own.
var<uniform> camera: View;

// The points `start + step_ahead * d`, each of which is d metres ahead of the camera.
struct Ray {
    start: vec3<f32>,
    step_ahead: vec3<f32>,
}

fn clip_from_uv(uv: vec2<f32>) -> vec2<f32> {
    return uv * vec2(2.0, -2.0) + vec2(-1.0, 1.0);
}

fn uv_from_clip(clip: vec2<f32>) -> vec2<f32> {
    return clip * vec2(0.5, -0.5) + 0.5;
}

// The world-space line that the camera sees at `uv`.
fn camera_ray(uv: vec2<f32>) -> Ray {
    let on_near_plane = divide_by_w(pass_camera.view_from_clip * vec4(clip_from_uv(uv), 1.0, 1.0));
    var start = vec3(0.0);
    var step_ahead = vec3(0.0, 0.0, -1.0);
    if pass_camera.orthographic != 0u {
        start = vec3(on_near_plane.xy, 0.0);
    } else {
        step_ahead = on_near_plane / -on_near_plane.z;
    }
    return Ray(
        (pass_camera.world_from_view * vec4(start, 1.0)).xyz,
        (pass_camera.world_from_view * vec4(step_ahead, 0.0)).xyz,
    );
}

fn ahead_from_depth(depth: f32) -> f32 {
    let zw = pass_camera.view_from_clip[2].zw * depth + pass_camera.view_from_clip[3].zw;
    return -zw.x / zw.y;
}

fn ahead_from_world(position: vec3<f32>) -> f32 {
    return dot(position - pass_camera.origin, pass_camera.forward);
}

// Goes by way of view space, which stays precise far from the world's origin.
fn world_from_depth(uv: vec2<f32>, depth: f32) -> vec3<f32> {
    let in_view = divide_by_w(pass_camera.view_from_clip * vec4(clip_from_uv(uv), depth, 1.0));
    return (pass_camera.world_from_view * vec4(in_view, 1.0)).xyz;
}

fn toward_camera(position: vec3<f32>) -> vec3<f32> {
    return select(safe_normalize(pass_camera.origin - position), -pass_camera.forward, pass_camera.orthographic != 0u);
}
