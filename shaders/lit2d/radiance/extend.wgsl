// Makes the rays of cascade LEVEL, each from two of the cascade below. Nothing is marched.

#import "cascade.wgsl"::{CLEAR, Entry, cross_cell, entry_at, joined, load_ray, ray_offset}

const LEVEL: u32 = #{LEVEL}u;

var shorter: texture_2d<f32>;

fn half_ray(entry: Entry, probe: vec2<i32>, ray: i32) -> vec4<f32> {
#if LEVEL == 1
    // A ray straight ahead zigzags over the diagonals, but is no longer for that.
    return cross_cell(entry.quarter, probe, 2 * ray - 1, select(sqrt(2.0), 1.0, entry.index == 1));
#else
    return load_ray(shorter, entry.quarter, LEVEL - 1u, probe, ray);
#endif
}

fn two_halves(entry: Entry, near: i32, far: i32) -> vec4<f32> {
    return joined(half_ray(entry, entry.probe, near), half_ray(entry, entry.probe + ray_offset(LEVEL - 1u, near), far));
}

@fragment
fn main(@builtin(position) pixel: vec4<f32>) -> @location(0) vec4<f32> {
    let entry = entry_at(vec2<i32>(pixel.xy), LEVEL, (1 << LEVEL) + 1);
    if !entry.exists {
        return CLEAR;
    }
    let low = entry.index / 2;
    if entry.index % 2 == 0 {
        return two_halves(entry, low, low);
    }
    // The cascade below lacks this direction. Both detours are unbroken paths, so neither crosses a wall.
    return 0.5 * (two_halves(entry, low, low + 1) + two_halves(entry, low + 1, low));
}
