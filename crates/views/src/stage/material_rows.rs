//! Writing a material into its row of the materials table.

use framewright_model::Table;
use framewright_world::{Material, Params};
use glam::{Vec3, Vec4};

use super::changes::Changes;

/// Exporters leave a plain glow at about 1, in whatever units they write lights.
const BRIGHTEST_PLAIN_GLOW: f32 = 16.0;

/// What one object lays over a material.
#[derive(Clone, PartialEq)]
pub(super) struct Overrides {
    pub tint: Vec4,
    pub values: Params,
}

/// All about a row but its material's own numbers.
pub(super) struct MaterialRow {
    pub row: usize,
    pub overrides: Option<Overrides>,
    /// What its object's clip makes of some columns. A host's values come before these.
    pub animated: Params,
    /// A sheet gives it an emissive map, which a black factor would put out.
    pub shows_sheets_glow: bool,
    /// That of its textures as they are on this row.
    pub extra_taps: u32,
}

impl MaterialRow {
    /// `gain` is that of models' lights. `changes` is `None` for a new row.
    pub fn write(
        &self,
        material: &Material,
        gain: f32,
        table: &mut Table,
        mut changes: Option<&mut Changes>,
    ) {
        let pbr = &material.pbr;
        let emissive = self.animated.get("emissive").map_or(pbr.emissive.into(), Vec3::from_slice);
        let is_unlit = self.shows_sheets_glow && pbr.emissive == [0.0; 3];
        let glow = if is_unlit { Vec3::ONE } else { emissive } * material.emissive_strength;
        // Dimmed along with the lights, as far as it is in real units too.
        let dimmed = gain.max(BRIGHTEST_PLAIN_GLOW / glow.max_element()).min(1.0);
        let glow = if material.is_metered { glow * dimmed } else { glow };
        let standard: [(&str, &[f32]); 12] = [
            ("color", &pbr.color),
            ("roughness", &[pbr.roughness]),
            ("metallic", &[pbr.metallic]),
            ("emissive", &glow.to_array()),
            ("cutoff", &[pbr.cutoff]),
            ("unlit", &[pbr.unlit.into()]),
            ("normal_scale", &[pbr.normal_scale]),
            ("occlusion_strength", &[pbr.occlusion_strength]),
            ("second_uv_mask", &[pbr.second_uv_mask as f32]),
            ("extra_taps", &[self.extra_taps as f32]),
            ("uv_transform", &pbr.uv_transform),
            ("uv_offset", &pbr.uv_offset),
        ];
        let (tint, own) =
            self.overrides.as_ref().map_or((Vec4::ONE, &Params::NONE), |it| (it.tint, &it.values));
        let standard = standard.into_iter().filter(|(name, _)| material.values.get(name).is_none());
        let inherited = standard.chain(material.values.iter()).filter(|(name, _)| !own.has(name));
        let inherited = inherited.map(|(name, value)| {
            let is_settled = name == "emissive" || material.values.held.has(name);
            (name, self.animated.get(name).filter(|_| !is_settled).unwrap_or(value))
        });
        for (name, value) in inherited.chain(own.iter()) {
            let tinted = (name == "color").then(|| (Vec4::from_slice(value) * tint).to_array());
            let value = tinted.as_ref().map_or(value, |tinted| tinted);
            let is_pattern = name.starts_with("uv_")
                || name.ends_with("_texture_transform")
                || material.shader.is_some()
                    && (own.has(name) || material.values.get(name).is_some());
            match &mut changes {
                Some(changes) => changes.set(table, name, self.row, value, is_pattern),
                None => table.set(name, self.row, value),
            }
        }
    }
}
