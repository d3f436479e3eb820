// Counts frames. The target starts again from zero whenever the scene changes.

var earlier: texture_2d<f32>;

@fragment
fn main() -> @location(0) vec4<f32> {
    return vec4(textureLoad(earlier, vec2(0), 0).r + 1.0);
}
