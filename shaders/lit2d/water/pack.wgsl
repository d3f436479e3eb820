// Packs 32 rows of the water's extent into each texel, so that a vertex can search a column.

// Water must be this many rows deep, so that a stray pixel of its colour makes no shore.
const LEAST_DEPTH: u32 = 4u;

var extent: texture_2d<f32>;

@fragment
fn main(@builtin(position) pixel: vec4<f32>) -> @location(0) u32 {
    let first = vec2<u32>(pixel.xy) * vec2(1u, 32u);
    var rows = 0u;
    var depth = 0u;
    for (var row = 0u; row < min(31u + LEAST_DEPTH, textureDimensions(extent).y - first.y); row++) {
        depth = select(0u, depth + 1u, textureLoad(extent, first + vec2(0u, row), 0).r > 0.5);
        if depth >= LEAST_DEPTH {
            rows |= 1u << (row + 1u - LEAST_DEPTH);
        }
    }
    return rows;
}
