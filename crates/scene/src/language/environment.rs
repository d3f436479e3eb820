//! The `[environment]` table.

use framewright_assets::Purpose;
use framewright_model::{ColorSpace, Filter, Sampler, TextureSet, Wrap};

use super::{
    Loader,
    checks::{ANY, NOT_NEGATIVE},
    keys::Form,
    rgb,
    syntax::{EnvironmentTable, TextureEntry},
};
use crate::definitions::EnvironmentDefinition;
use framewright_world::{ENVIRONMENT_COLUMNS, ENVIRONMENT_MAP};

/// The ambient light and background of a glTF file that has no lights.
const STUDIO_AMBIENT: [f32; 3] = [0.25, 0.26, 0.28];
const STUDIO_BACKGROUND: [f32; 3] = [0.03, 0.035, 0.045];
/// Beside a model's own lights, a studio only gives it something to reflect.
const DIM_STUDIO: f32 = 0.3;

/// A panorama meets itself at its sides, and not at its poles.
const MAP_SAMPLER: Sampler =
    Sampler { wrap: [Wrap::Repeat, Wrap::Clamp], ..Sampler::new(Filter::Linear, Wrap::Clamp) };

const KEYS: [(&str, Form); 4] = [
    ("ambient", Form::Rgb),
    ("background", Form::Rgb),
    ("map_intensity", Form::Number(NOT_NEGATIVE)),
    ("map_rotation", Form::Number(ANY)),
];

impl Loader<'_> {
    /// `is_dark` if the scene has a glTF file for its stage, and no lights.
    pub(super) fn environment(
        &mut self,
        table: &EnvironmentTable,
        (is_dark, is_lone_model): (bool, bool),
    ) -> EnvironmentDefinition {
        let is_bare = table.map.is_none() && table.ambient.is_none();
        let has_studio = table.studio.unwrap_or(is_bare && (is_dark || is_lone_model));
        let unsaid = |studio| if is_dark || has_studio { studio } else { [0.0; 3] };
        let usual = if has_studio && !is_dark && table.studio.is_none() { DIM_STUDIO } else { 1.0 };
        let mut values = self.params(&table.params, &ENVIRONMENT_COLUMNS);
        let intensity = self.number("map_intensity", &table.map_intensity, NOT_NEGATIVE);
        let textures = self.environment_textures(table);
        let tracks = self.tracks((&table.keys, &table.curves), &KEYS, &values);
        values.set(
            "ambient",
            &table.ambient.map_or(unsaid(STUDIO_AMBIENT.map(|it| it * usual)), rgb),
        );
        values.set("background", &table.background.map_or(unsaid(STUDIO_BACKGROUND), rgb));
        values.set("map_intensity", &[intensity.unwrap_or(usual)]);
        if has_studio && table.map.is_none() {
            values.set("in_studio", &[1.0]);
        }
        values.set("map_rotation", &[table.map_rotation.unwrap_or(0.0)]);
        EnvironmentDefinition { values, textures, tracks }
    }

    fn environment_textures(&mut self, table: &EnvironmentTable) -> TextureSet {
        let mut textures = Vec::new();
        for (key, entry) in &table.textures {
            self.check_shader_name(key);
            let name = format!("environment_{key}");
            textures.extend(self.texture(name, entry, ColorSpace::Srgb, Purpose::Data));
        }
        if let Some(file) = table.map.clone().map(TextureEntry::Short)
            && let Some(mut map) =
                self.texture(ENVIRONMENT_MAP.into(), &file, ColorSpace::Srgb, Purpose::Light)
        {
            map.sampler = MAP_SAMPLER;
            textures.push(map);
        }
        self.texture_sets(&[textures]).swap_remove(0)
    }
}
