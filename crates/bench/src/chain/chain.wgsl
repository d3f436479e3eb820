@group(0) @binding(0) var source: texture_2d<f32>;
@group(0) @binding(1) var linear_clamp: sampler;

fn first_color(uv: vec2<f32>) -> vec4<f32> {
    return vec4(uv, 0.0, 1.0);
}

fn next_color(uv: vec2<f32>) -> vec4<f32> {
    return textureSampleLevel(source, linear_clamp, uv, 0.0) * 0.99 + 0.01;
}

@fragment
fn start(@location(0) uv: vec2<f32>) -> @location(0) vec4<f32> {
    return first_color(uv);
}

@fragment
fn next(@location(0) uv: vec2<f32>) -> @location(0) vec4<f32> {
    return next_color(uv);
}
