// Shows the sprites from the side, at the depths that their order gives them. The camera is to the left.

#import framewright::material::{cut_out, project}
#import framewright::mesh::{MeshPoint, Vertex}
#import framewright::noise::hash_cell
#import framewright::staging::along_order
#import "controls.wgsl"::objects

@vertex
fn vertex_main(vertex: Vertex) -> MeshPoint {
    var point = project(vertex);
    let clip = point.clip;
    point.clip = vec4(clip.w * (1.0 - 2.0 * along_order(point)) * 0.95, clip.y, clip.w * 0.5 + clip.x * 0.25, clip.w);
    return point;
}

@fragment
fn fragment_main(point: MeshPoint) -> @location(0) vec4<f32> {
    cut_out(point);
    let hue = hash_cell(vec2(i32(objects[point.object].sort_index), 0));
    return vec4(0.45 + 0.4 * cos(6.2831853 * (hue + vec3(0.0, 0.33, 0.67))), 1.0);
}
