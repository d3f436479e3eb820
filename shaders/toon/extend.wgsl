// Gives each line pixel its owner's data, so that later passes take a line for part of its owner.

#import "grid.wgsl"::pixel_width

// At a silhouette a surface is edge-on, and following it would throw the line far behind.
const STEEPEST: f32 = 12.0;

var lines: texture_2d<f32>;
var numbers: texture_2d<f32>;
var integers: texture_2d<u32>;
var slope: texture_2d<f32>;

// The pixel itself, where it is no line.
fn owner_of(position: vec4<f32>) -> vec2<i32> {
    let pixel = vec2<i32>(position.xy);
    return pixel + vec2<i32>(textureLoad(lines, pixel, 0).xy);
}

@fragment
fn copy_numbers(@builtin(position) position: vec4<f32>) -> @location(0) vec4<f32> {
    return textureLoad(numbers, owner_of(position), 0);
}

@fragment
fn copy_integers(@builtin(position) position: vec4<f32>) -> @location(0) vec4<u32> {
    return textureLoad(integers, owner_of(position), 0);
}

@fragment
fn follow_slope(@builtin(position) position: vec4<f32>) -> @location(0) f32 {
    let owner = owner_of(position);
    let ahead = textureLoad(numbers, owner, 0).r;
    let change = dot(textureLoad(slope, owner, 0).xy, floor(position.xy) - vec2<f32>(owner));
    return ahead + clamp(change, -STEEPEST, STEEPEST) * pixel_width(ahead);
}
