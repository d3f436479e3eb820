var<storage> tally: array<u32>;

@fragment
fn main(@builtin(position) at: vec4<f32>) -> @location(0) vec4<f32> {
    return vec4(f32(tally[u32(at.x)]));
}
