// After Lottes's FXAA: follows an edge to the ends of its step, works out from them how much of
// the pixel lies on the edge's other side, and samples that far across.

#import framewright::background::alpha_of
#import framewright::color::luminance
#import framewright::math::square

// Less contrast than this is never an edge, however dark the place.
const FAINTEST: f32 = 0.03;
const SEARCH_STEPS: i32 = 10;
// A clear pixel counts as this much darker than black, so that black things have an outline too.
const CLEAR_DARKNESS: f32 = 0.25;

struct Params {
    threshold: f32,
    softness: f32,
}

var<uniform> params: Params;
var source: texture_2d<f32>;
var linear_clamp: sampler;

fn color_at(pixel: vec2<f32>) -> vec4<f32> {
    return textureSampleLevel(source, linear_clamp, pixel / vec2<f32>(textureDimensions(source)), 0.0);
}

// Roughly as the eye judges it.
fn lightness(pixel: vec2<f32>) -> f32 {
    let color = color_at(pixel);
    return sqrt(luminance(color.rgb)) - CLEAR_DARKNESS * (1.0 - alpha_of(color));
}

// Three pixels in a line.
fn triple(middle: vec2<f32>, along: vec2<f32>) -> vec3<f32> {
    return vec3(lightness(middle - along), lightness(middle), lightness(middle + along));
}

// Walks between two rows of pixels until their blend changes by `tolerance`. Gives the distance
// walked and the change.
fn find_end(start: vec2<f32>, along: vec2<f32>, on_edge: f32, tolerance: f32) -> vec2<f32> {
    var end = vec2(0.0);
    for (var i = 0; i < SEARCH_STEPS && abs(end.y) < tolerance; i++) {
        end.x += f32(max(1, i - 3));
        end.y = lightness(start + along * end.x) - on_edge;
    }
    return end;
}

// The share of the pixel that lies beyond the edge, which is half a pixel `across` from its centre.
fn share_beyond(pixel: vec2<f32>, across: vec2<f32>, here: f32, there: f32) -> f32 {
    let start = pixel + 0.5 * across;
    let on_edge = lightness(start);
    let tolerance = 0.25 * abs(there - here);
    let back = find_end(start, -across.yx, on_edge, tolerance);
    let forth = find_end(start, across.yx, on_edge, tolerance);
    let nearer = select(forth, back, back.x < forth.x);
    // The edge cuts this row only on the half of the step where the other side takes over.
    let cuts = nearer.y * (there - here) > 0.0;
    return select(0.0, 0.5 - (nearer.x - 0.5) / (back.x + forth.x - 1.0), cuts);
}

@fragment
fn main(@builtin(position) position: vec4<f32>) -> @location(0) vec4<f32> {
    let pixel = position.xy;
    let row = triple(pixel, vec2(1.0, 0.0));
    let column = triple(pixel, vec2(0.0, 1.0));
    let highs = max(row, column);
    let lows = min(row, column);
    let lightest = max(highs.x, max(highs.y, highs.z));
    let contrast = lightest - min(lows.x, min(lows.y, lows.z));
    if contrast < max(FAINTEST, lightest * params.threshold) {
        return color_at(pixel);
    }

    let above = triple(pixel - vec2(0.0, 1.0), vec2(1.0, 0.0));
    let below = triple(pixel + vec2(0.0, 1.0), vec2(1.0, 0.0));
    let weights = vec3(1.0, 2.0, 1.0);
    let bend = vec3(1.0, -2.0, 1.0);
    let bend_down = dot(abs(above - 2.0 * row + below), weights);
    let bend_across = dot(abs(vec3(dot(above, bend), dot(row, bend), dot(below, bend))), weights);
    let is_level = bend_down >= bend_across;

    let line = select(row, column, is_level);
    let is_before = abs(line.x - line.y) >= abs(line.z - line.y);
    let across = select(vec2(1.0, 0.0), vec2(0.0, 1.0), is_level) * select(1.0, -1.0, is_before);
    let share = share_beyond(pixel, across, line.y, select(line.z, line.x, is_before));

    let around = (dot(above + below, weights) + 2.0 * (row.x + row.z)) / 12.0;
    let lone = square(smoothstep(0.0, 1.0, abs(around - row.y) / contrast));
    return color_at(pixel + across * max(share, lone * params.softness));
}
