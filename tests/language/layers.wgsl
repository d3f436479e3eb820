var stack: texture_2d_array<f32>;
var cube: texture_cube<f32>;
var volume: texture_3d<f32>;
var linear_clamp: sampler;

@fragment
fn main() -> @location(0) vec4<f32> {
    return vec4(
        textureLoad(stack, vec2(0), 2, 0).r,
        textureSampleLevel(cube, linear_clamp, vec3(0.0, -1.0, 0.0), 0.0).r,
        textureSampleLevel(volume, linear_clamp, vec3(0.5), 0.0).r,
        textureLoad(stack, vec2(0), 0, 0).r,
    );
}
