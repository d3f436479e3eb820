#import framewright::mesh::MeshPoint

fn coverage(point: MeshPoint) -> f32 {
    return step(0.5, fract(point.uv.x * 3.0));
}
