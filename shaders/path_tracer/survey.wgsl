// What the passes that run no material know about each object's.

#import framewright::geometry::shape_of

// A trait for shadow rays: what is not BLENDED for them stops all light.
const SOLID: u32 = 0x20000u;

struct ObjectSurvey {
    transmittance: vec3<f32>,   // of its surface, on average
    power: f32,                 // what it gives off, roughly
    absorption: vec3<f32>,      // for each metre of its volume
    power_so_far: f32,          // with that of all the objects before it
}

struct Survey {
    power: f32,
    lets_light_through: u32,    // 1 if any object does
    objects: array<ObjectSurvey>,
}

// By area, for a point of an emitter: objects are picked by their power, and then triangles evenly.
fn emitter_pdf(object: u32, share_of_power: f32, triangle_area: f32) -> f32 {
    return share_of_power / max(f32(shape_of(object).primitive_count) * triangle_area, 1e-20);
}
