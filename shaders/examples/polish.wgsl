// Lays a reflection over the pixels that lie in the floor's plane.

#import framewright::brdf::edge_weight
#import framewright::view::{ahead_from_world, toward_camera, world_from_depth}

// How far from the plane a point may be, for each metre that it is from the camera.
const TOLERANCE: f32 = 1e-3;

struct Params {
    floor: vec4<f32>,
    reflectance: f32,
}

var<uniform> params: Params;
var depth: texture_depth_2d;
var reflection: texture_2d<f32>;

@fragment
fn main(@location(0) uv: vec2<f32>, @builtin(position) pixel: vec4<f32>) -> @location(0) vec4<f32> {
    let texel = vec2<u32>(pixel.xy);
    let stored = textureLoad(depth, texel, 0);
    let position = world_from_depth(uv, stored);
    let normal = normalize(params.floor.xyz);
    let is_floor = stored > 0.0 && abs(dot(position, normal) - params.floor.w) < TOLERANCE * ahead_from_world(position);
    let share = mix(params.reflectance, 1.0, edge_weight(saturate(dot(normal, toward_camera(position)))));
    return vec4(textureLoad(reflection, texel, 0).rgb, select(0.0, share, is_floor));
}
