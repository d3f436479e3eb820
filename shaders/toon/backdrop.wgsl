// The scene's plain background, in place of the sky.

#import framewright::background::{background_alpha, premultiplied}

struct Environment { background: vec3<f32> }
var<uniform> environment: Environment;

@fragment
fn main() -> @location(0) vec4<f32> {
    return premultiplied(environment.background, background_alpha());
}
