// Blends translucent sprites over the picture and its lines. The depth buffer knows nothing of lines,
// so it compares with the extended buffers.

#import framewright::material::coverage
#import framewright::mesh::{MeshPoint, Vertex, seen_side}
#import framewright::view::ahead_from_world
#import "controls.wgsl"::objects
#import "ids.wgsl"::unpack_ids
#import "paint.wgsl"::paint
#import "sprite.wgsl"::project_to_grid

var ids: texture_2d<u32>;
var true_depth: texture_2d<f32>;
var water: texture_2d<f32>;

struct Blended {
    @location(0) picture: vec4<f32>,
    // How much of the pixel is in front of the water, which must not tint that part.
    @location(1) dry: vec4<f32>,
}

@vertex
fn vertex_main(vertex: Vertex) -> MeshPoint {
    return project_to_grid(vertex);
}

@fragment
fn fragment_main(interpolated: MeshPoint, @builtin(front_facing) front_facing: bool) -> Blended {
    let point = seen_side(interpolated, front_facing);
    let color = paint(point, 1.0).color;
    let opacity = coverage(point);

    let pixel = vec2<i32>(point.clip.xy);
    let ahead = ahead_from_world(point.position);
    let solid = unpack_ids(textureLoad(ids, pixel, 0));
    let order = objects[point.object].sort_index;
    if order < solid.order || (order == solid.order && ahead > textureLoad(true_depth, pixel, 0).r) {
        discard;
    }
    return Blended(vec4(color, opacity), vec4(vec3(f32(ahead < textureLoad(water, pixel, 0).r)), opacity));
}
