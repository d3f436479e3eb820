// One of a layer's two cubes: the current one, or the one before it.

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
