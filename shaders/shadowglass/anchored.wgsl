// Where the middle of the art pixel that holds a point shows on the display. Points are offsets from the eye.

#import framewright::pass_camera::pass_camera
#import framewright::view::uv_from_clip
#import "cube.wgsl"::{cube_radius, on_face, texel_toward}
#import "slot.wgsl"::{Slot, current_slot, has_appeared}

// A plane is followed for no more than this share of its distance, since the surface may curve away.
const TRUSTED: f32 = 0.15;

struct Params { face_sizes: vec3<f32> }     // of the near, middle and far layers
var<uniform> params: Params;
var<uniform> near: array<Slot, 12>;
var<uniform> middle: array<Slot, 12>;
var<uniform> far: array<Slot, 12>;

// With no normal, it faces whatever looks at it, as a cube's texel does.
struct Plane {
    point: vec3<f32>,
    normal: vec3<f32>,
}

fn meet(plane: Plane, start: vec3<f32>, direction: vec3<f32>) -> vec3<f32> {
    let about = distance(plane.point, start);
    let slant = dot(direction, plane.normal);
    if abs(slant) < 1e-4 {
        return start + direction * about;
    }
    let along = dot(plane.point - start, plane.normal) / slant;
    return start + direction * select(about, along, abs(along - about) < TRUSTED * about);
}

// The direction of the middle of the texel that a direction meets.
fn through_middle(direction: vec3<f32>, size: f32) -> vec3<f32> {
    let texel = texel_toward(direction, size);
    let axes = mat3x3(on_face(texel.z, vec3(1.0, 0.0, 0.0)), on_face(texel.z, vec3(0.0, 1.0, 0.0)), on_face(texel.z, vec3(0.0, 0.0, 1.0)));
    return normalize(vec3((vec2<f32>(texel.xy) + 0.5) * 2.0 / size - 1.0, 1.0) * axes);
}

fn uv_toward(offset: vec3<f32>) -> vec2<f32> {
    let clip = pass_camera.clip_from_world * vec4(offset, 0.0);
    return uv_from_clip(clip.xy / max(clip.w, 1e-6));
}

// In a cube at the eye, of a layer's size. Layers count from 0 here.
fn middle_from_eye(direction: vec3<f32>, layer: i32) -> vec2<f32> {
    let size = params.face_sizes[layer];
    return uv_toward(through_middle(direction, size));
}

// The slot whose texel shows at a point, in a dithered fade.
fn slot_at(point: vec3<f32>, layer: i32) -> Slot {
    var slots = array(near[0], near[6]);
    if layer == 1 {
        slots = array(middle[0], middle[6]);
    } else if layer == 2 {
        slots = array(far[0], far[6]);
    }
    let current = current_slot(slots[0], slots[1]);
    let texel = texel_toward(point + pass_camera.origin - slots[current].origin, params.face_sizes[layer]);
    return slots[select(1 - current, current, has_appeared(slots[current], texel))];
}

fn layer_at(point: vec3<f32>) -> i32 {
    for (var layer = 0; layer < 2; layer++) {
        let slot = slot_at(point, layer);
        if cube_radius(point + pass_camera.origin - slot.origin) < slot.far {
            return layer;
        }
    }
    return 2;
}

fn anchored_middle(plane: Plane, layer: i32) -> vec2<f32> {
    let size = params.face_sizes[layer];
    let anchor = slot_at(plane.point, layer).origin - pass_camera.origin;
    return uv_toward(meet(plane, anchor, through_middle(plane.point - anchor, size)));
}
