// Where rays start from a surface on the screen.

#import framewright::geometry::{BLENDED, DOUBLE_SIDED, INVISIBLE}
#import framewright::math::safe_normalize
#import framewright::pass_camera::pass_camera
#import framewright::rays::trace
#import framewright::triangles::{face_normal, placed_triangle}
#import framewright::view::toward_camera
#import "nearness.wgsl"::pixel_width

// An outline's hull lies within this share of the picture's height, and this cosine of parallel.
const HULL_REACH: f32 = 0.02;
const HULL_COSINE: f32 = 0.5;

fn ray_start(position: vec3<f32>, normal: vec3<f32>) -> vec3<f32> {
    // A point from the depth buffer is only roughly on its surface.
    let to_eye = toward_camera(position);
    let rounding = 2e-6 * length(position) + 3e-4 * distance(position, pass_camera.origin) * f32(pass_camera.orthographic == 0u);
    let margin = rounding + min(0.05 * pixel_width(position), 0.01);
    let start = position + (normal + to_eye) * margin;

    // Some models are outlined by a hull that is turned inside out. The camera sees through it, but
    // it would keep all light out, so rays start beyond it.
    let reach = HULL_REACH * pixel_width(position) * pass_camera.size.y;
    let hull = trace(start, to_eye, reach, INVISIBLE | BLENDED | DOUBLE_SIDED, false);
    if hull.found && hull.front_facing {
        let outward = -safe_normalize(face_normal(placed_triangle(hull.object, hull.triangle)));
        if dot(outward, normal) > HULL_COSINE {
            return start + to_eye * hull.distance + outward * margin;
        }
    }
    return start;
}
