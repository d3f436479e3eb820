// Making a sprite that turns to the camera behave like a figure that stands in the set.

#import framewright::math::safe_normalize
#import framewright::mesh::MeshPoint
#import framewright::pass_camera::pass_camera

// Values of the column `billboard`.
const FIXED: u32 = 0u;
const FACES_CAMERA: u32 = 2u;

const UP: vec3<f32> = vec3(0.0, 1.0, 0.0);
// The cosine of the steepest ray that is still followed to an upright plane.
const STEEPEST: f32 = 0.2;
// Metres. It also tells a billboard's axis from what is no billboard.
const REACH_MARGIN: f32 = 0.03;

struct Billboard {
    anchor: vec3<f32>,
    billboard: u32,
}

var<storage> objects: array<Billboard>;

fn is_billboard(point: MeshPoint) -> bool {
    return objects[point.object].billboard != FIXED;
}

fn from_anchor(point: MeshPoint) -> vec3<f32> {
    return point.position - objects[point.object].anchor;
}

// The level direction that is square to `facing`, on the same side as `like`.
fn level_across(facing: vec3<f32>, like: vec3<f32>) -> vec3<f32> {
    let across = cross(UP, facing);
    if dot(across, across) < 1e-8 {
        return like;
    }
    return normalize(across) * select(1.0, -1.0, dot(across, like) < 0.0);
}

// With BILLBOARDS, a sprite that leans back to face the camera slides along the camera's rays until
// it is upright. Its picture stays the same, but its head is no longer in the wall behind it.
fn stand_up(projected: MeshPoint) -> MeshPoint {
    var point = projected;
#ifdef BILLBOARDS
#ifdef SPRITE
    if objects[point.object].billboard == FACES_CAMERA {
        let level = safe_normalize(pass_camera.forward * vec3(1.0, 0.0, 1.0));
        let ray = select(normalize(point.position - pass_camera.origin), pass_camera.forward, pass_camera.orthographic != 0u);
        point.position -= ray * dot(from_anchor(point), level) / max(dot(ray, level), STEEPEST);
        let moved = pass_camera.clip_from_world * vec4(point.position, 1.0);
        if moved.w > 0.0 {
            point.clip.z = moved.z / moved.w * point.clip.w;
        }
    }
#endif
#endif
    return point;
}

// The level direction across a billboard.
fn right_of(point: MeshPoint) -> vec3<f32> {
    return level_across(point.normal, pass_camera.world_from_view[0].xyz);
}

// Where a billboard's point would be if the billboard stood upright and ran along `across`.
fn turned(point: MeshPoint, across: vec3<f32>) -> vec3<f32> {
    let right = right_of(point);
    let up = cross(point.normal, right);
    let offset = from_anchor(point);
    let height = dot(offset, up) * select(1.0, -1.0, dot(up, pass_camera.world_from_view[1].xyz) < 0.0);
    return objects[point.object].anchor + across * dot(offset, right) + UP * height;
}

// A point's distance from its billboard's upright axis, or 0 if it is on none.
fn reach_of(point: MeshPoint) -> f32 {
    return select(0.0, length(from_anchor(point).xz) + REACH_MARGIN, is_billboard(point));
}

// A billboard crosses its own caster, which would shadow half of it. So a point that is `reach`
// from the billboard's axis looks for shadows from this far along the way to the light.
fn clearance(reach: f32, to_light: vec3<f32>) -> f32 {
    return reach / max(length(to_light.xz), STEEPEST);
}
