//! Materials, whether from a scene file, a model or a host.

use std::{collections::BTreeMap, path::PathBuf};

use framewright_assets::model::{LAYER_PREFIX, LayerValue, Pbr};
use framewright_model::{MaterialClass, Queue, TextureSet};
use framewright_source::Diagnostic;

use crate::{
    sprite::Page,
    values::{Values, check_shader_name, check_value},
};

/// A column of materials and of objects: 1 in a frame in which a change of its values may have
/// moved a pattern across the surface.
pub const VALUES_CHANGED: &str = "values_changed";

pub const MATERIAL_COLUMNS: [(&str, usize); 13] = [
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
pub struct Material {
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
    /// It gives off light in a model's units, so it is dimmed with the lights of models.
    pub is_metered: bool,
    /// They may stand in for standard columns.
    pub values: Values,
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
            is_metered: false,
            values: Values::default(),
        }
    }
}

/// What shaders call a material's texture.
pub fn texture_name(key: &str) -> String {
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

    pub fn of_model(pbr: &Pbr) -> Self {
        let mut material = Self { pbr: pbr.clone(), is_metered: true, ..Self::default() };
        material.take_up_values();
        material
    }

    /// Puts the further values of `pbr` beneath its own.
    pub fn take_up_values(&mut self) {
        for (name, value) in std::mem::take(&mut self.pbr.values) {
            if !self.values.given.has(&name) {
                self.values.given.set(&name, &value);
            }
        }
    }

    /// As it is on a mesh whose tint is less than opaque.
    pub fn faded(mut self) -> Self {
        self.pbr.join_cutout_texture();
        self.pbr.queue = Queue::Blended;
        self
    }

    /// As it is on sprites that show this page, and whose tint `fades` or not.
    pub fn on_sheet(mut self, page: &Page, fades: bool) -> Self {
        self.pbr.join_cutout_texture();
        self.pbr.textures.extend(page.textures.clone());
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

    pub fn class(&self) -> MaterialClass {
        let textures = self.pbr.textures.keys().cloned().collect();
        MaterialClass {
            queue: self.pbr.queue,
            shader: self.shader.clone(),
            textures,
            features: self.pbr.features.iter().copied().collect(),
            sprite: self.on_sprites,
            partly_clear: self.partly_clear,
            has_reach: self.reach.is_some(),
        }
    }
}

/// A host's material. What `values` leaves out is as in a scene file.
#[derive(Clone, Debug, Default)]
pub struct MaterialData {
    /// Standard columns such as `color`, and free-form ones.
    pub values: BTreeMap<String, Vec<f32>>,
    pub queue: Queue,
    pub double_sided: bool,
    /// The resolved path of a WGSL file that replaces `displace`, `coverage` or `surface`.
    pub shader: Option<PathBuf>,
    /// The most metres that `displace` moves a vertex.
    pub reach: Option<f32>,
    /// Shaders see `color` as `color_texture`, which may be written too.
    pub textures: TextureSet,
}

impl MaterialData {
    pub(crate) fn into_material(self) -> Result<Material, Diagnostic> {
        let mut textures = TextureSet::new();
        for (name, texture) in self.textures {
            check_shader_name(&name)?;
            textures.insert(texture_name(&name), texture);
        }
        let Self { queue, double_sided, shader, reach, .. } = self;
        if let Some(reach) = reach.filter(|reach| !(0.0..f32::INFINITY).contains(reach)) {
            return Err(Diagnostic::error(format!("a reach must be 0 or more, not {reach}")));
        }
        let plain = Material::showing(|name| textures.contains_key(name));
        let pbr = Pbr { queue, double_sided, textures, ..plain.pbr };
        let mut material = Material { pbr, shader, reach, ..plain };
        for (name, value) in &self.values {
            material.values.held.set(name, &material_value(name, value)?);
            if let Some((layer, _)) = name.strip_prefix(LAYER_PREFIX).and_then(LayerValue::find) {
                material.pbr.add_layer(layer);
            }
        }
        material.pbr.queue_if_glass();
        material.take_up_values();
        Ok(material)
    }
}

/// Checks a value, and gives a colour of three numbers its alpha.
pub(crate) fn material_value(name: &str, value: &[f32]) -> Result<Vec<f32>, Diagnostic> {
    check_value(name, value)?;
    match (MATERIAL_COLUMNS.iter().find(|(column, _)| *column == name), value) {
        (Some(("color", _)), &[red, green, blue]) => Ok(vec![red, green, blue, 1.0]),
        (Some(("emissive", _)), &[red, green, blue, _]) => Ok(vec![red, green, blue]),
        (Some(&(_, width)), _) if width != value.len() => {
            let count = value.len();
            Err(Diagnostic::error(format!("`{name}` has {count} numbers, and takes {width}")))
        }
        _ => Ok(value.to_vec()),
    }
}
