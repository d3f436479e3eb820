// The element of its view that a screen pass is painting: the camera, a cube's face or a capture.

#import framewright::math::divide_by_w
#import framewright::view::clip_from_uv

struct Element {
    view_from_clip: mat4x4<f32>,
    world_from_view: mat4x4<f32>,
    origin: vec3<f32>,
    orthographic: u32,
    forward: vec3<f32>,
    far: f32,
    size: vec2<f32>,
    texel_size: f32,
    element: i32,
}

var<uniform> view: Element;

// From the view's origin to the point at a depth, along the world's axes.
fn offset_at(uv: vec2<f32>, depth: f32) -> vec3<f32> {
    let in_view = divide_by_w(view.view_from_clip * vec4(clip_from_uv(uv), depth, 1.0));
    return (view.world_from_view * vec4(in_view, 0.0)).xyz;
}

fn direction_at(uv: vec2<f32>) -> vec3<f32> {
    return select(normalize(offset_at(uv, 1.0)), view.forward, view.orthographic != 0u);
}
