// Thin glass, for the blended queue: clear face-on, and solid toward its outline.

#import framewright::mesh::MeshPoint
#import framewright::standard::standard_coverage
#import framewright::view::toward_camera

fn coverage(point: MeshPoint) -> f32 {
    let edge_on = saturate(1.0 - dot(point.normal, toward_camera(point.position)));
    return mix(standard_coverage(point), 1.0, edge_on * edge_on);
}
