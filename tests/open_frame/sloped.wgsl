#import framewright::brdf::Surface
#import framewright::mesh::MeshPoint
#import framewright::standard::standard_surface

fn surface(point: MeshPoint) -> Surface {
    var out = standard_surface(point);
    out.base_color = vec3(10.0 * abs(dpdx(point.position.x)), 10.0 * abs(dpdy(point.position.y)), 0.5);
    return out;
}
