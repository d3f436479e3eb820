// The host's own shader: plain wgpu, unknown to the pipeline.

struct Uniforms {
    clip_from_world: mat4x4<f32>,
    time: vec4<f32>,
}

@group(0) @binding(0) var<uniform> uniforms: Uniforms;

const SEGMENTS: f32 = 128.0;
const TAU: f32 = 6.2831853;

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> @builtin(position) vec4<f32> {
    let angle = f32(index / 2u) / SEGMENTS * TAU;
    let height = 1.4 + 0.25 * sin(5.0 * angle + 2.0 * uniforms.time.x) + 0.04 * f32(index % 2u);
    return uniforms.clip_from_world * vec4(2.0 * cos(angle), height, 2.0 * sin(angle), 1.0);
}

@fragment
fn fragment() -> @location(0) vec4<f32> {
    return vec4(0.3, 3.0, 8.0, 1.0);
}
