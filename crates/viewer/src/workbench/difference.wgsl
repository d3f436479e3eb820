// How far two pictures are apart in each sRGB channel, times a gain.

@group(0) @binding(0) var first: texture_2d<f32>;
@group(0) @binding(1) var second: texture_2d<f32>;

struct Corner {
    @builtin(position) position: vec4<f32>,
    @location(0) @interpolate(flat) gain: f32,
}

// The gain is a whole number, and comes as the instance's index.
@vertex
fn vertex(@builtin(vertex_index) index: u32, @builtin(instance_index) gain: u32) -> Corner {
    return Corner(vec4(f32(index & 1u) * 4.0 - 1.0, 1.0 - f32(index >> 1u) * 4.0, 0.0, 1.0), f32(gain));
}

@fragment
fn fragment(pixel: Corner) -> @location(0) vec4<f32> {
    let at = vec2<i32>(pixel.position.xy);
    return vec4(abs(textureLoad(first, at, 0) - textureLoad(second, at, 0)).rgb * pixel.gain, 1.0);
}
