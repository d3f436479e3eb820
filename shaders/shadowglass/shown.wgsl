// What one of the display's pixels shows.

#import framewright::pass_camera::pass_camera
#import framewright::view::uv_from_clip
#import "overbright.wgsl"::brightness_in

// The sky is layer 0, and the cubes are 1 to 3.
const IMPOSTOR_LAYER: f32 = 4.0;
const FIGURE_LAYER: f32 = 5.0;

struct Shown {
    color: vec4<f32>,
    range: f32,
    layer: f32,
    missed: f32,
    solid: f32,         // the share that is not the sky's
    middle: vec2<f32>,  // the uv of its texel's middle
    brightness: f32,
}

fn solid_texel(painted: vec4<f32>, range: f32, layer: f32, middle: vec2<f32>) -> Shown {
    return Shown(vec4(painted.rgb, 1.0), range, layer, 0.0, 1.0, middle, brightness_in(painted));
}

// Where an offset from the eye shows, in perspective.
fn uv_toward(offset: vec3<f32>) -> vec2<f32> {
    let clip = pass_camera.clip_from_world * vec4(offset, 0.0);
    return uv_from_clip(clip.xy / max(clip.w, 1e-6));
}
