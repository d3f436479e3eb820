// Counts frames. The target starts again from zero whenever the scene changes.

var earlier: texture_2d<f32>;
var guide: texture_2d<f32>;

@fragment
fn main() -> @location(0) vec4<f32> {
    // The materials have a share in the guide, so one that reads the clock or a param now counts as a change.
    _ = textureDimensions(guide);
    return vec4(textureLoad(earlier, vec2(0), 0).r + 1.0);
}
