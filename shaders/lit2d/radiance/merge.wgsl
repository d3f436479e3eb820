// Makes the cones of cascade LEVEL, each from two narrower ones of the cascade above.

#import "cascade.wgsl"::{Entry, cone_along, entry_at, load_cone, load_ray, ray_angle, ray_offset}

const LEVEL: u32 = #{LEVEL}u;
const ABOVE: u32 = LEVEL + 1u;

var rays: texture_2d<f32>;
var longer_rays: texture_2d<f32>;
var narrower: texture_2d<f32>;

fn narrow_cone(entry: Entry, probe: vec2<i32>, cone: i32, sine: f32) -> vec4<f32> {
#ifdef TOP
    // The last cones see no farther than the rays at their edges.
    let edges = load_ray(longer_rays, entry.quarter, ABOVE, probe, cone) + load_ray(longer_rays, entry.quarter, ABOVE, probe, cone + 1);
    return cone_along(0.5 * edges, vec4(0.0), sine);
#else
    return load_cone(narrower, entry.quarter, ABOVE, probe, cone);
#endif
}

// The half of a cone that lies along one of its edges, 0 or 1.
fn half_cone(entry: Entry, edge: i32, sine: f32) -> vec4<f32> {
    let ray = entry.index + edge;
    let cone = 2 * entry.index + edge;
    let is_between_columns = ((entry.probe.x >> LEVEL) & 1) == 1;
    if is_between_columns {
        let beyond = narrow_cone(entry, entry.probe + ray_offset(LEVEL, ray), cone, sine);
        return cone_along(load_ray(rays, entry.quarter, LEVEL, entry.probe, ray), beyond, sine);
    }
    // Its own column's cone alone would be sharper than its neighbours', which would show as stripes.
    let beyond = narrow_cone(entry, entry.probe + ray_offset(ABOVE, 2 * ray), cone, sine);
    let by_next = cone_along(load_ray(longer_rays, entry.quarter, ABOVE, entry.probe, 2 * ray), beyond, sine);
    return 0.5 * (narrow_cone(entry, entry.probe, cone, sine) + by_next);
}

@fragment
fn main(@builtin(position) pixel: vec4<f32>) -> @location(0) vec4<f32> {
    let entry = entry_at(vec2<i32>(pixel.xy), LEVEL, 1 << LEVEL);
    if !entry.exists {
        return vec4(0.0);
    }
    let first = ray_angle(ABOVE, 2 * entry.index);
    let middle = ray_angle(ABOVE, 2 * entry.index + 1);
    let last = ray_angle(ABOVE, 2 * entry.index + 2);
    let low = half_cone(entry, 0, sin(0.5 * (first + middle)));
    let high = half_cone(entry, 1, sin(0.5 * (middle + last)));
    return mix(low, high, (last - middle) / (last - first));
}
