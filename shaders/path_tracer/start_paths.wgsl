// Starts a path on the near plane, through a random point of each pixel, and queues it.

#import framewright::sampling::random_pair
#import framewright::pass_camera::pass_camera
#import framewright::view::camera_ray
#import "chance.wgsl"::{CAMERA_STREAM, seed}
#import "queue.wgsl"::{Queued, enqueue, groups_for, next_queue}
#import "records.wgsl"::{Path, STRAIGHT, store_path}

// The queue runs down the columns of strips this tall, so that a workgroup's rays stay together.
const STRIP_ROWS: u32 = 8u;

var<storage, read_write> next_queued: Queued;

@compute @workgroup_size(8, 8)
fn main(@builtin(global_invocation_id) id: vec3<u32>) {
    let pixel = id.xy;
    let size = textureDimensions(next_queue);
    if any(pixel >= size) {
        return;
    }
    seed(pixel, CAMERA_STREAM);
    let ray = camera_ray((vec2<f32>(pixel) + random_pair()) / vec2<f32>(size));
    let origin = ray.start + ray.step_ahead * pass_camera.near;
    store_path(pixel, Path(origin, 0.0, normalize(ray.step_ahead), STRAIGHT, vec3(1.0), 0.0, vec3(0.0), 0.0));

    let top = pixel.y - pixel.y % STRIP_ROWS;
    enqueue(top * size.x + pixel.x * min(STRIP_ROWS, size.y - top) + pixel.y - top, pixel);
    if all(pixel == vec2(0u)) {
        next_queued = Queued(groups_for(size.x * size.y), size.x * size.y);
    }
}
