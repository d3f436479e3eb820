#import framewright::view::camera

struct Params { step: f32, unread: f32 }

var<uniform> params: Params;
var earlier: texture_2d<f32>;

@fragment
fn main() -> @location(0) vec4<f32> {
    return textureLoad(earlier, vec2(0), 0) + params.step * sign(camera.far);
}
