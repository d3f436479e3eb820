// Clears the light map to the scene's ambient light.

struct Environment {
    ambient: vec3<f32>,
}

var<uniform> environment: Environment;

@fragment
fn main() -> @location(0) vec4<f32> {
    return vec4(environment.ambient, 1.0);
}
