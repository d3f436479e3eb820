// One of a layer's two cubes: the current one, or the one before it.

#import framewright::dither::bayer

// A dithered fade swaps patches of this many texels a side. Texel by texel, it would fray every edge.
const PATCH: i32 = 4;

struct Slot {
    origin: vec3<f32>,
    weight: f32,
    near: f32,
    far: f32,
    age: f32,
    in_use: u32,
    element: i32,
}

fn current_slot(first: Slot, second: Slot) -> i32 {
    return i32(first.in_use == 0u || (second.in_use != 0u && second.age < first.age));
}

// Each new texel appears whole, at a moment of its own, and no colour is made up.
fn has_appeared(slot: Slot, texel: vec3<i32>) -> bool {
    return slot.weight > bayer(texel.xy / PATCH, 16u);
}
