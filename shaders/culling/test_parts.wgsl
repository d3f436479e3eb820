// Marks the parts of meshes that the depth pyramid does not hide, and those of them that were hidden
// in the last frame and so have yet to be drawn.

#import framewright::depth_pyramid::{extent_of, is_hidden}
#import framewright::geometry::{IS_SPRITE, Part, part_at, place_bounds, shape_of}
#import framewright::mesh::objects
#import framewright::pass_camera::pass_camera

var<storage> seen_before: array<u32>;
var<storage, read_write> seen: array<u32>;
var<storage, read_write> newly_seen: array<u32>;

fn can_be_seen(part: Part) -> bool {
    let shape = shape_of(part.object);
    // A pass may stand a sprite up or lean it, and lines and points are wider than their bounds.
    if shape.reach >= 1e30 || (shape.traits & IS_SPRITE) != 0u || shape.corners < 3u {
        return true;
    }
    var bounds = part.bounds;
    var clip_from_box = pass_camera.clip_from_world;
    if shape.reach > 0.0 {
        bounds = place_bounds(part.object, bounds);
    } else {
        let m = objects[part.object].world_from_object;
        clip_from_box *= mat4x4(vec4(m[0], 0.0), vec4(m[1], 0.0), vec4(m[2], 0.0), vec4(m[3], 1.0));
    }
    return !is_hidden(extent_of(bounds, clip_from_box, pass_camera.resolution), pass_camera.resolution);
}

@compute @workgroup_size(64)
fn main(@builtin(global_invocation_id) id: vec3<u32>) {
    if id.x >= arrayLength(&seen) {
        return;
    }
    let part = part_at(id.x);
    let is_seen = part.exists && can_be_seen(part);
    seen[id.x] = u32(is_seen);
    newly_seen[id.x] = u32(is_seen && seen_before[id.x] == 0u);
}
