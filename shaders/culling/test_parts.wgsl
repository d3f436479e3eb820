// Marks the parts of meshes that the depth pyramid does not hide. `two_phases` also marks those of
// them that have yet to be drawn, and `with_occluders` those that may well hide others.

#import framewright::depth_pyramid::{extent_of, is_hidden}
#import framewright::geometry::{IS_SPRITE, PART_TRIANGLES, POSED, Part, part_at, place_bounds, shape_of}
#import framewright::mesh::objects
#import framewright::pass_camera::pass_camera

// A part that covers fewer pixels, in all or for each triangle, costs more to draw than it hides.
const LEAST_OCCLUDER: f32 = 256.0;
const LEAST_A_TRIANGLE: f32 = 16.0;

var<storage> seen_before: array<u32>;
var<storage, read_write> seen: array<u32>;
var<storage, read_write> newly_seen: array<u32>;
var<storage, read_write> occluders: array<u32>;

// The pixels in the rectangle where it may show; 0 if it is hidden.
fn pixels_of(part: Part) -> f32 {
    let shape = shape_of(part.object);
    let size = pass_camera.resolution;
    if !part.exists {
        return 0.0;
    }
    // A pass may stand a sprite up or lean it, and lines and points are wider than their bounds.
    if shape.reach >= 1e30 || (shape.traits & IS_SPRITE) != 0u || shape.corners < 3u {
        return size.x * size.y;
    }
    var bounds = part.bounds;
    var clip_from_box = pass_camera.clip_from_world;
    if shape.reach > 0.0 {
        bounds = place_bounds(part.object, bounds);
    } else {
        let m = objects[part.object].world_from_object;
        clip_from_box *= mat4x4(vec4(m[0], 0.0), vec4(m[1], 0.0), vec4(m[2], 0.0), vec4(m[3], 1.0));
    }
    let extent = extent_of(bounds, clip_from_box, size);
    let sides = max(extent.high - extent.low, vec2(1.0));
    return select(sides.x * sides.y, 0.0, is_hidden(extent, size));
}

@compute @workgroup_size(64)
fn two_phases(@builtin(global_invocation_id) id: vec3<u32>) {
    if id.x < arrayLength(&seen) {
        let is_seen = pixels_of(part_at(id.x)) > 0.0;
        seen[id.x] = u32(is_seen);
        newly_seen[id.x] = u32(is_seen && seen_before[id.x] == 0u);
    }
}

@compute @workgroup_size(64)
fn with_occluders(@builtin(global_invocation_id) id: vec3<u32>) {
    if id.x < arrayLength(&seen) {
        let part = part_at(id.x);
        let shape = shape_of(part.object);
        let pixels = pixels_of(part);
        let triangles = f32(min(shape.primitive_count, PART_TRIANGLES));
        // A posed figure's bounds are mostly air.
        let is_posed = (shape.traits & POSED) != 0u;
        seen[id.x] = u32(pixels > 0.0);
        occluders[id.x] = u32(!is_posed && pixels >= max(LEAST_OCCLUDER, LEAST_A_TRIANGLE * triangles));
    }
}
