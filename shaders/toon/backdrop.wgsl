// The scene's plain background, in place of the sky.

struct Environment { background: vec3<f32> }
var<uniform> environment: Environment;

@fragment
fn main() -> @location(0) vec4<f32> {
    return vec4(environment.background, 1.0);
}
