// What paint.wgsl needs to know of a surface.

#import framewright::material::surface
#import framewright::mesh::MeshPoint
#import "overbright.wgsl"::packed
#import "solid.wgsl"::keep_if_solid

struct Recorded {
    @location(0) base_color: vec4<f32>,     // alpha is the occlusion
    @location(1) normal: vec4<f32>,
    @location(2) glow: vec4<f32>,
}

fn record(point: MeshPoint) -> Recorded {
    let seen = surface(point);
    keep_if_solid(point);
    return Recorded(vec4(seen.base_color, seen.occlusion), vec4(seen.normal * 0.5 + 0.5, 1.0), packed(seen.emissive));
}
