// The fine half of light binning: one invocation takes the lights of its tile's block, and lists
// those that reach the tile's opaque surfaces, and those that could reach something blended.

#import framewright::frame::frame
#import framewright::pass_camera::pass_camera
#import framewright::tiles::{
    BLOCK_TILES, GROUP_SIZE, Beam, LightGroup, LightTiles, TileGrid, beam_through, list_start, lit_stretch,
}
#import framewright::view::ahead_from_depth

struct Params {
    tiles: vec2<u32>,
    tile_size: u32,
    groups: u32,
}

var<uniform> params: Params;
var depth: texture_depth_2d;
var depth_samples: texture_depth_multisampled_2d;
var<storage> block_lights: array<u32>;
var<storage, read_write> opaque_lights: LightTiles;
var<storage, read_write> blended_lights: LightTiles;

// Where a tile's opaque surfaces lie, in metres ahead.
struct Depths {
    nearest: f32,
    farthest: f32,
    // Which of 32 even slices between those two hold a surface. At a silhouette most are empty,
    // and the lights in the gap can be left out.
    occupied: u32,
    slices_per_metre: f32,
    // Where the tile's view ends: at `farthest`, or at the far plane if it sees the sky.
    visible_to: f32,
}

#ifdef MULTISAMPLED

// A pixel's samples are treated as that many columns.
const SAMPLES: u32 = 4u;

fn depth_size() -> vec2<u32> {
    return textureDimensions(depth_samples) * vec2(SAMPLES, 1u);
}

fn depth_at(x: u32, y: u32) -> f32 {
    return textureLoad(depth_samples, vec2(x / SAMPLES, y), i32(x % SAMPLES));
}

#else

const SAMPLES: u32 = 1u;

fn depth_size() -> vec2<u32> {
    return textureDimensions(depth);
}

fn depth_at(x: u32, y: u32) -> f32 {
    return textureLoad(depth, vec2(x, y), 0);
}

#endif

fn slice_at(depths: Depths, ahead: f32) -> u32 {
    return u32(clamp((ahead - depths.nearest) * depths.slices_per_metre, 0.0, 31.0));
}

fn measure_depths(tile: vec2<u32>) -> Depths {
    let extent = vec2(SAMPLES, 1u) * params.tile_size;
    let start = tile * extent;
    let end = min(start + extent, depth_size());

    var depths = Depths(pass_camera.far, pass_camera.near, 0u, 0.0, pass_camera.near);
    for (var y = start.y; y < end.y; y++) {
        for (var x = start.x; x < end.x; x++) {
            let stored = depth_at(x, y);
            let ahead = select(pass_camera.far, ahead_from_depth(stored), stored > 0.0);
            depths.nearest = min(depths.nearest, ahead);
            depths.farthest = max(depths.farthest, select(pass_camera.near, ahead, stored > 0.0));
            depths.visible_to = max(depths.visible_to, ahead);
        }
    }

    depths.slices_per_metre = 32.0 / max(depths.farthest - depths.nearest, 1e-4);
    for (var y = start.y; y < end.y; y++) {
        for (var x = start.x; x < end.x; x++) {
            let stored = depth_at(x, y);
            depths.occupied |= u32(stored > 0.0) << slice_at(depths, ahead_from_depth(stored));
        }
    }
    return depths;
}

fn holds_surface(depths: Depths, stretch: vec2<f32>) -> bool {
    let from_first = ~0u << slice_at(depths, stretch.x);
    let to_last = ~0u >> (31u - slice_at(depths, stretch.y));
    let overlaps = stretch.x <= depths.farthest && stretch.y >= depths.nearest;
    return overlaps && (from_first & to_last & depths.occupied) != 0u;
}

// Narrows one group's candidates to the bits for opaque surfaces (x) and for blended ones (y).
fn test_group(beam: Beam, depths: Depths, first: u32, candidates: u32) -> vec2<u32> {
    var kept = vec2(0u);
    for (var left = candidates; left != 0u; left &= left - 1u) {
        let bit = firstTrailingBit(left);
        let stretch = lit_stretch(beam, first + bit, depths.visible_to);
        if stretch.x <= stretch.y {
            kept |= vec2(u32(holds_surface(depths, stretch)), 1u) << vec2(bit);
        }
    }
    return kept;
}

@compute @workgroup_size(8, 4)
fn main(@builtin(global_invocation_id) id: vec3<u32>) {
    let tile = id.xy;
    let grid = TileGrid(params.tile_size, params.tiles.x, params.groups + 1u);
    if all(tile == vec2(0u)) {
        opaque_lights.grid = grid;
        blended_lights.grid = grid;
    }
    // Buffers start each frame zeroed, so every list is already empty, and already has its end.
    if any(tile >= params.tiles) || frame.light_count == frame.sun_count {
        return;
    }

    let beam = beam_through(tile, params.tile_size);
    let depths = measure_depths(tile);
    let block = tile / BLOCK_TILES;
    let blocks_across = (params.tiles.x + BLOCK_TILES - 1u) / BLOCK_TILES;
    let block_start = (block.y * blocks_across + block.x) * params.groups;

    var opaque_slot = list_start(grid, tile);
    var blended_slot = opaque_slot;
    for (var group = 0u; group * GROUP_SIZE < frame.light_count; group++) {
        let first = group * GROUP_SIZE;
        let kept = test_group(beam, depths, first, block_lights[block_start + group]);
        if kept.x != 0u {
            opaque_lights.groups[opaque_slot] = LightGroup(first, kept.x);
            opaque_slot++;
        }
        if kept.y != 0u {
            blended_lights.groups[blended_slot] = LightGroup(first, kept.y);
            blended_slot++;
        }
    }
}
