// What the simulation keeps of each particle.

struct Ember {
    position: vec3<f32>,
    age: f32,               // seconds
    velocity: vec3<f32>,
    lifespan: f32,          // seconds; 0 in a slot that has never been used
    generation: i32,        // which of its slot's embers it is
}
