// The depth of what each pixel shows, so that its edges are those of the art pixels.

#import framewright::color::HALF_MAX
#import framewright::view::camera_ray

var found: texture_2d<f32>;

struct Lens { clip_from_view: mat4x4<f32> }
var<uniform> view: Lens;

@fragment
fn main(@builtin(position) pixel: vec4<f32>, @location(0) uv: vec2<f32>) -> @builtin(frag_depth) f32 {
    let range = textureLoad(found, vec2<i32>(pixel.xy), 0).x;
    let clip = view.clip_from_view * vec4(0.0, 0.0, -range / length(camera_ray(uv).step_ahead), 1.0);
    return select(0.0, saturate(clip.z / clip.w), range < HALF_MAX);
}
