//! Materials, whether from a scene file or a model.

use std::path::PathBuf;

use framewright_model::{ColorSpace, MaterialClass, Queue, Table, TextureSet};

use crate::description::Params;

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
    pub cutoff: f32,
    pub unlit: bool,
    pub normal_scale: f32,
    pub occlusion_strength: f32,
    pub second_uv_mask: u8,
    pub uv_transform: [f32; 4],
    pub uv_offset: [f32; 2],
    pub queue: Queue,
    pub double_sided: bool,
    pub shader: Option<PathBuf>,
    pub textures: TextureSet,
    pub params: Params,
}

impl Default for Material {
    fn default() -> Self {
        Self {
            color: [1.0; 4],
            roughness: 0.5,
            metallic: 0.0,
            emissive: [0.0; 3],
            cutoff: 0.5,
            unlit: false,
            normal_scale: 1.0,
            occlusion_strength: 1.0,
            second_uv_mask: 0,
            uv_transform: [1.0, 0.0, 0.0, 1.0],
            uv_offset: [0.0; 2],
            queue: Queue::Opaque,
            double_sided: false,
            shader: None,
            textures: TextureSet::new(),
            params: Params::new(),
        }
    }
}

impl Material {
    pub fn class(&self) -> MaterialClass {
        let textures = self.textures.keys().cloned().collect();
        MaterialClass { queue: self.queue, shader: self.shader.clone(), textures }
    }

    pub fn has_normal_map(&self) -> bool {
        self.textures.contains_key("normal_texture")
    }

    pub fn write_row(&self, table: &mut Table, row: usize) {
        table.set("color", row, &self.color);
        table.set("roughness", row, &[self.roughness]);
        table.set("metallic", row, &[self.metallic]);
        table.set("emissive", row, &self.emissive);
        table.set("cutoff", row, &[self.cutoff]);
        table.set("unlit", row, &[self.unlit.into()]);
        table.set("normal_scale", row, &[self.normal_scale]);
        table.set("occlusion_strength", row, &[self.occlusion_strength]);
        table.set("second_uv_mask", row, &[self.second_uv_mask.into()]);
        table.set("uv_transform", row, &self.uv_transform);
        table.set("uv_offset", row, &self.uv_offset);
        self.params.iter().for_each(|(name, value)| table.set(name, row, value));
    }
}
