// The camera that a pass sees from: that of its `view`, or the main one if that is no camera's.

struct PassCamera {
    clip_from_world: mat4x4<f32>,
    view_from_clip: mat4x4<f32>,
    world_from_view: mat4x4<f32>,
    origin: vec3<f32>,
    orthographic: u32,
    forward: vec3<f32>,
    texel_size: f32,
    size: vec2<f32>,            // the pixels that frame its picture
    resolution: vec2<f32>,      // the pixels that objects are drawn to
    near: f32,
    far: f32,
}

var<uniform> pass_camera: PassCamera;

// The texel of a picture of any size that lies under one of the camera's pixels.
fn load_under(picture: texture_2d<f32>, pixel: vec2<f32>) -> vec4<f32> {
    let size = vec2<f32>(textureDimensions(picture));
    return textureLoad(picture, vec2<u32>(min(pixel * (size / pass_camera.resolution), size - 0.5)), 0);
}
