// Projecting a staged scene: onto the pixel grid, and at the depth of each object's place in the order.

#import framewright::mesh::MeshPoint
#import framewright::view::view

struct Staged {
    world_from_object: mat4x3<f32>,
    // Goes from 0 at the back of the object to 1 at its front.
    sort_plane: vec4<f32>,
    sort_index: f32,
    // The share of the depth range that each place in the order has; 0 if there is no order.
    sort_slice: f32,
}

struct Shift {
    jitter: vec2<f32>,
}

var<uniform> pass_camera: Shift;
var<storage> objects: array<Staged>;

// Coarser than any rasteriser's own grid, so that nothing is left for it to round.
const STEPS_A_PIXEL: f32 = 64.0;
// Slices are spread over this many powers of two, so that a float's exponent helps to tell them apart.
// That leaves more bits within each, and a pan does not move the seam where two parts cut into each other.
const OCTAVES: f32 = 32.0;

fn in_pixels(offset: vec3<f32>) -> vec2<f32> {
    let across = vec2(dot(view.world_from_view[0].xyz, offset), dot(view.world_from_view[1].xyz, offset));
    return round(across / view.texel_size * STEPS_A_PIXEL) / STEPS_A_PIXEL;
}

// The clip position of a projected vertex. The vertex, its object and the camera are each rounded
// on their own, so that moving either of those by whole pixels cannot change how an edge is drawn.
fn on_pixel_grid(point: MeshPoint) -> vec4<f32> {
    if view.orthographic == 0u {
        return point.clip;
    }
    let origin = objects[point.object].world_from_object[3];
    let pixel = in_pixels(point.position - origin) + in_pixels(origin) - in_pixels(view.origin) + pass_camera.jitter * vec2(1.0, -1.0);
    return vec4(pixel * 2.0 / view.size, point.clip.zw);
}

// From 0 at the back of a vertex's object to 1 at its front.
fn within_object(point: MeshPoint) -> f32 {
    return clamp(dot(objects[point.object].sort_plane, vec4(point.position, 1.0)), 0.01, 0.99);
}

// From 0 behind all objects to 1 in front of them, with an equal share for each.
fn along_order(point: MeshPoint) -> f32 {
    let object = &objects[point.object];
    let ordered = (object.sort_index + 1.0 + within_object(point)) * object.sort_slice;
    return select(point.clip.z / point.clip.w, ordered, object.sort_slice > 0.0);
}

// The clip position on the grid, at a depth that makes objects overlap whole. It needs `depth32float`.
fn as_sprite(point: MeshPoint) -> vec4<f32> {
    var clip = on_pixel_grid(point);
    let object = &objects[point.object];
    if object.sort_slice > 0.0 {
        let width = object.sort_slice * OCTAVES;
        let start = (object.sort_index + 1.0) * width;
        clip.z = ldexp(1.0 + fract(start) + within_object(point) * min(width, 1.0), i32(floor(start) - OCTAVES));
    }
    return clip;
}
