//! Materials, whether from a scene file or a model.

use std::path::PathBuf;

use framewright_model::{ColorSpace, MaterialClass, Queue, Table, TextureSet};

use crate::{description::Params, motion::Keys};

/// The standard textures, in the order of their bits in `second_uv_mask`.
pub(crate) const STANDARD_TEXTURES: [(&str, ColorSpace); 5] = [
    ("color_texture", ColorSpace::Srgb),
    ("metallic_roughness_texture", ColorSpace::Linear),
    ("normal_texture", ColorSpace::Linear),
    ("occlusion_texture", ColorSpace::Linear),
    ("emissive_texture", ColorSpace::Srgb),
];

pub(crate) const MATERIAL_COLUMNS: [(&str, usize); 11] = [
    ("color", 4),
    ("roughness", 1),
    ("metallic", 1),
    ("emissive", 3),
    ("cutoff", 1),
    ("unlit", 1),
    ("normal_scale", 1),
    ("occlusion_strength", 1),
    ("second_uv_mask", 1),
    ("uv_transform", 4),
    ("uv_offset", 2),
];

#[derive(Clone, Debug)]
pub(crate) struct Material {
    pub color: [f32; 4],
    pub roughness: f32,
    pub metallic: f32,
    pub emissive: [f32; 3],
    pub emissive_strength: f32,
    pub cutoff: f32,
    pub unlit: bool,
    pub normal_scale: f32,
    pub occlusion_strength: f32,
    pub second_uv_mask: u8,
    pub uv_transform: [f32; 4],
    pub uv_offset: [f32; 2],
    pub queue: Queue,
    /// Its file chose the queue, so a sprite keeps it.
    pub queue_is_set: bool,
    pub on_sprites: bool,
    pub double_sided: bool,
    pub shader: Option<PathBuf>,
    pub textures: TextureSet,
    /// They may stand in for standard columns.
    pub params: Params,
    pub keys: Keys,
}

impl Default for Material {
    fn default() -> Self {
        Self {
            color: [1.0; 4],
            roughness: 0.5,
            metallic: 0.0,
            emissive: [0.0; 3],
            emissive_strength: 1.0,
            cutoff: 0.5,
            unlit: false,
            normal_scale: 1.0,
            occlusion_strength: 1.0,
            second_uv_mask: 0,
            uv_transform: [1.0, 0.0, 0.0, 1.0],
            uv_offset: [0.0; 2],
            queue: Queue::Opaque,
            queue_is_set: false,
            on_sprites: false,
            double_sided: false,
            shader: None,
            textures: TextureSet::new(),
            params: Params::default(),
            keys: Keys::default(),
        }
    }
}

/// What shaders call a material's texture.
pub(crate) fn texture_name(key: &str) -> String {
    format!("{}_texture", key.strip_suffix("_texture").unwrap_or(key))
}

impl Material {
    /// Factors multiply their textures, so these ones let their textures through.
    pub fn showing(textures: TextureSet) -> Self {
        let mut material = Self { textures, ..Self::default() };
        if material.textures.contains_key("metallic_roughness_texture") {
            (material.metallic, material.roughness) = (1.0, 1.0);
        }
        if material.textures.contains_key("emissive_texture") {
            material.emissive = [1.0; 3];
        }
        material
    }

    /// As it is on sprites that show these textures, and whose tint `fades` or not.
    pub fn on_sheet(mut self, page: &TextureSet, fades: bool) -> Self {
        self.textures.extend(page.clone());
        if page.contains_key("emissive_texture") && self.emissive == [0.0; 3] {
            self.emissive = [1.0; 3];
        }
        let queue = match self.queue {
            chosen if self.queue_is_set => chosen,
            Queue::Opaque if !fades => Queue::Cutout,
            _ => Queue::Blended,
        };
        Self { queue, double_sided: true, on_sprites: true, ..self }
    }

    /// Sets one of the keys that a scene file has for it, or a param.
    pub fn set(&mut self, key: &str, value: &[f32]) {
        match key {
            _ if self.params.has(key) => self.params.set(key, value),
            "color" => self.color.copy_from_slice(value),
            "roughness" => self.roughness = value[0],
            "metallic" => self.metallic = value[0],
            "emissive" => self.emissive.copy_from_slice(value),
            "emissive_strength" => self.emissive_strength = value[0],
            "cutoff" => self.cutoff = value[0],
            "uv_scale" => self.uv_transform = [value[0], 0.0, 0.0, value[1]],
            _ => self.uv_offset.copy_from_slice(value),
        }
    }

    pub fn class(&self) -> MaterialClass {
        let textures = self.textures.keys().cloned().collect();
        MaterialClass {
            queue: self.queue,
            shader: self.shader.clone(),
            textures,
            sprite: self.on_sprites,
        }
    }

    pub fn has_normal_map(&self) -> bool {
        self.textures.contains_key("normal_texture")
    }

    pub fn write_row(&self, table: &mut Table, row: usize) {
        table.set("color", row, &self.color);
        table.set("roughness", row, &[self.roughness]);
        table.set("metallic", row, &[self.metallic]);
        table.set("emissive", row, &self.emissive.map(|channel| channel * self.emissive_strength));
        table.set("cutoff", row, &[self.cutoff]);
        table.set("unlit", row, &[self.unlit.into()]);
        table.set("normal_scale", row, &[self.normal_scale]);
        table.set("occlusion_strength", row, &[self.occlusion_strength]);
        table.set("second_uv_mask", row, &[self.second_uv_mask.into()]);
        table.set("uv_transform", row, &self.uv_transform);
        table.set("uv_offset", row, &self.uv_offset);
        self.params.write_row(table, row);
    }
}
