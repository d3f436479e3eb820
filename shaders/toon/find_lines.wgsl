// Decides which pixels are lines. Of two pixels on either side of a border, one owns the line and the
// other becomes it. So a line is one pixel thick, and makes its owner look larger and in front.

#import "creases.wgsl"::{is_crease, may_be_crease}
#import "grid.wgsl"::side
#import "line_kinds.wgsl"::{CREASE, DEPTH, MATERIAL, NONE, OBJECT}
#import "seams.wgsl"::{GROOVE, SEAM, seam_at}
#import "texel.wgsl"::{TOUCHING, Texel, gap, materials, texel_at}

struct Switches { object_lines: u32, depth_lines: u32, material_lines: u32, creases: u32 }

var<uniform> params: Switches;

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

// The offset to the owner, the line's opacity or a crease's brightness, and the kind.
@fragment
fn main(@builtin(position) position: vec4<f32>) -> @location(0) vec4<f32> {
    let here = texel_at(vec2<i32>(position.xy));
    var kind = NONE;
    var owner = here;
    // A bit for each side on which the surface turns.
    var turns = 0u;
    for (var index = 0; index < 4; index++) {
        let other = texel_at(here.pixel + side(index));
        let claimed = claim(here, other);
        if claimed > kind || (claimed == OBJECT && is_in_front(other, owner)) {
            kind = claimed;
            owner = other;
        }
        turns |= u32(may_be_crease(here, other)) << u32(index);
    }
    if kind == NONE {
        for (var left = select(0u, turns, params.creases != 0u); left != 0u; left &= left - 1u) {
            if is_crease(here, texel_at(here.pixel + side(i32(firstTrailingBit(left))))) {
                return vec4(0.0, 0.0, materials[here.ids.material].crease_brightness, f32(CREASE));
            }
        }
        return vec4(0.0);
    }
    var opacity = select(1.0, owner.weight, kind == MATERIAL && owner.section == here.section);
#ifdef SEAMS
    let seam_weight = materials[owner.ids.material].seam_weight;
    if kind == OBJECT && seam_weight < 1.0 {
        let seam = seam_at(here, owner);
        if seam == GROOVE {
            return vec4(0.0);
        }
        opacity = select(opacity, seam_weight, seam == SEAM);
    }
#endif
    return vec4(vec2<f32>(owner.pixel - here.pixel), opacity, f32(kind));
}
