// Fits the grid around the lamps, and marks each lamp in the cells that it reaches.

#import framewright::frame::frame
#import framewright::lights::lights
#import "lamp_grid.wgsl"::{Grid, cell_at, first_word}

const THREADS: u32 = 64u;
const SMALLEST_CELL: f32 = 1e-3;

struct Params {
    side: u32,
    words: u32,
}

struct LampGrid {
    grid: Grid,
    bits: array<atomic<u32>>,
}

var<uniform> params: Params;
var<storage, read_write> lamp_grid: LampGrid;
var<workgroup> lows: array<vec3<f32>, THREADS>;
var<workgroup> highs: array<vec3<f32>, THREADS>;

@compute @workgroup_size(THREADS)
fn bound(@builtin(local_invocation_index) thread: u32) {
    var low = lights[max(frame.light_count, 1u) - 1u].position;
    var high = low;
    for (var row = frame.sun_count + thread; row < frame.light_count; row += THREADS) {
        low = min(low, lights[row].position);
        high = max(high, lights[row].position);
    }
    lows[thread] = low;
    highs[thread] = high;
    workgroupBarrier();
    if thread == 0u {
        for (var other = 1u; other < THREADS; other++) {
            low = min(low, lows[other]);
            high = max(high, highs[other]);
        }
        lamp_grid.grid = Grid(low, params.side, max((high - low) / f32(params.side), vec3(SMALLEST_CELL)), params.words);
    }
}

// A workgroup for each light: x is its bit, and y its word.
@compute @workgroup_size(THREADS)
fn bin(@builtin(workgroup_id) group: vec3<u32>, @builtin(local_invocation_index) thread: u32) {
    let row = 32u * group.y + group.x;
    if row < frame.sun_count || row >= frame.light_count {
        return;
    }
    let grid = lamp_grid.grid;
    let lamp = lights[row];
    let first = cell_at(grid, lamp.position - lamp.range);
    let span = cell_at(grid, lamp.position + lamp.range) - first + 1u;
    for (var index = thread; index < span.x * span.y * span.z; index += THREADS) {
        let cell = first + vec3(index % span.x, index / span.x % span.y, index / (span.x * span.y));
        let corner = grid.low + vec3<f32>(cell) * grid.cell_size;
        if distance(clamp(lamp.position, corner, corner + grid.cell_size), lamp.position) < lamp.range {
            atomicOr(&lamp_grid.bits[first_word(grid, cell) + group.y], 1u << group.x);
        }
    }
}
