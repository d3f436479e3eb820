// For a material whose textures do not share one transform.

struct TextureTransforms {
    color_texture_transform: mat3x2<f32>,
    metallic_roughness_texture_transform: mat3x2<f32>,
    normal_texture_transform: mat3x2<f32>,
    occlusion_texture_transform: mat3x2<f32>,
    emissive_texture_transform: mat3x2<f32>,
    specular_glossiness_texture_transform: mat3x2<f32>,
    specular_texture_transform: mat3x2<f32>,
    specular_color_texture_transform: mat3x2<f32>,
    clearcoat_texture_transform: mat3x2<f32>,
    clearcoat_roughness_texture_transform: mat3x2<f32>,
    clearcoat_normal_texture_transform: mat3x2<f32>,
    sheen_color_texture_transform: mat3x2<f32>,
    sheen_roughness_texture_transform: mat3x2<f32>,
    anisotropy_texture_transform: mat3x2<f32>,
    iridescence_texture_transform: mat3x2<f32>,
    iridescence_thickness_texture_transform: mat3x2<f32>,
    transmission_texture_transform: mat3x2<f32>,
    thickness_texture_transform: mat3x2<f32>,
    diffuse_transmission_texture_transform: mat3x2<f32>,
    diffuse_transmission_color_texture_transform: mat3x2<f32>,
}

var<storage> materials: array<TextureTransforms>;

// `texture_bit` is the texture's in `second_uv_mask`.
fn texture_transform(material: u32, texture_bit: u32) -> mat3x2<f32> {
    let own = &materials[material];
    switch firstTrailingBit(texture_bit) {
        default { return own.color_texture_transform; }
        case 1u { return own.metallic_roughness_texture_transform; }
        case 2u { return own.normal_texture_transform; }
        case 3u { return own.occlusion_texture_transform; }
        case 4u { return own.emissive_texture_transform; }
        case 5u { return own.specular_glossiness_texture_transform; }
        case 6u { return own.specular_texture_transform; }
        case 7u { return own.specular_color_texture_transform; }
        case 8u { return own.clearcoat_texture_transform; }
        case 9u { return own.clearcoat_roughness_texture_transform; }
        case 10u { return own.clearcoat_normal_texture_transform; }
        case 11u { return own.sheen_color_texture_transform; }
        case 12u { return own.sheen_roughness_texture_transform; }
        case 13u { return own.anisotropy_texture_transform; }
        case 14u { return own.iridescence_texture_transform; }
        case 15u { return own.iridescence_thickness_texture_transform; }
        case 16u { return own.transmission_texture_transform; }
        case 17u { return own.thickness_texture_transform; }
        case 18u { return own.diffuse_transmission_texture_transform; }
        case 19u { return own.diffuse_transmission_color_texture_transform; }
    }
}
