// What a sprite shows before it is lit.

#import framewright::color::clamp_hdr
#import framewright::material::{coverage, cut_out, surface}
#import framewright::mesh::{MeshPoint, seen_side}
#import framewright::standard::texture_uv

struct Material {
    glow: f32,
    glow_channel: u32,
}

var<storage> materials: array<Material>;
var glow_texture: texture_2d<f32>;
var nearest_repeat: sampler;

// Each is blended by its alpha.
struct Painted {
    @location(0) albedo: vec4<f32>,
    @location(1) emissive: vec4<f32>,
    @location(2) normal: vec4<f32>,
    @location(3) stance: vec4<f32>,
}

// How brightly the sprite shines in its own colours: everywhere, or where a channel of a mask says.
fn glow(point: MeshPoint) -> f32 {
    let material = materials[point.material];
    let mask = textureSampleLevel(glow_texture, nearest_repeat, texture_uv(point, 0u), 0.0);
    return material.glow * mask[min(material.glow_channel, 3u)];
}

fn paint(interpolated: MeshPoint, front_facing: bool, stance: vec3<f32>) -> Painted {
    let point = seen_side(interpolated, front_facing);
    let seen = surface(point);
#ifdef QUEUE_BLENDED
    let alpha = saturate(coverage(point));
#else
    let alpha = 1.0;
#endif
    cut_out(point);
    return Painted(
        vec4(seen.base_color, alpha),
        vec4(clamp_hdr(seen.emissive + seen.base_color * glow(point)), alpha),
        vec4(seen.normal, alpha),
        vec4(stance, alpha),
    );
}
