// Adds up the lights at each probe, for the art there to pass on.

#import framewright::color::clamp_hdr
#import framewright::lights::SUN
#import framewright::view::view
#import "../lamp.wgsl"::{Quad, arrival, lights, quad_corner, quad_point}
#import "../shadow.wgsl"::{ShadowRay, light_seen}
#import "../sun_shadow.wgsl"::ends_in_occluder
#import "lattice.wgsl"::{cell_count, is_probe, node_pixel}

struct Params {
    shadow_strength: f32,
}

var<uniform> params: Params;

@vertex
fn vertex_main(@builtin(vertex_index) index: u32, @builtin(instance_index) row: u32) -> Quad {
    var quad = quad_point(row, quad_corner(index), view.clip_from_world);
    if lights[row].kind != SUN {
        let pixel = (quad.clip.xy * vec2(0.5, -0.5) + 0.5) * view.size;
        let texel = 0.5 * (pixel - 0.5 - vec2<f32>(node_pixel(vec2(0)))) + 0.5;
        quad.clip = vec4((texel / vec2<f32>(cell_count() + 1) - 0.5) * vec2(2.0, -2.0), 0.0, 1.0);
    }
    return quad;
}

@fragment
fn fragment_main(quad: Quad) -> @location(0) vec4<f32> {
    let light = lights[quad.row];
    let texel = vec2<i32>(quad.clip.xy);
    let arriving = arrival(light, quad.radiance, quad.local, 0.0);
    var share = arriving.share;
    if share <= 0.0 || !is_probe(texel) {
        return vec4(0.0);
    }
#ifdef SHADOWS
    if light.shadows != 0.0 {
        let pixel = vec2<f32>(node_pixel(texel)) + 0.5;
        let end = pixel + arriving.over_ground * vec2(1.0, -1.0) / view.texel_size;
        let ray = ShadowRay(pixel, end, 0.0, light.softness / view.texel_size);
        let is_behind = light.kind == SUN && ends_in_occluder(ray, view.size);
        share *= mix(1.0, select(light_seen(ray, view.size), 0.0, is_behind), params.shadow_strength);
    }
#endif
    return vec4(clamp_hdr(arriving.color * share), 0.0);
}
