// Paints the sprites that record.wgsl kept. It draws them again because each material has its own ramps.

#import framewright::mesh::{MeshPoint, Vertex, seen_side}
#import framewright::material::cut_out
#import "paint.wgsl"::paint
#import "sprite.wgsl"::project_as_sprite

var openness: texture_2d<f32>;

struct Painted {
    @location(0) picture: vec4<f32>,
    @location(1) line_color: vec4<f32>,
    @location(2) albedo: vec4<f32>,
    @location(3) terms: vec4<f32>,
}

@vertex
fn vertex_main(vertex: Vertex, @location(15) receiver: vec4<f32>) -> MeshPoint {
    var point = project_as_sprite(vertex);
    point.custom = receiver;
    return point;
}

@fragment
fn fragment_main(interpolated: MeshPoint, @builtin(front_facing) front_facing: bool) -> Painted {
    let point = seen_side(interpolated, front_facing);
    let painted = paint(point, textureLoad(openness, vec2<i32>(point.clip.xy), 0).r);
    // A hole in a cut-out may lie at the very depth of what is seen through it.
    cut_out(point);
    return Painted(vec4(painted.color, 1.0), vec4(painted.line_color, 1.0), vec4(painted.albedo, 1.0), painted.terms);
}
