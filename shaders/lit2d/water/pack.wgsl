// Packs 32 rows of the water's extent into each texel, so that a vertex can search a column.

var extent: texture_2d<f32>;

@fragment
fn main(@builtin(position) pixel: vec4<f32>) -> @location(0) u32 {
    let first = vec2<u32>(pixel.xy) * vec2(1u, 32u);
    var rows = 0u;
    for (var row = 0u; row < min(32u, textureDimensions(extent).y - first.y); row++) {
        rows |= u32(textureLoad(extent, first + vec2(0u, row), 0).r > 0.5) << row;
    }
    return rows;
}
