// What the passes hand on to one another.

struct Emitter {
    object: u32,
    first_slot: u32,
}

// In the order of their objects, so also of their slots.
struct Emitters {
    count: u32,
    slots: u32,
    list: array<Emitter>,
}

struct Particle {
    position: vec3<f32>,
    size: f32,          // metres across; negative in a slot that has no particle just now
    color: vec3<f32>,
    min_width: f32,     // pixels
    round: f32,
}
