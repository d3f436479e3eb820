// A cone of cascade LEVEL, from the two narrower ones of the cascade above that make it up.

#import "cascade.wgsl"::{Quarter, cone_along, cross_cell, load_cone, load_ray, ray_angle, ray_offset}

const LEVEL: u32 = #{LEVEL}u;
const ABOVE: u32 = LEVEL + 1u;
// Each half goes on mostly from the end of the ray at its outer edge, and by this share from the
// next one in. Without that share a small light has spokes along the diagonals. The numbers, for
// probes between the columns above and on them, are a least-squares fit to a round light.
#if LEVEL == 0
const INWARD: vec2<f32> = vec2<f32>(0.32, 0.44);
#else
const INWARD: vec2<f32> = vec2<f32>(0.11, 0.25);
#endif
// The mean length of a ray in the cell next to its probe, in cells.
const FIRST_LENGTH: f32 = 1.1;

var rays: texture_2d<f32>;
var longer_rays: texture_2d<f32>;
var narrower: texture_2d<f32>;

fn own_ray(quarter: Quarter, probe: vec2<i32>, ray: i32) -> vec4<f32> {
#if LEVEL == 0
    return cross_cell(quarter, probe, 2 * ray - 1, FIRST_LENGTH);
#else
    return load_ray(rays, quarter, LEVEL, probe, ray);
#endif
}

fn narrow_cone(quarter: Quarter, probe: vec2<i32>, cone: i32, sine: f32) -> vec4<f32> {
#ifdef TOP
    // The last cones see no farther than the rays at their edges.
    let edges = load_ray(longer_rays, quarter, ABOVE, probe, cone) + load_ray(longer_rays, quarter, ABOVE, probe, cone + 1);
    return cone_along(0.5 * edges, vec4(0.0), sine);
#else
    return load_cone(narrower, quarter, ABOVE, probe, cone);
#endif
}

fn merged_cone(quarter: Quarter, probe: vec2<i32>, cone: i32) -> vec4<f32> {
    let angles = vec3(ray_angle(ABOVE, 2 * cone), ray_angle(ABOVE, 2 * cone + 1), ray_angle(ABOVE, 2 * cone + 2));
    let shares = (angles.yz - angles.xy) / (angles.z - angles.x);
    let sines = sin(0.5 * (angles.xy + angles.yz));
    var sum = vec4(0.0);
    if ((probe.x >> LEVEL) & 1) == 1 {
        for (var edge = 0; edge < 2; edge++) {
            let ray = own_ray(quarter, probe, cone + edge);
            for (var half = 0; half < 2; half++) {
                let beyond = narrow_cone(quarter, probe + ray_offset(LEVEL, cone + edge), 2 * cone + half, sines[half]);
                sum += shares[half] * select(INWARD.x, 1.0 - INWARD.x, half == edge) * cone_along(ray, beyond, sines[half]);
            }
        }
        return sum;
    }
    // On a column above, that column's cones alone would be sharper than the neighbours', and show as stripes.
    let middle = load_ray(longer_rays, quarter, ABOVE, probe, 2 * cone + 1);
    for (var half = 0; half < 2; half++) {
        let narrow = 2 * cone + half;
        let sine = sines[half];
        let edge = load_ray(longer_rays, quarter, ABOVE, probe, narrow + half);
        let outer = cone_along(edge, narrow_cone(quarter, probe + ray_offset(ABOVE, narrow + half), narrow, sine), sine);
        let inner = cone_along(middle, narrow_cone(quarter, probe + ray_offset(ABOVE, 2 * cone + 1), narrow, sine), sine);
        sum += shares[half] * 0.5 * (narrow_cone(quarter, probe, narrow, sine) + mix(outer, inner, INWARD.y));
    }
    return sum;
}
