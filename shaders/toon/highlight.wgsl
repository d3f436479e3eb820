// The three kinds of highlight, as values for the specular ramp.

#import framewright::brdf::Surface
#import framewright::math::{safe_normalize, square}
#import framewright::mesh::MeshPoint
#import framewright::view::toward_camera
#import "controls.wgsl"::materials
#import "hair.wgsl"::{hair_band, strand_direction}

const ROUND: u32 = 0u;
const STRETCHED: u32 = 1u;
const HAIR: u32 = 2u;

var gloss_texture: texture_2d<f32>;
var gloss_sampler: sampler;

// All of a highlight that is the same for every light.
struct Sheen {
    mode: u32,
    color: vec3<f32>,
    gloss: f32,
    exponent: f32,
    normal: vec3<f32>,
    to_camera: vec3<f32>,
    // Along the tangent, and as long as the share of the half vector that is ignored that way.
    grain: vec3<f32>,
    band: f32,
}

// A control that is left negative follows the material's roughness and metalness.
fn or_else(control: f32, fallback: f32) -> f32 {
    return select(control, fallback, control < 0.0);
}

fn make_sheen(point: MeshPoint, seen: Surface) -> Sheen {
    let material = &materials[point.material];
    let strand = strand_direction(point);
    var sheen: Sheen;
    sheen.mode = material.specular_mode;
    sheen.normal = seen.normal;
    sheen.to_camera = toward_camera(point.position);
    sheen.exponent = or_else(material.specular_exponent, mix(90.0, 8.0, sqrt(seen.roughness)));

    // A plain surface shines only if it is smooth or metal.
    let polish = saturate((0.7 - seen.roughness) * 2.4 + seen.metallic * 0.5);
    sheen.gloss = or_else(material.gloss, select(1.0, polish, sheen.mode == ROUND));
#ifdef HAS_GLOSS_TEXTURE
    sheen.gloss *= textureSample(gloss_texture, gloss_sampler, point.uv).r;
#endif
    let glint = mix(0.16 + 0.5 * seen.base_color, 0.2 + seen.base_color, seen.metallic);
    sheen.color = select(material.specular_color, glint, material.specular_color.r < 0.0);

    if sheen.mode == STRETCHED {
        let tangent = safe_normalize(point.tangent.xyz - seen.normal * dot(point.tangent.xyz, seen.normal));
        sheen.grain = tangent * sqrt(1.0 - square(1.0 - saturate(material.anisotropy)));
    } else if sheen.mode == HAIR {
        sheen.band = hair_band(point, seen.normal, strand);
    }
    return sheen;
}

fn highlight(sheen: Sheen, to_light: vec3<f32>) -> f32 {
    if sheen.mode == HAIR {
        return sheen.band * sheen.gloss;
    }
    let half_way = safe_normalize(to_light + sheen.to_camera);
    let aligned = square(saturate(dot(sheen.normal, half_way))) + square(dot(sheen.grain, half_way));
    return pow(saturate(aligned), max(sheen.exponent, 1e-3) / 2.0) * sheen.gloss;
}
