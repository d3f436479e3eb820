// Follows a ray to a light through the solids. A place is a pixel of the picture on the ground,
// and a height in pixels.

#import "column.wgsl"::{BLOCK, BULGE, GROUND, MARGIN, TALLEST, bit_from_height, block_index, column_index, is_on_ground}

// Solids are clear within the first of these pixels from a lamp, and opaque from the second, so
// that a lantern which is carried under a tree does not go out.
const NEAR_LAMP: vec2<f32> = vec2<f32>(10.0, 30.0);

var<storage> cards: array<vec4<u32>>;
var<storage> solids: array<vec4<u32>>;
var<storage> skyline: array<u32>;

struct Ray {
    start: vec3<f32>,
    // One pixel farther, along the axis that it follows most.
    stride: vec3<f32>,
    steps: f32,
    ends_at_lamp: bool,
}

fn bit_of(column: vec4<u32>, bit: u32) -> f32 {
    return f32((column[min(bit / 32u, 3u)] >> (bit % 32u)) & u32(bit < 128u));
}

// How solid a column is at a height. A sprite that stands on `own_row` does not shadow itself.
fn hidden_by(place: vec2<i32>, bit: f32, own_row: i32) -> f32 {
    if !is_on_ground(place) {
        return 0.0;
    }
    var column = solids[column_index(place)];
    if all(column == vec4(0u)) {
        return 0.0;
    }
    if own_row >= 0 && abs(place.y - own_row) <= BULGE {
        column &= ~cards[column_index(vec2(place.x, min(own_row, GROUND.y - 1)))];
    }
    return mix(bit_of(column, u32(bit)), bit_of(column, u32(bit) + 1u), fract(bit));
}

// A standing pixel's ray starts on the edge below its sprite's lowest row, and a flat one's in its middle.
fn on_ground(place: vec3<f32>) -> vec3<f32> {
    return vec3(floor(place.xy - vec2(0.0, 0.25)) + 0.5 + f32(MARGIN), place.z);
}

fn trace(ray: Ray) -> f32 {
    let own_row = select(-1, i32(ray.start.y), ray.start.z > 0.0);
    let sideways = select(vec2(1, 0), vec2(0, 1), abs(ray.stride.x) > abs(ray.stride.y));
    let steps_across_pixel = 1.0 / max(abs(ray.stride.xy), vec2(1e-6));
    // A ray that steps by columns may meet a card between two steps, and must lose no shadow for that.
    let gain = 1.0 / (1.0 - 0.5 * abs(ray.stride.y) * f32(sideways.y));
    var hidden = 0.0;
    for (var step = 1.0; step < ray.steps && hidden < 1.0; step += 1.0) {
        let at = ray.start.xy + ray.stride.xy * step;
        let height = ray.start.z + ray.stride.z * (step - 0.5);
        let is_rising = ray.stride.z >= 0.0;
        if !is_on_ground(vec2<i32>(floor(at))) || (is_rising && height > f32(skyline[0])) {
            break;
        }
        let block = vec2<i32>(at) / BLOCK;
        let top = f32(skyline[block_index(block)]);
        if top == 0.0 || (is_rising && height > top) {
            let exit = vec2<f32>((block + vec2<i32>(ray.stride.xy > vec2(0.0))) * BLOCK);
            let left = abs(exit - at) * steps_across_pixel;
            step += max(ceil(min(left.x, left.y) - 0.01) - 1.0, 0.0);
            continue;
        }
        let between = at - 0.5 * vec2<f32>(sideways);
        let place = vec2<i32>(floor(between));
        let bit = max(bit_from_height(height) - 0.5, 0.0);
        let opacity = select(1.0, smoothstep(NEAR_LAMP.x, NEAR_LAMP.y, (ray.steps - step) * length(ray.stride)), ray.ends_at_lamp);
        let share = dot(fract(between), vec2<f32>(sideways));
        let met = mix(hidden_by(place, bit, own_row), hidden_by(place + sideways, bit, own_row), share);
        hidden = max(hidden, opacity * smoothstep(0.0, 1.0, gain * met));
    }
    return 1.0 - hidden;
}

// `toward` is how far the ray goes over the ground for each pixel that it rises.
fn past_silhouettes_to_sun(start: vec3<f32>, toward: vec2<f32>) -> f32 {
    let longer = max(max(abs(toward.x), abs(toward.y)), 1.0);
    return trace(Ray(on_ground(start), vec3(toward, 1.0) / longer, TALLEST * longer, false));
}

fn past_silhouettes_to_lamp(start: vec3<f32>, lamp: vec3<f32>) -> f32 {
    let first = on_ground(start);
    let last = lamp + vec3(vec2(f32(MARGIN)), 0.0);
    let span = last - first;
    let steps = max(max(abs(span.x), abs(span.y)), max(abs(span.z), 1e-6));
    return trace(Ray(first, span / steps, steps, true));
}
