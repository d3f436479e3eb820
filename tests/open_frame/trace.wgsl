#import framewright::rays::{any_hit, nearest_hit}
#import framewright::triangles::mesh_point

struct Ray { origin: vec4<f32>, direction: vec4<f32> }
struct Found { position: vec3<f32>, distance: f32, triangle: u32, front: u32, any_near: u32 }

var<storage> rays: array<Ray>;
var<storage, read_write> hits: array<Found>;

@compute @workgroup_size(8)
fn main(@builtin(global_invocation_id) id: vec3<u32>) {
    let ray = rays[id.x];
    let hit = nearest_hit(ray.origin.xyz, ray.direction.xyz, 100.0);
    let point = mesh_point(hit.object, hit.triangle, hit.barycentrics, hit.front_facing);
    let any_near = any_hit(ray.origin.xyz, ray.direction.xyz, 3.0);
    hits[id.x] = Found(point.position, hit.distance, hit.triangle, u32(hit.front_facing), u32(any_near));
}
