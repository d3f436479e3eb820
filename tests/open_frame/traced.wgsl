#import framewright::geometry::{BLENDED, INVISIBLE}
#import framewright::material_batch::{is_in_batch, surface_over}
#import framewright::pass_camera::pass_camera
#import framewright::rays::{BACK_FACES, trace}
#import framewright::triangles::{faces_camera, footprint_on, projected_triangle}
#import framewright::view::{ahead_from_depth, camera_ray}

struct Found {
    @location(0) distances: vec4<f32>,
    @location(1) hit: vec4<f32>,
}

var depth: texture_depth_2d;
var hits: texture_2d<f32>;

@fragment
fn find(@location(0) uv: vec2<f32>, @builtin(position) pixel: vec4<f32>) -> Found {
    let ray = camera_ray(uv);
    let hit = trace(ray.start, ray.step_ahead, pass_camera.far, INVISIBLE | BLENDED | BACK_FACES, false);
    let drawn = ahead_from_depth(textureLoad(depth, vec2<u32>(pixel.xy), 0));
    return Found(vec4(hit.distance, drawn, f32(hit.found), 1.0), vec4(f32(hit.object), f32(hit.triangle), f32(hit.found), 1.0));
}

@fragment
fn paint(@builtin(position) pixel: vec4<f32>) -> @location(0) vec4<f32> {
    let hit = vec3<u32>(textureLoad(hits, vec2<u32>(pixel.xy), 0).xyz);
    if hit.z == 0u || !is_in_batch(hit.x) {
        discard;
    }
    let triangle = projected_triangle(hit.x, hit.y);
    return vec4(surface_over(footprint_on(triangle, pixel.xy, pass_camera.size, faces_camera(triangle))).base_color, 1.0);
}
