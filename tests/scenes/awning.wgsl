#import framewright::mesh::MeshPoint

// Twice as long, and moved two metres to the left.
fn displace(vertex: MeshPoint) -> MeshPoint {
    var point = vertex;
    point.position = point.position * vec3(1.0, 1.0, 2.0) - vec3(2.0, 0.0, 0.0);
    return point;
}

// The nearer half is cut away.
fn coverage(point: MeshPoint) -> f32 {
    return step(point.position.z, 0.0);
}
