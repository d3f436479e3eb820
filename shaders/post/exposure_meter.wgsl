// One workgroup makes a histogram of the picture's brightness, and moves the exposure toward the
// value that suits it.

#import framewright::color::{finite_or_black, luminance}
#import framewright::exposure::Adaptation
#import framewright::frame::frame

const THREADS: u32 = 64u;
// The picture is sampled on a grid of this many points a side.
const GRID: u32 = 128u;
const BINS: u32 = 256u;
const BINS_PER_STOP: f32 = 8.0;
const DARKEST_STOP: f32 = -16.0;
// The darkest and the brightest samples are left out: shadows and lamps should stay what they are.
const METERED: vec2<f32> = vec2(0.3, 0.95);

struct Params {
    key: f32,
    speed: f32,
    limit: f32,
}

var<uniform> params: Params;
var source: texture_2d<f32>;
var<storage> before: Adaptation;
var<storage, read_write> adaptation: Adaptation;

var<workgroup> histogram: array<atomic<u32>, BINS>;
var<workgroup> counted: atomic<u32>;

// An empty black background says nothing about the light, and is not counted.
fn count_sample(index: u32) {
    let uv = (vec2<f32>(vec2(index % GRID, index / GRID)) + 0.5) / f32(GRID);
    let color = textureLoad(source, vec2<u32>(uv * vec2<f32>(textureDimensions(source))), 0).rgb;
    let brightness = luminance(finite_or_black(color));
    if brightness > exp2(DARKEST_STOP) {
        let bin = u32((log2(brightness) - DARKEST_STOP) * BINS_PER_STOP);
        atomicAdd(&histogram[min(bin, BINS - 1u)], 1u);
        atomicAdd(&counted, 1u);
    }
}

// The mean of the metered samples' log2 luminance.
fn typical_stop(total: f32) -> f32 {
    let band = METERED * total;
    var passed = 0.0;
    var sum = 0.0;
    for (var bin = 0u; bin < BINS; bin++) {
        let next = passed + f32(atomicLoad(&histogram[bin]));
        sum += (clamp(next, band.x, band.y) - clamp(passed, band.x, band.y)) * (f32(bin) + 0.5);
        passed = next;
    }
    return DARKEST_STOP + sum / (band.y - band.x) / BINS_PER_STOP;
}

fn adapt(total: f32) -> Adaptation {
    if total == 0.0 {
        return before;
    }
    let wanted = clamp(log2(max(params.key, 1e-6)) - typical_stop(total), -params.limit, params.limit);
    let lag = select(0.0, saturate(exp(-params.speed * abs(frame.delta))), before.started != 0u);
    return Adaptation(mix(wanted, before.stops, lag), 1u);
}

@compute @workgroup_size(THREADS)
fn main(@builtin(local_invocation_index) thread: u32) {
    for (var index = thread; index < GRID * GRID; index += THREADS) {
        count_sample(index);
    }
    workgroupBarrier();
    if thread == 0u {
        adaptation = adapt(f32(atomicLoad(&counted)));
    }
}
