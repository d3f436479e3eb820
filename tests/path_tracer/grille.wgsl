#import framewright::mesh::MeshPoint

// Fine bars that cover a quarter of it.
fn coverage(point: MeshPoint) -> f32 {
    return step(0.75, fract(400.0 * point.position.x));
}
