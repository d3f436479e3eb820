// What moves is drawn afresh on every frame, as a figure: in art pixels, on a grid that travels with
// it. Each is shifted until its origin lies on a corner of the pixels of a small picture, and shown
// shifted back by that remainder. So it slides over the display as a sprite does, and keeps its pixels.

#import framewright::pass_camera::pass_camera
#import framewright::view::uv_from_clip

// Texels on each side of the picture, for what the shift brings into view.
const BORDER: f32 = 1.0;
// An origin farther than this from the middle of clip space moves too wildly to follow.
const WIDEST: f32 = 4.0;
// Keeps the edges of a centred figure's pixels off the centres of the display's.
const NUDGE: f32 = 0.0078125;

struct Params { art_size: vec2<f32> }   // the display, in art pixels
var<uniform> params: Params;

fn grid_from_uv(uv: vec2<f32>) -> vec2<f32> {
    return uv * params.art_size + BORDER;
}

fn uv_from_grid(place: vec2<f32>) -> vec2<f32> {
    return (place - BORDER) / params.art_size;
}

// In art pixels, from -0.5 to 0.5.
fn remainder_at(origin: vec3<f32>) -> vec2<f32> {
    let clip = pass_camera.clip_from_world * vec4(origin, 1.0);
    if pass_camera.orthographic == 0u && any(abs(clip.xy) >= vec2(WIDEST * (clip.w - pass_camera.near))) {
        return vec2(0.0);
    }
    let place = grid_from_uv(uv_from_clip(clip.xy / clip.w)) + NUDGE;
    return place - round(place);
}

// From the camera's clip space to that of the small picture.
fn onto_grid(clip: vec4<f32>, remainder: vec2<f32>) -> vec4<f32> {
    let size = ceil(params.art_size) + 2.0 * BORDER;
    let middle = (grid_from_uv(vec2(0.5)) - remainder) / size * vec2(2.0, -2.0) + vec2(-1.0, 1.0);
    return vec4(clip.xy * params.art_size / size + middle * clip.w, clip.zw);
}
