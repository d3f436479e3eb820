//! Materials, whether from a scene file or a model.

use std::path::PathBuf;

use framewright_assets::{
    Purpose,
    model::{CUTOUT_TEXTURES, Pbr},
};
use framewright_model::{MaterialClass, Queue, Table};

use crate::{description::Params, motion::Keys, sprite::Page};

/// A column of materials and of objects: 1 in a frame in which a change of its values may have
/// moved a pattern across the surface.
pub(crate) const VALUES_CHANGED: &str = "values_changed";

pub(crate) const MATERIAL_COLUMNS: [(&str, usize); 13] = [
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
    ("extra_taps", 1),
    ("uv_transform", 4),
    ("uv_offset", 2),
];

#[derive(Clone, Debug)]
pub(crate) struct Material {
    pub pbr: Pbr,
    pub emissive_strength: f32,
    /// Its file chose the queue, so a sprite keeps it.
    pub queue_is_set: bool,
    /// Its file has a cutoff, so a sprite's partly clear texels are cut and not blended.
    pub cutoff_is_set: bool,
    pub on_sprites: bool,
    pub partly_clear: bool,
    pub shader: Option<PathBuf>,
    /// The most metres that its shader moves a vertex, if that is known.
    pub reach: Option<f32>,
    /// They may stand in for standard columns.
    pub params: Params,
    pub keys: Keys,
}

impl Default for Material {
    fn default() -> Self {
        Self {
            pbr: Pbr::default(),
            emissive_strength: 1.0,
            queue_is_set: false,
            cutoff_is_set: false,
            on_sprites: false,
            partly_clear: false,
            shader: None,
            reach: None,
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
            (material.pbr.metallic, material.pbr.roughness) = (1.0, 1.0);
        }
        if has_texture("emissive_texture") {
            material.pbr.emissive = [1.0; 3];
        }
        material
    }

    /// What the texture of this name is to it.
    pub fn purpose_of(&self, texture: &str) -> Purpose {
        let cutoff_moves = self.keys.moves("cutoff") || self.keys.fades("color");
        match self.pbr.purpose_of(texture) {
            // Mips can keep the coverage of only one cutoff.
            Purpose::Cutout { .. } if cutoff_moves => Purpose::Blended,
            purpose => purpose,
        }
    }

    /// As it is on sprites that show this page, and whose tint `fades` or not.
    pub fn on_sheet(mut self, page: &Page, fades: bool) -> Self {
        self.pbr.textures.retain(|name, _| !CUTOUT_TEXTURES.contains(&name.as_str()));
        self.pbr.textures.extend(page.textures.clone());
        if page.textures.contains_key("emissive_texture") && self.pbr.emissive == [0.0; 3] {
            self.pbr.emissive = [1.0; 3];
        }
        let queue = match self.pbr.queue {
            chosen if self.queue_is_set => chosen,
            Queue::Opaque if !fades => Queue::Cutout,
            _ => Queue::Blended,
        };
        let is_free = !self.queue_is_set && !self.cutoff_is_set;
        let partly_clear = page.is_partly_clear && is_free && queue == Queue::Cutout;
        Self {
            pbr: Pbr { queue, double_sided: true, ..self.pbr },
            on_sprites: true,
            partly_clear,
            ..self
        }
    }

    /// Sets one of the keys that a scene file has for it, or a param.
    pub fn set(&mut self, key: &str, value: &[f32]) {
        match key {
            _ if self.params.has(key) => self.params.set(key, value),
            "color" => self.pbr.color.copy_from_slice(value),
            "roughness" => self.pbr.roughness = value[0],
            "metallic" => self.pbr.metallic = value[0],
            "emissive" => self.pbr.emissive.copy_from_slice(value),
            "emissive_strength" => self.emissive_strength = value[0],
            "cutoff" => self.pbr.cutoff = value[0],
            "uv_scale" => self.pbr.uv_transform = [value[0], 0.0, 0.0, value[1]],
            _ => self.pbr.uv_offset.copy_from_slice(value),
        }
    }

    pub fn class(&self) -> MaterialClass {
        let textures = self.pbr.textures.keys().cloned().collect();
        MaterialClass {
            queue: self.pbr.queue,
            shader: self.shader.clone(),
            textures,
            sprite: self.on_sprites,
            partly_clear: self.partly_clear,
            has_reach: self.reach.is_some(),
        }
    }

    pub fn has_normal_map(&self) -> bool {
        self.pbr.textures.contains_key("normal_texture")
    }

    pub fn write_row(&self, table: &mut Table, row: usize) {
        table.set("color", row, &self.pbr.color);
        table.set("roughness", row, &[self.pbr.roughness]);
        table.set("metallic", row, &[self.pbr.metallic]);
        table.set(
            "emissive",
            row,
            &self.pbr.emissive.map(|channel| channel * self.emissive_strength),
        );
        table.set("cutoff", row, &[self.pbr.cutoff]);
        table.set("unlit", row, &[self.pbr.unlit.into()]);
        table.set("normal_scale", row, &[self.pbr.normal_scale]);
        table.set("occlusion_strength", row, &[self.pbr.occlusion_strength]);
        table.set("second_uv_mask", row, &[self.pbr.second_uv_mask.into()]);
        table.set("extra_taps", row, &[self.pbr.extra_taps() as f32]);
        table.set("uv_transform", row, &self.pbr.uv_transform);
        table.set("uv_offset", row, &self.pbr.uv_offset);
        self.params.write_row(table, row);
    }
}
