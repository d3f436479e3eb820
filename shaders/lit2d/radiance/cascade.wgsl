// Holographic radiance cascades (Freeman, Sannikov and Margel, 2025): how they are laid out.
//
// Each quarter of the circle is solved alone, in coordinates of its own: x ahead, and y to the side.
// Cascade n has a column of probes at every 2^n nodes ahead, but keeps every probe to the side,
// which is what keeps shadows sharp and small lights steady. From each probe, ray k of 2^n + 1 goes to the
// next column, 2k - 2^n nodes to the side, and cone k lies between the rays k and k + 1.
//
// A target holds the four quarters one below another, a row for each row of probes, and in a row
// each probe's rays or cones side by side.

#import "lattice.wgsl"::{cell_count, first_cell}

struct Quarter {
    ahead: vec2<i32>,
    // In its own coordinates, the first node in view and the number of cells.
    first: vec2<i32>,
    count: vec2<i32>,
    top_row: i32,
}

// What a texel of a cascade's target stands for.
struct Entry {
    quarter: Quarter,
    probe: vec2<i32>,
    index: i32,
    exists: bool,
}

// A ray's radiance is in rgb, and in alpha the share of what lies beyond it that gets through.
const CLEAR: vec4<f32> = vec4<f32>(0.0, 0.0, 0.0, 1.0);

var downward: texture_2d<f32>;
var upward: texture_2d<f32>;

fn side_of(ahead: vec2<i32>) -> vec2<i32> {
    return abs(ahead.yx);
}

fn own_from_world(ahead: vec2<i32>, node: vec2<i32>) -> vec2<i32> {
    return vec2(dot(node, ahead), dot(node, side_of(ahead)));
}

fn world_from_own(ahead: vec2<i32>, node: vec2<i32>) -> vec2<i32> {
    return node.x * ahead + node.y * side_of(ahead);
}

// Right, left, down and up.
fn quarter_of(number: i32) -> Quarter {
    let ahead = select(vec2(1, 0), vec2(0, 1), number >= 2) * (1 - 2 * (number & 1));
    let first = min(own_from_world(ahead, first_cell()), own_from_world(ahead, first_cell() + cell_count()));
    let rows = cell_count() / 2 + 1;
    let top_row = min(number, 2) * rows.y + max(number - 2, 0) * rows.x;
    return Quarter(ahead, first, abs(own_from_world(ahead, cell_count())), top_row);
}

// Rounded up, in the cascade's columns and rows.
fn first_probe(quarter: Quarter, level: u32) -> vec2<i32> {
    return -(-quarter.first >> vec2(level, 1u));
}

fn is_in_view(quarter: Quarter, probe: vec2<i32>) -> bool {
    return all(probe >= quarter.first) && all(probe <= quarter.first + quarter.count);
}

fn entry_at(texel: vec2<i32>, level: u32, per_probe: i32) -> Entry {
    let rows = cell_count() / 2 + 1;
    let quarter = quarter_of(i32(texel.y >= rows.y) + i32(texel.y >= 2 * rows.y) + i32(texel.y >= 2 * rows.y + rows.x));
    let probe = (first_probe(quarter, level) + vec2(texel.x / per_probe, texel.y - quarter.top_row)) << vec2(level, 1u);
    return Entry(quarter, probe, texel.x % per_probe, is_in_view(quarter, probe));
}

fn load_entry(cascade: texture_2d<f32>, quarter: Quarter, level: u32, per_probe: i32, probe: vec2<i32>, index: i32) -> vec4<f32> {
    let place = (probe >> vec2(level, 1u)) - first_probe(quarter, level);
    return textureLoad(cascade, vec2(place.x * per_probe + index, place.y + quarter.top_row), 0);
}

fn load_ray(rays: texture_2d<f32>, quarter: Quarter, level: u32, probe: vec2<i32>, ray: i32) -> vec4<f32> {
    if !is_in_view(quarter, probe) {
        return CLEAR;
    }
    return load_entry(rays, quarter, level, (1 << level) + 1, probe, ray);
}

// A cone's mean radiance is in rgb. Alpha is its brightness, times the sine of the angle that it comes from.
fn load_cone(cones: texture_2d<f32>, quarter: Quarter, level: u32, probe: vec2<i32>, cone: i32) -> vec4<f32> {
    if !is_in_view(quarter, probe) {
        return vec4(0.0);
    }
    return load_entry(cones, quarter, level, 1 << level, probe, cone);
}

fn ray_offset(level: u32, ray: i32) -> vec2<i32> {
    return vec2(1 << level, 2 * ray - (1 << level));
}

fn ray_angle(level: u32, ray: i32) -> f32 {
    return atan(f32(2 * ray) / f32(1 << level) - 1.0);
}

fn brightness(color: vec3<f32>) -> f32 {
    return dot(color, vec3(1.0 / 3.0));
}

fn joined(near: vec4<f32>, far: vec4<f32>) -> vec4<f32> {
    return vec4(near.rgb + near.a * far.rgb, near.a * far.a);
}

// A cone that sees along a ray, and then sees `beyond`.
fn cone_along(ray: vec4<f32>, beyond: vec4<f32>, sine: f32) -> vec4<f32> {
    return vec4(ray.rgb, brightness(ray.rgb) * sine) + ray.a * beyond;
}

// The diagonal from a probe, to the side -1 or 1, as a part of a ray that is `length` cells long in it.
fn cross_cell(quarter: Quarter, probe: vec2<i32>, side: i32, length: f32) -> vec4<f32> {
    let stride = world_from_own(quarter.ahead, vec2(1, side));
    let texel = world_from_own(quarter.ahead, probe) + min(stride, vec2(0)) - first_cell();
    if any(texel < vec2(0)) || any(texel >= cell_count()) {
        return CLEAR;
    }
    var cell: vec4<f32>;
    if stride.y > 0 {
        cell = textureLoad(downward, texel, 0);
    } else {
        cell = textureLoad(upward, texel, 0);
    }
    let through = select(pow(1.0 - cell.a, length), 0.0, cell.a >= 1.0);
    return vec4(cell.rgb * (1.0 - through), through);
}
