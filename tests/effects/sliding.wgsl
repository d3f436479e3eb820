#import framewright::frame::frame
#import framewright::mesh::MeshPoint

fn displace(vertex: MeshPoint) -> MeshPoint {
    var point = vertex;
    point.position.x += 12.0 * frame.time;
    return point;
}
