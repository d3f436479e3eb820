// What glTF's material extensions say about a point, beyond its `Surface`.

#import framewright::math::safe_normalize
#import framewright::mesh::MeshPoint
#import framewright::standard::sample_standard

// Directions are in world space.
struct Layers {
    specular: f32,
    specular_color: vec3<f32>,
    ior: f32,
    clearcoat: f32,
    clearcoat_roughness: f32,
    clearcoat_normal: vec3<f32>,
    sheen_color: vec3<f32>,
    sheen_roughness: f32,
    anisotropy: f32,
    anisotropy_direction: vec3<f32>,    // along which the highlight is drawn out
    iridescence: f32,
    iridescence_ior: f32,
    iridescence_thickness: f32,         // nanometres
    transmission: f32,
    thickness: f32,                     // before the object's transform; 0 for a thin wall
    attenuation_color: vec3<f32>,       // what is left of white after `attenuation_distance`
    attenuation_distance: f32,          // metres; 0 for a clear volume
    dispersion: f32,
    diffuse_transmission: f32,
    diffuse_transmission_color: vec3<f32>,
}

struct LayerValues {
    unlit: u32,
#ifdef HAS_SPECULAR
    layer_specular: f32,
    layer_specular_color: vec3<f32>,
#endif
#ifdef HAS_IOR
    layer_ior: f32,
#endif
#ifdef HAS_CLEARCOAT
    layer_clearcoat: f32,
    layer_clearcoat_roughness: f32,
    layer_clearcoat_normal_scale: f32,
#endif
#ifdef HAS_SHEEN
    layer_sheen_color: vec3<f32>,
    layer_sheen_roughness: f32,
#endif
#ifdef HAS_ANISOTROPY
    layer_anisotropy: f32,
    layer_anisotropy_radians: f32,
#endif
#ifdef HAS_IRIDESCENCE
    layer_iridescence: f32,
    layer_iridescence_ior: f32,
    layer_iridescence_thinnest: f32,
    layer_iridescence_thickness: f32,
#endif
#ifdef HAS_TRANSMISSION
    layer_transmission: f32,
#endif
#ifdef HAS_VOLUME
    layer_thickness: f32,
    layer_attenuation_color: vec3<f32>,
    layer_attenuation_distance: f32,
#endif
#ifdef HAS_DISPERSION
    layer_dispersion: f32,
#endif
#ifdef HAS_DIFFUSE_TRANSMISSION
    layer_diffuse_transmission: f32,
    layer_diffuse_transmission_color: vec3<f32>,
#endif
}

var<storage> materials: array<LayerValues>;

var specular_texture: texture_2d<f32>;
var specular_sampler: sampler;
var specular_color_texture: texture_2d<f32>;
var specular_color_sampler: sampler;
var clearcoat_texture: texture_2d<f32>;
var clearcoat_sampler: sampler;
var clearcoat_roughness_texture: texture_2d<f32>;
var clearcoat_roughness_sampler: sampler;
var clearcoat_normal_texture: texture_2d<f32>;
var clearcoat_normal_sampler: sampler;
var sheen_color_texture: texture_2d<f32>;
var sheen_color_sampler: sampler;
var sheen_roughness_texture: texture_2d<f32>;
var sheen_roughness_sampler: sampler;
var anisotropy_texture: texture_2d<f32>;
var anisotropy_sampler: sampler;
var iridescence_texture: texture_2d<f32>;
var iridescence_sampler: sampler;
var iridescence_thickness_texture: texture_2d<f32>;
var iridescence_thickness_sampler: sampler;
var transmission_texture: texture_2d<f32>;
var transmission_sampler: sampler;
var thickness_texture: texture_2d<f32>;
var thickness_sampler: sampler;
var diffuse_transmission_texture: texture_2d<f32>;
var diffuse_transmission_sampler: sampler;
var diffuse_transmission_color_texture: texture_2d<f32>;
var diffuse_transmission_color_sampler: sampler;

// From along the tangent, the bitangent and the normal, to a direction in the world.
fn along_surface(point: MeshPoint, direction: vec3<f32>) -> vec3<f32> {
    let bitangent = cross(point.normal, point.tangent.xyz) * point.tangent.w;
    return safe_normalize(mat3x3(point.tangent.xyz, bitangent, point.normal) * direction);
}

// From the material's values and textures. A layer that it lacks does nothing.
fn standard_layers(point: MeshPoint) -> Layers {
    let values = &materials[point.material];
    var out: Layers;
    out.specular = 1.0;
    out.specular_color = vec3(1.0);
    out.ior = 1.5;
    out.clearcoat_normal = point.normal;

#ifdef HAS_SPECULAR
    out.specular = values.layer_specular;
    out.specular_color = values.layer_specular_color;
#ifdef HAS_SPECULAR_TEXTURE
    out.specular *= sample_standard(point, 1u << 6u, specular_texture, specular_sampler).a;
#endif
#ifdef HAS_SPECULAR_COLOR_TEXTURE
    out.specular_color *= sample_standard(point, 1u << 7u, specular_color_texture, specular_color_sampler).rgb;
#endif
#endif

#ifdef HAS_IOR
    out.ior = values.layer_ior;
#endif

#ifdef HAS_CLEARCOAT
    out.clearcoat = values.layer_clearcoat;
    out.clearcoat_roughness = values.layer_clearcoat_roughness;
#ifdef HAS_CLEARCOAT_TEXTURE
    out.clearcoat *= sample_standard(point, 1u << 8u, clearcoat_texture, clearcoat_sampler).r;
#endif
#ifdef HAS_CLEARCOAT_ROUGHNESS_TEXTURE
    out.clearcoat_roughness *= sample_standard(point, 1u << 9u, clearcoat_roughness_texture, clearcoat_roughness_sampler).g;
#endif
#ifdef HAS_CLEARCOAT_NORMAL_TEXTURE
    let bump = sample_standard(point, 1u << 10u, clearcoat_normal_texture, clearcoat_normal_sampler).xyz * 2.0 - 1.0;
    out.clearcoat_normal = along_surface(point, vec3(bump.xy * values.layer_clearcoat_normal_scale, bump.z));
#endif
#endif

#ifdef HAS_SHEEN
    out.sheen_color = values.layer_sheen_color;
    out.sheen_roughness = values.layer_sheen_roughness;
#ifdef HAS_SHEEN_COLOR_TEXTURE
    out.sheen_color *= sample_standard(point, 1u << 11u, sheen_color_texture, sheen_color_sampler).rgb;
#endif
#ifdef HAS_SHEEN_ROUGHNESS_TEXTURE
    out.sheen_roughness *= sample_standard(point, 1u << 12u, sheen_roughness_texture, sheen_roughness_sampler).a;
#endif
#endif

#ifdef HAS_ANISOTROPY
    out.anisotropy = values.layer_anisotropy;
    var grain = vec2(cos(values.layer_anisotropy_radians), sin(values.layer_anisotropy_radians));
#ifdef HAS_ANISOTROPY_TEXTURE
    let combed = sample_standard(point, 1u << 13u, anisotropy_texture, anisotropy_sampler).rgb;
    grain = mat2x2(grain, vec2(-grain.y, grain.x)) * (combed.rg * 2.0 - 1.0);
    out.anisotropy *= combed.b;
#endif
    out.anisotropy_direction = along_surface(point, vec3(grain, 0.0));
#endif

#ifdef HAS_IRIDESCENCE
    out.iridescence = values.layer_iridescence;
    out.iridescence_ior = values.layer_iridescence_ior;
    out.iridescence_thickness = values.layer_iridescence_thickness;
#ifdef HAS_IRIDESCENCE_TEXTURE
    out.iridescence *= sample_standard(point, 1u << 14u, iridescence_texture, iridescence_sampler).r;
#endif
#ifdef HAS_IRIDESCENCE_THICKNESS_TEXTURE
    let share = sample_standard(point, 1u << 15u, iridescence_thickness_texture, iridescence_thickness_sampler).g;
    out.iridescence_thickness = mix(values.layer_iridescence_thinnest, out.iridescence_thickness, share);
#endif
#endif

#ifdef HAS_TRANSMISSION
    out.transmission = values.layer_transmission;
#ifdef HAS_TRANSMISSION_TEXTURE
    out.transmission *= sample_standard(point, 1u << 16u, transmission_texture, transmission_sampler).r;
#endif
#endif

#ifdef HAS_VOLUME
    out.thickness = values.layer_thickness;
    out.attenuation_color = values.layer_attenuation_color;
    out.attenuation_distance = values.layer_attenuation_distance;
#ifdef HAS_THICKNESS_TEXTURE
    out.thickness *= sample_standard(point, 1u << 17u, thickness_texture, thickness_sampler).g;
#endif
#endif

#ifdef HAS_DISPERSION
    out.dispersion = values.layer_dispersion;
#endif

#ifdef HAS_DIFFUSE_TRANSMISSION
    out.diffuse_transmission = values.layer_diffuse_transmission;
    out.diffuse_transmission_color = values.layer_diffuse_transmission_color;
#ifdef HAS_DIFFUSE_TRANSMISSION_TEXTURE
    out.diffuse_transmission *= sample_standard(point, 1u << 18u, diffuse_transmission_texture, diffuse_transmission_sampler).a;
#endif
#ifdef HAS_DIFFUSE_TRANSMISSION_COLOR_TEXTURE
    out.diffuse_transmission_color *= sample_standard(point, 1u << 19u, diffuse_transmission_color_texture, diffuse_transmission_color_sampler).rgb;
#endif
#endif
    return out;
}
