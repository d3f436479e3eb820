// glTF's metallic-roughness material. A material's own shader may call these functions and
// change what they return.

#import framewright::anisotropy::sample_along_slant
#import framewright::brdf::{Surface, unlit_surface}
#import framewright::math::safe_normalize
#import framewright::mesh::MeshPoint
#ifdef SPRITE
#import framewright::sprite::{map_frame, within_frame}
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

// Each texture's bit in `second_uv_mask`.
const COLOR: u32 = 1u;
const METALLIC_ROUGHNESS: u32 = 2u;
const NORMAL: u32 = 4u;
const OCCLUSION: u32 = 8u;
const EMISSIVE: u32 = 16u;

const SOLID: f32 = 0.99;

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

fn texture_uv(point: MeshPoint, texture_bit: u32) -> vec2<f32> {
#ifdef SPRITE
    return within_frame(point);
#else
    return select(point.uv, point.second_uv, (point.second_uv_mask & texture_bit) != 0u);
#endif
}

fn sample_standard(point: MeshPoint, texture_bit: u32, picture: texture_2d<f32>, its_sampler: sampler) -> vec4<f32> {
    let uv = texture_uv(point, texture_bit);
#ifdef EMULATE_ANISOTROPY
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
    return standard_color(point).a;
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
