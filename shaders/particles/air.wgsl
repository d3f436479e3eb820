// The draught that particles ride on.

// A velocity of about 1. No component varies along its own axis, so the eddies never gather
// particles into clumps.
fn eddies(position: vec3<f32>, time: f32) -> vec3<f32> {
    let swirl = sin(position.yzx * 1.7 + time * 0.6) + 0.5 * cos(position.zxy * 3.1 - time * 0.9);
    return swirl * vec3(1.0, 0.4, 1.0);
}
