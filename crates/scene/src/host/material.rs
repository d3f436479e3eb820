//! A host's materials.

use std::{collections::BTreeMap, path::PathBuf};

use framewright_assets::model::Pbr;
use framewright_model::{Queue, TextureSet};
use framewright_source::Diagnostic;

use super::{check_shader_name, check_value};
use crate::material::{MATERIAL_COLUMNS, Material, texture_name};

/// A material. What `values` leaves out is as in a scene file.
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
        let mut material = Material {
            pbr: Pbr { queue, double_sided, textures, ..plain.pbr },
            shader,
            reach,
            ..plain
        };
        for (name, value) in &self.values {
            material.params.set(name, &material_value(name, value)?);
        }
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
