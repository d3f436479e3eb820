#import framewright::brdf::{Surface, unlit_surface}
#import framewright::frame::frame
#import framewright::mesh::MeshPoint

// Red all over, green on one half, and blue from the first second on.
fn surface(point: MeshPoint) -> Surface {
    return unlit_surface(vec3(1.0, step(0.0, point.position.x), step(1.0, frame.time)), point.normal);
}
