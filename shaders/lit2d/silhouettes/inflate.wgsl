// Makes each card a solid, so that a light from the side finds a shape too: every point of it
// grows as far before and behind as it lies from the outline.

#import "column.wgsl"::{BLOCK, BULGE, GROUND, bits_from, block_index, column_index, height_from_bit, is_on_ground}

// A shape grows forward by one pixel for so many of height, which leaves the ground at its front lit.
const OVERHANG: i32 = 2;

var<storage> cards: array<vec4<u32>>;
var<storage, read_write> solids: array<array<atomic<u32>, 4>>;
var<storage, read_write> skyline: array<atomic<u32>>;

fn card(place: vec2<i32>) -> vec4<u32> {
    return cards[column_index(clamp(place, vec2(0), GROUND - 1))];
}

// The bits whose neighbours above and below are set too. The ground counts as set.
fn shrunk(column: vec4<u32>) -> vec4<u32> {
    let below = (column << vec4(1u)) | vec4(1u, column.xyz >> vec3(31u));
    let above = (column >> vec4(1u)) | vec4(column.yzw << vec3(31u), 0u);
    return column & below & above;
}

fn fill(place: vec2<i32>, column: vec4<u32>) {
    for (var word = 0; word < 4; word++) {
        if column[word] != 0u && is_on_ground(place) {
            atomicOr(&solids[column_index(place)][word], column[word]);
        }
    }
}

// Raises the blocks around a column to its top, a pixel farther out than it reaches, since rays filter.
fn raise_skyline(place: vec2<i32>, column: vec4<u32>, bulge: i32) {
    let tops = select(vec4(0u), firstLeadingBit(column) + vec4(1u, 33u, 65u, 97u), column != vec4(0u));
    let top = u32(height_from_bit(f32(max(max(tops.x, tops.y), max(tops.z, tops.w)) + 1u)));
    let first = max(place - vec2(1, bulge + 1), vec2(0)) / BLOCK;
    let last = min(place + vec2(1, bulge + 1), GROUND - 1) / BLOCK;
    for (var y = first.y; y <= last.y; y++) {
        for (var x = first.x; x <= last.x; x++) {
            atomicMax(&skyline[block_index(vec2(x, y))], top);
        }
    }
    atomicMax(&skyline[0], top);
}

@compute @workgroup_size(8, 8)
fn main(@builtin(global_invocation_id) id: vec3<u32>) {
    let place = vec2<i32>(id.xy);
    let whole = card(place);
    if !is_on_ground(place) || all(whole == vec4(0u)) {
        return;
    }
    fill(place, whole);
    var core = whole;
    var depth = 0;
    while depth < BULGE && any(core != vec4(0u)) {
        depth++;
        core = shrunk(core) & card(place - vec2(depth, 0)) & card(place + vec2(depth, 0));
        fill(place - vec2(0, depth), core);
        fill(place + vec2(0, depth), core & bits_from(OVERHANG * depth));
    }
    raise_skyline(place, whole, depth);
}
