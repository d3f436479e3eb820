// Looks outward from each pixel for the horizon that nearby surfaces make, as in Bavoil and Sainz's
// horizon-based ambient occlusion. Each pixel of a 4x4 tile looks in its own directions.

#import framewright::math::{PI, safe_normalize, square}
#import framewright::pass_camera::pass_camera
#import framewright::view::{ahead_from_depth, world_from_depth}

const DIRECTIONS: u32 = 4u;
const STEPS: u32 = 4u;
// A horizon whose sine is lower than this is only the next facet of a curved mesh.
const LOWEST_HORIZON: f32 = 0.1;
// Close to the camera, the search is cut to this share of the screen's height.
const WIDEST: f32 = 0.25;

struct Params {
    radius: f32,
    strength: f32,
}

var<uniform> params: Params;
var depth: texture_depth_2d;

// Nothing is known of what lies off the screen, so it counts as far away.
fn depth_at(texel: vec2<i32>) -> f32 {
    let size = vec2<i32>(textureDimensions(depth));
    let inside = clamp(texel, vec2(0), size - 1);
    return select(0.0, textureLoad(depth, inside, 0), all(inside == texel));
}

fn position_at(texel: vec2<i32>) -> vec3<f32> {
    return world_from_depth((vec2<f32>(texel) + 0.5) / vec2<f32>(textureDimensions(depth)), depth_at(texel));
}

// One pixel's step along the surface, taken on the side that does not cross a silhouette.
fn tangent(texel: vec2<i32>, axis: vec2<i32>, position: vec3<f32>) -> vec3<f32> {
    let here = depth_at(texel);
    let side = select(-1, 1, abs(depth_at(texel + axis) - here) < abs(depth_at(texel - axis) - here));
    return (position_at(texel + axis * side) - position) * f32(side);
}

// The sine of the highest horizon along `reach`, in pixels. Far occluders count for less.
fn horizon(texel: vec2<i32>, position: vec3<f32>, normal: vec3<f32>, reach: vec2<f32>, phase: f32) -> f32 {
    var highest = 0.0;
    for (var i = 0u; i < STEPS; i++) {
        // Steps crowd toward the pixel, where contact shadows are.
        let along = reach * square((f32(i) + phase) / f32(STEPS)) + safe_normalize(vec3(reach, 0.0)).xy;
        let offset = position_at(texel + vec2<i32>(round(along))) - position;
        let nearness = saturate(1.0 - square(dot(offset, offset) / square(params.radius)));
        highest = max(highest, (dot(normal, safe_normalize(offset)) - LOWEST_HORIZON) * nearness);
    }
    return highest;
}

@fragment
fn main(@builtin(position) pixel: vec4<f32>) -> @location(0) vec4<f32> {
    let texel = vec2<i32>(pixel.xy);
    let stored = depth_at(texel);
    if stored == 0.0 || params.radius <= 0.0 {
        return vec4(1.0);
    }
    let position = position_at(texel);
    let normal = safe_normalize(cross(tangent(texel, vec2(0, 1), position), tangent(texel, vec2(1, 0), position)));
    let height = f32(textureDimensions(depth).y);
    let pixel_width = pass_camera.texel_size * pass_camera.size.y / height
        * select(ahead_from_depth(stored), 1.0, pass_camera.orthographic != 0u);
    let reach = min(params.radius / pixel_width, WIDEST * height);

    let turn = (texel.x & 3) * 4 + (texel.y & 3);
    let phase = (f32((turn * 7) & 15) + 0.5) / 16.0;
    var hidden = 0.0;
    for (var i = 0u; i < DIRECTIONS; i++) {
        let angle = (f32(i) + f32(turn) / 16.0) * 2.0 * PI / f32(DIRECTIONS);
        hidden += horizon(texel, position, normal, vec2(cos(angle), sin(angle)) * reach, phase);
    }
    return vec4(pow(1.0 - hidden / f32(DIRECTIONS), params.strength));
}
