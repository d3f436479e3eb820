#import framewright::brdf::Surface
#import framewright::frame::frame
#import framewright::mesh::MeshPoint
#import framewright::standard::standard_surface

// It glows for two seconds.
fn surface(point: MeshPoint) -> Surface {
    var out = standard_surface(point);
    out.emissive = vec3(step(frame.time, 2.0));
    return out;
}
