// Lights opaque surfaces and cut-outs as they are drawn. The pass keeps only fragments whose depth
// equals the prepass's, which has already cut the holes, so nothing is discarded here.

#import framewright::material::{project, surface}
#import framewright::mesh::{MeshPoint, Vertex, seen_side}
#import framewright::shading::shade
#import framewright::shadows::sunlight_at

var sunlight: texture_2d<f32>;

fn sun_seen(point: MeshPoint) -> f32 {
#ifdef MULTISAMPLED
#ifdef SHADOWS
    return sunlight_at(point.position);
#else
    return 1.0;
#endif
#else
    return textureLoad(sunlight, vec2<u32>(point.clip.xy), 0).r;
#endif
}

@vertex
fn vertex_main(vertex: Vertex) -> MeshPoint {
    return project(vertex);
}

@fragment
fn fragment_main(
    interpolated: MeshPoint,
    @builtin(front_facing) front_facing: bool,
) -> @location(0) vec4<f32> {
    let point = seen_side(interpolated, front_facing);
    return vec4(shade(surface(point), point.position, point.clip.xy, sun_seen(point)), 1.0);
}
