// glTF's metallic-roughness material. A material's own shader may call these functions and
// change what they return.

#import framewright::anisotropy::sample_along_slant
#import framewright::brdf::{Surface, unlit_surface}
#import framewright::color::{largest_channel, luminance}
#import framewright::math::safe_normalize
#import framewright::mesh::MeshPoint
#ifdef SPRITE
#import framewright::sprite::{map_frame, within_frame}
#endif
#ifdef HAS_TEXTURE_TRANSFORMS
#import framewright::texture_transforms::texture_transform
#endif

struct StandardMaterial {
    color: vec4<f32>,
    emissive: vec3<f32>,
    unlit: u32,
    roughness: f32,
    metallic: f32,
    cutoff: f32,
    second_uv_mask: u32,
    uv_transform: vec4<f32>,
    uv_offset: vec2<f32>,
    normal_scale: f32,
    occlusion_strength: f32,
#ifdef EMULATE_ANISOTROPY
    extra_taps: u32,
#endif
#ifdef HAS_SPECULAR_GLOSSINESS
    layer_reflectance: vec3<f32>,
    layer_glossiness: f32,
#endif
#ifdef HAS_TRANSMISSION
    layer_transmission: f32,
#endif
}

var<storage> materials: array<StandardMaterial>;

var color_texture: texture_2d<f32>;
var color_sampler: sampler;
// A cut-out's colour texture again: with a sampler that keeps it sharp, and one that keeps its coverage.
var cutout_color_texture: texture_2d<f32>;
var cutout_color_sampler: sampler;
var cutout_mask_texture: texture_2d<f32>;
var cutout_mask_sampler: sampler;
var metallic_roughness_texture: texture_2d<f32>;
var metallic_roughness_sampler: sampler;
var normal_texture: texture_2d<f32>;
var normal_sampler: sampler;
var occlusion_texture: texture_2d<f32>;
var occlusion_sampler: sampler;
var emissive_texture: texture_2d<f32>;
var emissive_sampler: sampler;
var specular_glossiness_texture: texture_2d<f32>;
var specular_glossiness_sampler: sampler;
var transmission_texture: texture_2d<f32>;
var transmission_sampler: sampler;

// Each texture's bit in `second_uv_mask`.
const COLOR: u32 = 1u;
const METALLIC_ROUGHNESS: u32 = 2u;
const NORMAL: u32 = 4u;
const OCCLUSION: u32 = 8u;
const EMISSIVE: u32 = 16u;
const SPECULAR_GLOSSINESS: u32 = 32u;
const TRANSMISSION: u32 = 65536u;

const SOLID: f32 = 0.99;
// How much clear glass hides, in a pass that does not refract.
const GLASS_COVERAGE: f32 = 0.2;

// Applies the material's texture transform to a vertex. A fragment must not do this: lavapipe reads
// storage buffers as zero just outside a triangle, which would wreck the choice of mip level.
fn map_textures(vertex: MeshPoint) -> MeshPoint {
    let material = &materials[vertex.material];
    let transform = mat2x2(material.uv_transform.xy, material.uv_transform.zw);
    var point = vertex;
#ifdef SPRITE
    point = map_frame(point, vec2<f32>(textureDimensions(color_texture)));
#else
    point.uv = transform * point.uv + material.uv_offset;
#endif
    point.second_uv = transform * point.second_uv + material.uv_offset;
    point.second_uv_mask = material.second_uv_mask;
    return point;
}

fn uv_set(point: MeshPoint, texture_bit: u32) -> vec2<f32> {
    return select(point.uv, point.second_uv, (point.second_uv_mask & texture_bit) != 0u);
}

fn texture_uv(point: MeshPoint, texture_bit: u32) -> vec2<f32> {
#ifdef SPRITE
    return within_frame(point);
#else ifdef HAS_TEXTURE_TRANSFORMS
    return texture_transform(point.material, texture_bit) * vec3(uv_set(point, texture_bit), 1.0);
#else
    return uv_set(point, texture_bit);
#endif
}

fn sample_standard(point: MeshPoint, texture_bit: u32, picture: texture_2d<f32>, its_sampler: sampler) -> vec4<f32> {
    let uv = texture_uv(point, texture_bit);
#ifdef HAS_TEXTURE_TRANSFORMS
    // The slopes are taken before the transform, which comes from a storage buffer.
    let transform = texture_transform(point.material, texture_bit);
    let plain = uv_set(point, texture_bit);
    return textureSampleGrad(picture, its_sampler, uv, transform * vec3(dpdx(plain), 0.0), transform * vec3(dpdy(plain), 0.0));
#else ifdef EMULATE_ANISOTROPY
    let extra_taps = extractBits(materials[point.material].extra_taps, 4u * firstTrailingBit(texture_bit), 4u);
    return sample_along_slant(picture, its_sampler, uv, extra_taps + 1u);
#else
    return textureSample(picture, its_sampler, uv);
#endif
}

// The material's colour, times the vertex colour and the colour texture.
fn standard_color(point: MeshPoint) -> vec4<f32> {
    var color = materials[point.material].color * point.color;
#ifdef HAS_CUTOUT_COLOR_TEXTURE
    color *= vec4(
        sample_standard(point, COLOR, cutout_color_texture, cutout_color_sampler).rgb,
        textureSample(cutout_mask_texture, cutout_mask_sampler, texture_uv(point, COLOR)).a,
    );
#else ifdef HAS_COLOR_TEXTURE
    color *= sample_standard(point, COLOR, color_texture, color_sampler);
#endif
    return color;
}

fn standard_normal(point: MeshPoint) -> vec3<f32> {
#ifdef HAS_NORMAL_TEXTURE
    var bump = sample_standard(point, NORMAL, normal_texture, normal_sampler).xyz * 2.0 - 1.0;
    // A map of two channels, such as BC5, has no blue.
    bump.z = select(bump.z, sqrt(saturate(1.0 - dot(bump.xy, bump.xy))), bump.z == -1.0);
    let tilt = bump.xy * materials[point.material].normal_scale;
    let bitangent = cross(point.normal, point.tangent.xyz) * point.tangent.w;
    return safe_normalize(tilt.x * point.tangent.xyz + tilt.y * bitangent + bump.z * point.normal);
#else
    return point.normal;
#endif
}

fn standard_coverage(point: MeshPoint) -> f32 {
    let color = standard_color(point);
#ifdef HAS_SOLID_ALPHA
    var covered = 1.0;
#else ifdef HAS_MASKED_ALPHA
    var covered = step(materials[point.material].cutoff, color.a);
#else
    var covered = color.a;
#endif
#ifdef HAS_TRANSMISSION
#ifndef REFRACTS
    let seen = standard_surface(point);
    var clear = materials[point.material].layer_transmission * (1.0 - seen.metallic);
#ifdef HAS_TRANSMISSION_TEXTURE
    clear *= sample_standard(point, TRANSMISSION, transmission_texture, transmission_sampler).r;
#endif
    // Tinted and frosted glass hide more.
    covered *= mix(1.0, GLASS_COVERAGE, saturate(clear) * mix(0.4, 1.0, luminance(color.rgb)) * (1.0 - 0.4 * seen.roughness));
#endif
#endif
    return covered;
}

// The metallic-roughness surface that reflects what a specular-glossiness one does.
fn with_reflectance(matte: Surface, reflectance: vec3<f32>, glossiness: f32) -> Surface {
    let dielectric = 0.04;
    let diffuse = matte.base_color * (1.0 - largest_channel(reflectance)) / (1.0 - dielectric);
    // Solves diffuse = base * (1 - metallic) and reflectance = mix(dielectric, base, metallic).
    let b = luminance(diffuse) + luminance(reflectance) - 2.0 * dielectric;
    let c = min(dielectric - luminance(reflectance), 0.0);
    var out = matte;
    out.metallic = select(0.0, saturate((sqrt(b * b - 4.0 * dielectric * c) - b) / (2.0 * dielectric)), c < 0.0);
    out.base_color = saturate(diffuse + select(vec3(0.0), reflectance - dielectric * (1.0 - out.metallic), c < 0.0));
    out.roughness = 1.0 - glossiness;
    return out;
}

// The coverage below which a cut-out has a hole.
// With SPLIT_SPRITE, one pass draws what is solid of a sprite as a cut-out, and another blends the rest.
fn standard_cutoff(point: MeshPoint) -> f32 {
#ifdef SPLIT_SPRITE
    return SOLID;
#else
    return materials[point.material].cutoff;
#endif
}

fn standard_surface(point: MeshPoint) -> Surface {
    let material = &materials[point.material];
    var out: Surface;
    out.base_color = standard_color(point).rgb;
    out.normal = standard_normal(point);
    out.roughness = material.roughness;
    out.metallic = material.metallic;
    out.occlusion = 1.0;
    out.emissive = material.emissive;

#ifdef HAS_METALLIC_ROUGHNESS_TEXTURE
    let finish = sample_standard(point, METALLIC_ROUGHNESS, metallic_roughness_texture, metallic_roughness_sampler);
    out.roughness *= finish.g;
    out.metallic *= finish.b;
#endif
#ifdef HAS_SPECULAR_GLOSSINESS
    var gloss = vec4(material.layer_reflectance, material.layer_glossiness);
#ifdef HAS_SPECULAR_GLOSSINESS_TEXTURE
    gloss *= sample_standard(point, SPECULAR_GLOSSINESS, specular_glossiness_texture, specular_glossiness_sampler);
#endif
    out = with_reflectance(out, gloss.rgb, gloss.a);
#endif
#ifdef HAS_OCCLUSION_TEXTURE
    let baked = sample_standard(point, OCCLUSION, occlusion_texture, occlusion_sampler).r;
    out.occlusion = mix(1.0, baked, material.occlusion_strength);
#endif
#ifdef HAS_EMISSIVE_TEXTURE
    out.emissive *= sample_standard(point, EMISSIVE, emissive_texture, emissive_sampler).rgb;
#endif

    if material.unlit != 0u {
        return unlit_surface(out.base_color, out.normal);
    }
    return out;
}
