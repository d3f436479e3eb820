// Shadows of point and spot lights. A pass that uses them reads `lamp_shadow_map` and `lamp_views`.

#import framewright::lights::{POINT, lights}
#import framewright::math::divide_by_w
#import framewright::shadows::filter_shadow
#import framewright::view::uv_from_clip

// How far a point is moved off its surface, in texels, so that it does not shadow itself.
const LIFT: f32 = 1.5;

struct LampView {
    clip_from_world: mat4x4<f32>,
    texel_size: f32,
}

var<storage> lamp_views: array<LampView>;
var lamp_shadow_map: texture_depth_2d_array;

// In the order +x, -x, +y, -y, +z, -z.
fn cube_face(direction: vec3<f32>) -> u32 {
    let size = abs(direction);
    let axis = select(select(2u, 1u, size.y >= size.z), 0u, size.x >= max(size.y, size.z));
    return 2u * axis + u32(direction[axis] < 0.0);
}

// How much of the lamp in this row of `lights` a point on a surface sees, from 0 to 1.
fn lamplight_at(position: vec3<f32>, normal: vec3<f32>, row: u32) -> f32 {
    let lamp = &lights[row];
    let views = select(1, 6, lamp.kind == POINT);
    if lamp.shadow_view < 0 || lamp.shadow_view + views > i32(textureNumLayers(lamp_shadow_map)) {
        return 1.0;
    }
    let first = u32(lamp.shadow_view);
    let lifted = position + normal * LIFT * lamp_views[first].texel_size * distance(position, lamp.position);
    let layer = first + select(0u, cube_face(lifted - lamp.position), lamp.kind == POINT);
    let clip = lamp_views[layer].clip_from_world * vec4(lifted, 1.0);
    if clip.w <= 0.0 {
        return 1.0;
    }
    let projected = divide_by_w(clip);
    return filter_shadow(lamp_shadow_map, uv_from_clip(projected.xy), layer, max(projected.z, 0.0));
}
