// The light in each open cell, from all around: the mean of the probes at the ends of its diagonal.

#import "cascade.wgsl"::{brightness, downward, own_from_world, quarter_of, side_of}
#import "cones.wgsl"::merged_cone
#import "lattice.wgsl"::{diagonal_ends, first_cell}

// Both are zero in an opaque cell, so that filtering leaves such cells out.
struct Gathered {
    // The mean radiance, and 1.
    @location(0) light: vec4<f32>,
    // The mean direction to it, right and down, times its brightness.
    @location(1) direction: vec4<f32>,
}

@fragment
fn main(@builtin(position) pixel: vec4<f32>) -> Gathered {
    let texel = vec2<i32>(pixel.xy);
    if textureLoad(downward, texel, 0).a >= 1.0 {
        return Gathered();
    }
    let ends = diagonal_ends(texel);
    var light = vec3(0.0);
    var direction = vec2(0.0);
    for (var number = 0; number < 4; number++) {
        let quarter = quarter_of(number);
        let upper = own_from_world(quarter.ahead, ends[0] + first_cell());
        let lower = own_from_world(quarter.ahead, ends[1] + first_cell());
        let seen = (merged_cone(quarter, upper, 0) + merged_cone(quarter, lower, 0)) / 8.0;
        let ahead = sqrt(max(brightness(seen.rgb) * brightness(seen.rgb) - seen.a * seen.a, 0.0));
        light += seen.rgb;
        direction += ahead * vec2<f32>(quarter.ahead) + seen.a * vec2<f32>(side_of(quarter.ahead));
    }
    return Gathered(vec4(light, 1.0), vec4(direction, 0.0, 0.0));
}
