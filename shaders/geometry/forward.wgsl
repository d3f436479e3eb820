// Lights opaque surfaces and cut-outs as they are drawn. The pass keeps only fragments whose depth
// equals the prepass's, which has already cut the holes, so only sprites discard here.

#ifdef HAS_LAYERS
#define LAYERED
#import framewright::layered::stack_layers
#endif
#import framewright::billboards::{reach_of, stand_up}
#import framewright::material::{cut_out, project, surface}
#import framewright::mesh::{MeshPoint, Vertex, seen_side}
#import framewright::pass_camera::load_under
#import framewright::shading::{own_reach, shade}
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
    return load_under(sunlight, point.clip.xy).r;
#endif
}

@vertex
fn vertex_main(vertex: Vertex) -> MeshPoint {
    return stand_up(project(vertex));
}

@fragment
fn fragment_main(
    interpolated: MeshPoint,
    @builtin(front_facing) front_facing: bool,
) -> @location(0) vec4<f32> {
    let point = seen_side(interpolated, front_facing);
    var seen = surface(point);
#ifdef LAYERED
    seen = stack_layers(seen, point);
#endif
#ifdef SPRITE
    // Sprites often share a plane, where one's hole has the very depth of another's paint.
    cut_out(point);
#ifdef BILLBOARDS
    own_reach = reach_of(point);
#endif
#endif
    return vec4(shade(seen, point.position, point.clip.xy, sun_seen(point)), 1.0);
}
