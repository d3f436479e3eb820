// Lists of the lights that matter to each square tile of the screen.

#import framewright::lights::lights
#import framewright::math::square
#import framewright::pass_camera::pass_camera
#import framewright::view::{Ray, ahead_from_world, camera_ray}

const GROUP_SIZE: u32 = 32u;
// A block is this many tiles across.
const BLOCK_TILES: u32 = 4u;

// Bit i stands for the light `first + i`.
struct LightGroup {
    first: u32,
    bits: u32,
}

struct TileGrid {
    tile_size: u32,     // in pixels
    columns: u32,
    stride: u32,        // groups from one tile's list to the next
}

// A tile's list holds only groups with a light in them, and ends with an empty one. There is room
// for every group, so no light is ever dropped.
struct LightTiles {
    grid: TileGrid,
    groups: array<LightGroup>,
}

fn list_start(grid: TileGrid, tile: vec2<u32>) -> u32 {
    return (tile.y * grid.columns + tile.x) * grid.stride;
}

// A cone around all that a square of pixels sees. At d metres ahead, its radius is
// `radius + widening * d`.
struct Beam {
    axis: Ray,
    radius: f32,
    widening: f32,
}

// The beam of one cell in a grid of squares that are `pixels` across.
fn beam_through(cell: vec2<u32>, pixels: u32) -> Beam {
    let extent = f32(pixels) / pass_camera.resolution;
    let axis = camera_ray((vec2<f32>(cell) + 0.5) * extent);
    let corner = camera_ray(vec2<f32>(cell) * extent);
    return Beam(axis, distance(axis.start, corner.start), distance(axis.step_ahead, corner.step_ahead));
}

// The least and greatest distance ahead at which a light reaches into the beam, between the near
// plane and `farthest`. If it never does, the least is the greater.
fn lit_stretch(beam: Beam, light: u32, farthest: f32) -> vec2<f32> {
    let position = lights[light].position;
    let range = lights[light].range;
    // Shrink the beam to its axis, grow the light's sphere by as much, and intersect the two.
    let widest_at = clamp(ahead_from_world(position) + range, 0.0, farthest);
    let reach = range + beam.radius + beam.widening * widest_at;

    let offset = position - beam.axis.start;
    let inverse_speed_squared = 1.0 / dot(beam.axis.step_ahead, beam.axis.step_ahead);
    let closest = dot(offset, beam.axis.step_ahead) * inverse_speed_squared;
    let miss = offset - beam.axis.step_ahead * closest;
    let inside = square(reach) - dot(miss, miss);
    if inside < 0.0 {
        return vec2(1.0, 0.0);
    }
    let half_chord = sqrt(inside * inverse_speed_squared);
    return vec2(max(closest - half_chord, pass_camera.near), min(closest + half_chord, farthest));
}
