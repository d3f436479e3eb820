// Fills in the cones of one cascade.

#import "cascade.wgsl"::entry_at
#import "cones.wgsl"::{LEVEL, merged_cone}

@fragment
fn main(@builtin(position) pixel: vec4<f32>) -> @location(0) vec4<f32> {
    let entry = entry_at(vec2<i32>(pixel.xy), LEVEL, 1 << LEVEL);
    if !entry.exists {
        return vec4(0.0);
    }
    return merged_cone(entry.quarter, entry.probe, entry.index);
}
