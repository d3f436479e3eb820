// Where rays start from a surface on the screen.

#import framewright::pass_camera::pass_camera
#import framewright::view::toward_camera
#import "nearness.wgsl"::pixel_width

// A point from the depth buffer is only roughly on its surface.
fn ray_start(position: vec3<f32>, normal: vec3<f32>) -> vec3<f32> {
    let rounding = 2e-6 * length(position) + 3e-4 * distance(position, pass_camera.origin) * f32(pass_camera.orthographic == 0u);
    return position + (normal + toward_camera(position)) * (rounding + min(0.05 * pixel_width(position), 0.01));
}
