// Decides which pixels are lines. Of two pixels on either side of a border, one owns the line and the
// other becomes it. So a line is one pixel thick, and makes its owner look larger and in front.

#import "daylight.wgsl"::key_light
#import "grid.wgsl"::{pixel_width, side, within_picture, world_from_pixel}
#import "ids.wgsl"::{Ids, unpack_ids}
#import "line_kinds.wgsl"::{CREASE, DEPTH, MATERIAL, NONE, OBJECT}

// Surfaces whose depths differ by fewer pixels than this are touching.
const TOUCHING: f32 = 1.0;
// Pixels. Square models often come out at exactly 0, where rounding would make a crease flicker in a pan.
const LEAST_BULGE: f32 = 0.03;

struct Switches { object_lines: u32, depth_lines: u32, material_lines: u32, creases: u32 }
struct LineRules {
    object_lines: u32,
    depth_lines: u32,
    depth_threshold: f32,
    owner_gap: f32,
    crease_angle: f32,
    crease_brightness: f32,
}

var<uniform> params: Switches;
var<storage> materials: array<LineRules>;
var ids: texture_2d<u32>;
var marks: texture_2d<u32>;
var true_depth: texture_2d<f32>;
var slope: texture_2d<f32>;
var normal: texture_2d<f32>;

struct Texel {
    pixel: vec2<i32>,
    ids: Ids,
    material_id: u32,
    section: u32,
    weight: f32,
    allows_line: bool,
    ahead: f32,
    slope: vec2<f32>,
    normal: vec3<f32>,
}

fn texel_at(wanted: vec2<i32>) -> Texel {
    let pixel = within_picture(wanted);
    let mark = textureLoad(marks, pixel, 0);
    return Texel(
        pixel,
        unpack_ids(textureLoad(ids, pixel, 0)),
        mark.r,
        mark.g,
        f32(mark.b) / 255.0,
        mark.a != 0u,
        textureLoad(true_depth, pixel, 0).r,
        textureLoad(slope, pixel, 0).xy,
        textureLoad(normal, pixel, 0).xyz,
    );
}

// How many pixels nearer `other` is than the slope of either surface explains; negative if farther.
fn gap(here: Texel, other: Texel) -> f32 {
    let offset = vec2<f32>(here.pixel - other.pixel);
    let change = (here.ahead - other.ahead) / pixel_width(min(here.ahead, other.ahead));
    let by_here = dot(here.slope, offset);
    let by_other = dot(other.slope, offset);
    return change - clamp(change, min(by_here, by_other), max(by_here, by_other));
}

fn is_in_front(other: Texel, here: Texel) -> bool {
    if other.ids.object == 0u || here.ids.object == 0u {
        return here.ids.object == 0u;
    }
    if other.ids.order != here.ids.order {
        return other.ids.order > here.ids.order;
    }
    let nearer = gap(here, other);
    return select(nearer > 0.0, other.ids.object > here.ids.object, abs(nearer) < TOUCHING);
}

// The kind of line that `other` draws on `here`. The first rule that finds a border settles it, so
// swapping the two never gives a second line.
fn claim(here: Texel, other: Texel) -> u32 {
    if here.ids.object != other.ids.object {
        let is_drawn = params.object_lines != 0u && materials[other.ids.material].object_lines != 0u;
        return select(NONE, OBJECT, is_drawn && is_in_front(other, here));
    }
    if here.ids.object == 0u {
        return NONE;
    }
    let nearer = gap(here, other);
    let front = materials[select(here.ids.material, other.ids.material, nearer > 0.0)];
    if params.depth_lines != 0u && front.depth_lines != 0u && abs(nearer) > front.depth_threshold {
        return select(NONE, DEPTH, nearer > 0.0);
    }
    if params.material_lines == 0u || !here.allows_line || !other.allows_line {
        return NONE;
    }
    let here_key = here.material_id * 256u + here.section;
    let other_key = other.material_id * 256u + other.section;
    let owns = select(here_key > other_key, nearer > 0.0, abs(nearer) > front.owner_gap);
    return select(NONE, MATERIAL, owns && other_key != here_key);
}

// Whether the two meet in a ridge, and `bright` is on the side that faces the key light.
fn is_lit_ridge(bright: Texel, dark: Texel) -> bool {
    let rules = materials[bright.ids.material];
    let turn = bright.normal - dark.normal;
    let apart = world_from_pixel(bright.pixel, bright.ahead) - world_from_pixel(dark.pixel, dark.ahead);
    return bright.ids.object == dark.ids.object
        && dot(bright.normal, dark.normal) < cos(radians(rules.crease_angle))
        && dot(turn, key_light().to_light) > 1e-3
        && dot(turn, apart) > LEAST_BULGE * pixel_width(bright.ahead)
        && abs(gap(bright, dark)) < TOUCHING;
}

// The offset to the owner, the line's opacity or a crease's brightness, and the kind.
@fragment
fn main(@builtin(position) position: vec4<f32>) -> @location(0) vec4<f32> {
    let here = texel_at(vec2<i32>(position.xy));
    var kind = NONE;
    var owner = here;
    var is_crease = false;
    for (var index = 0; index < 4; index++) {
        let other = texel_at(here.pixel + side(index));
        let claimed = claim(here, other);
        if claimed > kind || (claimed == OBJECT && is_in_front(other, owner)) {
            kind = claimed;
            owner = other;
        }
        // A bevel is two ridges side by side, and only the brighter gets the line.
        if params.creases != 0u && here.ids.object != 0u && is_lit_ridge(here, other) {
            is_crease = is_crease || !is_lit_ridge(texel_at(here.pixel - side(index)), here);
        }
    }
    if kind == NONE {
        return select(vec4(0.0), vec4(0.0, 0.0, materials[here.ids.material].crease_brightness, f32(CREASE)), is_crease);
    }
    let is_faint = kind == MATERIAL && owner.section == here.section;
    return vec4(vec2<f32>(owner.pixel - here.pixel), select(1.0, owner.weight, is_faint), f32(kind));
}
