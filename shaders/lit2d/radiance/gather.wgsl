// The light in each open cell, from all around: the mean of the probes at the ends of its diagonal.

#import "cascade.wgsl"::{Quarter, brightness, cone_along, cross_cell, downward, load_cone, own_from_world, quarter_of, side_of}
#import "lattice.wgsl"::{diagonal_ends, first_cell}

// The sine and the secant of 22.5 degrees, the middle of an eighth of the circle.
const SINE: f32 = 0.3827;
const SECANT: f32 = 1.0824;

// Both are zero in an opaque cell, so that filtering leaves such cells out.
struct Gathered {
    // The mean radiance, and 1.
    @location(0) light: vec4<f32>,
    // The mean direction to it, right and down, times its brightness.
    @location(1) direction: vec4<f32>,
}

var cones: texture_2d<f32>;

fn eighth(quarter: Quarter, probe: vec2<i32>, cone: i32) -> vec4<f32> {
    if (probe.x & 1) == 0 {
        return load_cone(cones, quarter, 1u, probe, cone);
    }
    let side = 2 * cone - 1;
    let beyond = load_cone(cones, quarter, 1u, probe + vec2(1, side), cone);
    return cone_along(cross_cell(quarter, probe, side, SECANT), beyond, f32(side) * SINE);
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
        let seen = (eighth(quarter, upper, 0) + eighth(quarter, upper, 1) + eighth(quarter, lower, 0) + eighth(quarter, lower, 1)) / 16.0;
        let ahead = sqrt(max(brightness(seen.rgb) * brightness(seen.rgb) - seen.a * seen.a, 0.0));
        light += seen.rgb;
        direction += ahead * vec2<f32>(quarter.ahead) + seen.a * vec2<f32>(side_of(quarter.ahead));
    }
    return Gathered(vec4(light, 1.0), vec4(direction, 0.0, 0.0));
}
