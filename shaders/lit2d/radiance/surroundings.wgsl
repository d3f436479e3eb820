// Paints the colours and the glow of the picture and its margin.

#import framewright::color::clamp_hdr
#import framewright::material::project
#import framewright::mesh::{MeshPoint, Vertex}
#import framewright::view::view
#import "../foot.wgsl"::elevation
#import "../paint.wgsl"::paint

struct Object {
    emission: f32,
}

struct Material {
    emission: f32,
}

struct Output {
    @location(0) albedo: vec4<f32>,
    @location(1) emissive: vec4<f32>,
}

var<storage> objects: array<Object>;
var<storage> materials: array<Material>;

// A flame that is held up shines from the ground beneath it, and not from a wall that its picture covers.
@vertex
fn vertex_main(vertex: Vertex) -> MeshPoint {
    var point = project(vertex);
    point.clip.y -= 2.0 * round(max(elevation(vertex.object), 0.0) / view.texel_size) / view.size.y;
    return point;
}

@fragment
fn fragment_main(point: MeshPoint, @builtin(front_facing) front_facing: bool) -> Output {
    let painted = paint(point, front_facing, vec3(0.0));
    let emission = objects[point.object].emission * materials[point.material].emission;
    return Output(painted.albedo, vec4(clamp_hdr(painted.emissive.rgb * emission), painted.emissive.a));
}
