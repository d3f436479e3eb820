//! What glTF's extensions add to a material, as ordinary values and textures. Shaders give them meaning.

use framewright_model::ColorSpace::{self, Linear, Srgb};

use super::Pbr;

/// What the name of each of a layer's values starts with.
pub const LAYER_PREFIX: &str = "layer_";
/// The feature of a material that has any layer.
const ANY_LAYER: &str = "layers";

pub struct Layer {
    /// The feature that its materials have.
    pub name: &'static str,
    pub extension: &'static str,
    /// If the first is zero by default, the layer does nothing while it stays so.
    pub values: &'static [LayerValue],
    pub textures: &'static [LayerTexture],
}

pub struct LayerValue {
    pub key: &'static str,
    /// Where glTF has it, within the extension.
    pub path: &'static str,
    pub default: &'static [f32],
}

/// Its name for shaders, its key within the extension, and how its numbers are meant.
pub type LayerTexture = (&'static str, &'static str, ColorSpace);

const fn value(key: &'static str, path: &'static str, default: &'static [f32]) -> LayerValue {
    LayerValue { key, path, default }
}

/// The textures' bits in `second_uv_mask` follow the standard ones', in this order.
pub const LAYERS: [Layer; 11] = [
    Layer {
        name: "specular_glossiness",
        extension: "KHR_materials_pbrSpecularGlossiness",
        values: &[
            value("reflectance", "specularFactor", &[1.0; 3]),
            value("glossiness", "glossinessFactor", &[1.0]),
        ],
        textures: &[("specular_glossiness_texture", "specularGlossinessTexture", Srgb)],
    },
    Layer {
        name: "specular",
        extension: "KHR_materials_specular",
        values: &[
            value("specular", "specularFactor", &[1.0]),
            value("specular_color", "specularColorFactor", &[1.0; 3]),
        ],
        textures: &[
            ("specular_texture", "specularTexture", Linear),
            ("specular_color_texture", "specularColorTexture", Srgb),
        ],
    },
    Layer {
        name: "ior",
        extension: "KHR_materials_ior",
        values: &[value("ior", "ior", &[1.5])],
        textures: &[],
    },
    Layer {
        name: "clearcoat",
        extension: "KHR_materials_clearcoat",
        values: &[
            value("clearcoat", "clearcoatFactor", &[0.0]),
            value("clearcoat_roughness", "clearcoatRoughnessFactor", &[0.0]),
            value("clearcoat_normal_scale", "clearcoatNormalTexture/scale", &[1.0]),
        ],
        textures: &[
            ("clearcoat_texture", "clearcoatTexture", Linear),
            ("clearcoat_roughness_texture", "clearcoatRoughnessTexture", Linear),
            ("clearcoat_normal_texture", "clearcoatNormalTexture", Linear),
        ],
    },
    Layer {
        name: "sheen",
        extension: "KHR_materials_sheen",
        values: &[
            value("sheen_color", "sheenColorFactor", &[0.0; 3]),
            value("sheen_roughness", "sheenRoughnessFactor", &[0.0]),
        ],
        textures: &[
            ("sheen_color_texture", "sheenColorTexture", Srgb),
            ("sheen_roughness_texture", "sheenRoughnessTexture", Linear),
        ],
    },
    Layer {
        name: "anisotropy",
        extension: "KHR_materials_anisotropy",
        values: &[
            value("anisotropy", "anisotropyStrength", &[0.0]),
            value("anisotropy_radians", "anisotropyRotation", &[0.0]),
        ],
        textures: &[("anisotropy_texture", "anisotropyTexture", Linear)],
    },
    Layer {
        name: "iridescence",
        extension: "KHR_materials_iridescence",
        values: &[
            value("iridescence", "iridescenceFactor", &[0.0]),
            value("iridescence_ior", "iridescenceIor", &[1.3]),
            value("iridescence_thinnest", "iridescenceThicknessMinimum", &[100.0]),
            value("iridescence_thickness", "iridescenceThicknessMaximum", &[400.0]),
        ],
        textures: &[
            ("iridescence_texture", "iridescenceTexture", Linear),
            ("iridescence_thickness_texture", "iridescenceThicknessTexture", Linear),
        ],
    },
    Layer {
        name: "transmission",
        extension: "KHR_materials_transmission",
        values: &[value("transmission", "transmissionFactor", &[0.0])],
        textures: &[("transmission_texture", "transmissionTexture", Linear)],
    },
    Layer {
        name: "volume",
        extension: "KHR_materials_volume",
        values: &[
            value("thickness", "thicknessFactor", &[0.0]),
            value("attenuation_color", "attenuationColor", &[1.0; 3]),
            // glTF's default is infinite.
            value("attenuation_distance", "attenuationDistance", &[0.0]),
        ],
        textures: &[("thickness_texture", "thicknessTexture", Linear)],
    },
    Layer {
        name: "dispersion",
        extension: "KHR_materials_dispersion",
        values: &[value("dispersion", "dispersion", &[0.0])],
        textures: &[],
    },
    Layer {
        name: "diffuse_transmission",
        extension: "KHR_materials_diffuse_transmission",
        values: &[
            value("diffuse_transmission", "diffuseTransmissionFactor", &[0.0]),
            value("diffuse_transmission_color", "diffuseTransmissionColorFactor", &[1.0; 3]),
        ],
        textures: &[
            ("diffuse_transmission_texture", "diffuseTransmissionTexture", Linear),
            ("diffuse_transmission_color_texture", "diffuseTransmissionColorTexture", Srgb),
        ],
    },
];

impl LayerValue {
    pub fn column(&self) -> String {
        format!("{LAYER_PREFIX}{}", self.key)
    }

    /// The one that has this key, with its layer.
    pub fn find(key: &str) -> Option<(&'static Layer, &'static Self)> {
        LAYERS.iter().find_map(|layer| Some((layer, layer.values.iter().find(|it| it.key == key)?)))
    }
}

impl Pbr {
    /// Gives it a layer, with the default for each value that it lacks.
    pub fn add_layer(&mut self, layer: &Layer) {
        self.features.extend([layer.name, ANY_LAYER]);
        for value in layer.values {
            self.values.entry(value.column()).or_insert_with(|| value.default.to_vec());
        }
    }

    /// What lets light through is drawn after all that is solid, whatever its alpha means.
    pub fn queue_if_glass(&mut self) {
        use framewright_model::Queue::{Blended, Cutout, Opaque};
        if self.features.contains("transmission") {
            match std::mem::replace(&mut self.queue, Blended) {
                Opaque => _ = self.features.insert("solid_alpha"),
                Cutout => _ = self.features.insert("masked_alpha"),
                Blended => {}
            }
        }
    }

    /// Whether its shading depends on which way its texture coordinates run.
    pub fn needs_tangents(&self) -> bool {
        let mut maps = ["normal_texture", "clearcoat_normal_texture"].into_iter();
        self.features.contains("anisotropy") || maps.any(|name| self.textures.contains_key(name))
    }
}
