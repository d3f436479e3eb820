// The farthest depth in squares of 4 to 64 pixels, and whether a box lies behind that. Each tile of
// 64 pixels has its five levels together, so that one workgroup can make them.

#import framewright::geometry::Bounds

const TILE_PIXELS: u32 = 64u;
const LEVELS: u32 = 5u;
const CELLS_A_TILE: u32 = 341u;
// A box is tested at the level where it is no wider than this many cells.
const CELLS_ACROSS: f32 = 6.0;
// The share of its depth by which a box is taken to be nearer, for rounding.
const DEPTH_MARGIN: f32 = 1e-4;

var<storage> pyramid: array<f32>;

// `cell` counts across the whole picture, which is `tiles_across` wide.
fn cell_index(cell: vec2<u32>, level: u32, tiles_across: u32) -> u32 {
    let side = 16u >> level;
    let tile = cell / side;
    let within = cell % side;
    let coarser_cells = (side * side - 1u) / 3u;
    return (tile.y * tiles_across + tile.x) * CELLS_A_TILE + coarser_cells + within.y * side + within.x;
}

// Where a box may show.
struct Extent {
    low: vec2<f32>,     // in pixels
    high: vec2<f32>,
    nearest: f32,       // its greatest depth
}

fn extent_of(bounds: Bounds, clip_from_box: mat4x4<f32>, size: vec2<f32>) -> Extent {
    let center = clip_from_box * vec4(bounds.center, 1.0);
    let axes = mat3x4(clip_from_box[0] * bounds.half_size.x, clip_from_box[1] * bounds.half_size.y, clip_from_box[2] * bounds.half_size.z);
    var low = vec3(1e30);
    var high = vec3(-1e30);
    var outside = vec4(true);
    var is_behind = true;
    var reaches_eye = false;
    for (var corner = 0u; corner < 8u; corner++) {
        let clip = center + axes * (vec3<f32>((vec3(corner) >> vec3(0u, 1u, 2u)) & vec3(1u)) * 2.0 - 1.0);
        outside &= vec4(clip.xy, -clip.xy) > vec4(clip.w);
        is_behind &= clip.w <= 0.0;
        reaches_eye |= clip.w <= 1e-6;
        low = min(low, clip.xyz / clip.w);
        high = max(high, clip.xyz / clip.w);
    }
    if any(outside) || is_behind {
        return Extent(size, vec2(0.0), 0.0);
    }
    if reaches_eye {
        return Extent(vec2(0.0), size, 1e30);
    }
    return Extent(vec2(low.x + 1.0, 1.0 - high.y) * size / 2.0, vec2(high.x + 1.0, 1.0 - low.y) * size / 2.0, high.z);
}

// Whether all of it is outside the picture, or behind what the pyramid holds.
fn is_hidden(extent: Extent, size: vec2<f32>) -> bool {
    // Vertices snap to a small part of a pixel.
    let low = max(extent.low - 0.01, vec2(0.0));
    let high = min(extent.high + 0.01, size - 0.5);
    if any(low > high) {
        return true;
    }
    let widest = max(high.x - low.x, high.y - low.y);
    let level = min(u32(ceil(log2(max(widest / (4.0 * CELLS_ACROSS), 1.0)))), LEVELS - 1u);
    let first = vec2<u32>(low) >> vec2(level + 2u);
    let last = vec2<u32>(high) >> vec2(level + 2u);
    let tiles_across = (u32(size.x) + TILE_PIXELS - 1u) / TILE_PIXELS;
    for (var y = first.y; y <= last.y; y++) {
        for (var x = first.x; x <= last.x; x++) {
            if extent.nearest * (1.0 + DEPTH_MARGIN) >= pyramid[cell_index(vec2(x, y), level, tiles_across)] {
                return false;
            }
        }
    }
    return true;
}
