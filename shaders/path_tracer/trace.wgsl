// Finds what each queued path hits, and counts the hits of each batch of materials.

#import framewright::geometry::{INVISIBLE, shape_of}
#import framewright::math::safe_normalize
#import framewright::pass_camera::pass_camera
#import framewright::rays::{BACK_FACES, trace}
#import framewright::triangles::{face_normal, placed_triangle, point_on}
#import framewright::view::ahead_from_world
#import "queue.wgsl"::{GROUP_SIZE, Queued, pixel_in, slot_of}
#import "ray_tables/outline.wgsl"::OUTLINE
#import "records.wgsl"::{FAR_AWAY, Path, PathHit, STRAIGHT, hit_layers, load_path}

var<storage> queued: Queued;
var<storage, read_write> tallies: array<atomic<u32>>;
var next_hits: texture_storage_2d_array<rgba32uint, write>;

fn follow(path: Path) -> PathHit {
    if all(path.throughput == vec3(0.0)) {
        return PathHit();
    }
    // The camera sees no back faces and nothing past its far plane, but light is stopped by both.
    let is_straight = path.stage == STRAIGHT;
    let to_far_plane = (pass_camera.far - ahead_from_world(path.origin)) / dot(path.direction, pass_camera.forward);
    let farthest = select(FAR_AWAY, to_far_plane, is_straight);
    let hit = trace(path.origin, path.direction, farthest, INVISIBLE | select(OUTLINE, BACK_FACES, is_straight), false);
    if !hit.found {
        return PathHit();
    }
    let triangle = placed_triangle(hit.object, hit.triangle);
    let face = safe_normalize(face_normal(triangle)) * select(-1.0, 1.0, hit.front_facing);
    let position = point_on(triangle, hit.barycentrics).position;
    let rank = atomicAdd(&tallies[shape_of(hit.object).batch], 1u);
    return PathHit(position, hit.object, face, hit.triangle, hit.barycentrics, hit.distance, hit.front_facing, rank);
}

@compute @workgroup_size(GROUP_SIZE)
fn main(@builtin(global_invocation_id) id: vec3<u32>) {
    if slot_of(id) >= queued.count {
        return;
    }
    let pixel = pixel_in(slot_of(id));
    var layers = hit_layers(follow(load_path(pixel)));
    for (var layer = 0; layer < 3; layer++) {
        textureStore(next_hits, pixel, layer, layers[layer]);
    }
}
