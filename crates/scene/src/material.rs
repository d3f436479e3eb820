//! Materials, whether from a scene file or a model.

use std::path::PathBuf;

use framewright_model::{ColorSpace, Filter, MaterialClass, Queue, Table, TextureSet};

use crate::{
    description::Params,
    images::{Purpose, last_covering_mip},
    motion::Keys,
    sprite::Page,
};

/// The standard textures, in the order of their bits in `second_uv_mask`.
pub(crate) const STANDARD_TEXTURES: [(&str, ColorSpace); 5] = [
    ("color_texture", ColorSpace::Srgb),
    ("metallic_roughness_texture", ColorSpace::Linear),
    ("normal_texture", ColorSpace::Linear),
    ("occlusion_texture", ColorSpace::Linear),
    ("emissive_texture", ColorSpace::Srgb),
];

const CUTOUT_TEXTURES: [&str; 2] = ["cutout_color_texture", "cutout_mask_texture"];

/// A column of materials and of objects: 1 in a frame in which a change of its values may have
/// moved a pattern across the surface.
pub(crate) const VALUES_CHANGED: &str = "values_changed";

pub(crate) const MATERIAL_COLUMNS: [(&str, usize); 12] = [
    (VALUES_CHANGED, 1),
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
    /// Its file has a cutoff, so a sprite's partly clear texels are cut and not blended.
    pub cutoff_is_set: bool,
    pub on_sprites: bool,
    pub partly_clear: bool,
    pub double_sided: bool,
    pub shader: Option<PathBuf>,
    /// The most metres that its shader moves a vertex, if that is known.
    pub reach: Option<f32>,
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
            cutoff_is_set: false,
            on_sprites: false,
            partly_clear: false,
            double_sided: false,
            shader: None,
            reach: None,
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
    pub fn showing(has_texture: impl Fn(&str) -> bool) -> Self {
        let mut material = Self::default();
        if has_texture("metallic_roughness_texture") {
            (material.metallic, material.roughness) = (1.0, 1.0);
        }
        if has_texture("emissive_texture") {
            material.emissive = [1.0; 3];
        }
        material
    }

    /// What the texture of this name is to it.
    pub fn purpose_of(&self, texture: &str) -> Purpose {
        match self.queue {
            _ if texture != "color_texture" => Purpose::Data,
            Queue::Opaque => Purpose::Data,
            // Mips can keep the coverage of only one cutoff.
            Queue::Cutout if !self.keys.moves("cutoff") && !self.keys.fades("color") => {
                Purpose::Cutout { cutoff: (self.cutoff / self.color[3] * 255.0).ceil() as u8 }
            }
            Queue::Cutout | Queue::Blended => Purpose::Blended,
        }
    }

    /// Each mip of a cut-out's texture covers as much as the picture does, but anisotropic samples
    /// thin it out, and a mix of two mips does a little. So its colour and its mask each get a
    /// sampler of their own, and the texture itself one that serves for both.
    pub fn split_cutout_texture(&mut self) {
        let is_cutout = matches!(self.purpose_of("color_texture"), Purpose::Cutout { .. });
        let texture = self.textures.get_mut("color_texture");
        let Some(both) = texture.filter(|it| is_cutout && it.image.mips.len() > 1) else { return };
        let color = both.clone();
        both.sampler.anisotropy = 1;
        let mut mask = both.clone();
        mask.sampler.between_mips = Filter::Nearest;
        mask.sampler.last_mip = last_covering_mip(mask.image.size);
        self.textures.extend(CUTOUT_TEXTURES.map(String::from).into_iter().zip([color, mask]));
    }

    /// As it is on sprites that show this page, and whose tint `fades` or not.
    pub fn on_sheet(mut self, page: &Page, fades: bool) -> Self {
        self.textures.retain(|name, _| !CUTOUT_TEXTURES.contains(&name.as_str()));
        self.textures.extend(page.textures.clone());
        if page.textures.contains_key("emissive_texture") && self.emissive == [0.0; 3] {
            self.emissive = [1.0; 3];
        }
        let queue = match self.queue {
            chosen if self.queue_is_set => chosen,
            Queue::Opaque if !fades => Queue::Cutout,
            _ => Queue::Blended,
        };
        let is_free = !self.queue_is_set && !self.cutoff_is_set;
        let partly_clear = page.is_partly_clear && is_free && queue == Queue::Cutout;
        Self { queue, double_sided: true, on_sprites: true, partly_clear, ..self }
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
            partly_clear: self.partly_clear,
            has_reach: self.reach.is_some(),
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
