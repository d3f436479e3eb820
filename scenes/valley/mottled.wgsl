// Bark, stone, slates and far-off leaves: the mesh's colours, dabbed at every scale.

#import framewright::brdf::Surface
#import framewright::mesh::MeshPoint
#import framewright::standard::standard_surface
#import "dabs.wgsl"::{dabs, footprint}

fn surface(point: MeshPoint) -> Surface {
    let p = point.position;
    let at = vec2(p.x + 0.6 * p.z, p.y + 0.35 * p.z);
    let pixel = footprint(p);
    let grain = dabs(at * vec2(1.0, 0.35), 0.06, pixel) + dabs(at, 0.3, pixel) + dabs(at, 1.3, pixel) + dabs(at, 11.0, pixel);

    var out = standard_surface(point);
    out.base_color *= 1.0 + 0.13 * grain;
    out.normal = normalize(out.normal + vec3(-0.1, 0.1, 0.0) * grain);
    return out;
}
