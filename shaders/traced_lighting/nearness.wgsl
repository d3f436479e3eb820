// Lengths that follow the size of a pixel, and whether two points may share their light.

#import framewright::math::square
#import framewright::pass_camera::pass_camera
#import framewright::view::ahead_from_world

// The sine of the angle by which a neighbour may leave a point's plane.
const FLATNESS: f32 = 0.2;
// Normals 20 degrees apart share about a third.
const NORMAL_SHARPNESS: f32 = 16.0;

// In metres.
fn pixel_width(position: vec3<f32>) -> f32 {
    return pass_camera.texel_size * select(abs(ahead_from_world(position)), 1.0, pass_camera.orthographic != 0u);
}

// Up to 1, for a point `offset` away that has the normal `other`. `slack` is a length too small to matter.
fn likeness(normal: vec3<f32>, offset: vec3<f32>, other: vec3<f32>, slack: f32) -> f32 {
    let off_plane = square(dot(normal, offset) / (FLATNESS * length(offset) + slack));
    return exp(NORMAL_SHARPNESS * (min(dot(normal, other), 1.0) - 1.0) - off_plane);
}
