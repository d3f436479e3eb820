//! The `[environment]` table.

use framewright_assets::Purpose;
use framewright_model::{
    BACKGROUND_TRANSPARENCY, ColorSpace, Filter, Sampler, TextureSet, WRITTEN_BACKGROUND, Wrap,
};
use framewright_source::ShortOr;
use framewright_world::{ENVIRONMENT_COLUMNS, ENVIRONMENT_MAP};

use super::{
    Loader,
    checks::{ANY, NOT_NEGATIVE},
    keys::Form,
    rgb,
    syntax::{CurveTable, EnvironmentTable, TextureEntry},
};
use crate::definitions::EnvironmentDefinition;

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
    ("background", Form::Rgba),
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
        let or_black = |studio| if is_dark || has_studio { studio } else { [0.0; 3] };
        let usual = if has_studio && !is_dark && table.studio.is_none() { DIM_STUDIO } else { 1.0 };
        let mut values = self.params(&table.params, &ENVIRONMENT_COLUMNS);
        let intensity = self.number("map_intensity", &table.map_intensity, NOT_NEGATIVE);
        let textures = self.environment_textures(table);
        let tracks = self.tracks((&table.keys, &table.curves), &KEYS, &values);
        values.set(
            "ambient",
            &table.ambient.map_or(or_black(STUDIO_AMBIENT.map(|it| it * usual)), rgb),
        );
        let [red, green, blue] = or_black(STUDIO_BACKGROUND);
        values.set("background", &table.background.map_or([red, green, blue, 1.0], |it| it.0));
        let mut driven = table.keys.iter().map(|it| it.0).chain(table.curves.iter().map(|it| it.0));
        if table.background.is_some() || driven.any(|name| name.value == "background") {
            values.set(WRITTEN_BACKGROUND, &[1.0]);
        }
        if background_turns_clear(table) {
            // From the first frame, which settles whether an animation's file has alpha.
            values.set(BACKGROUND_TRANSPARENCY, &[0.0]);
        }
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

/// Whether a keyframe or a curve gives the background an alpha under 1.
fn background_turns_clear(table: &EnvironmentTable) -> bool {
    fn is_clear(color: &[f32]) -> bool {
        color.get(3).is_some_and(|&alpha| alpha < 1.0)
    }
    fn reaches_clear(curve: &CurveTable) -> bool {
        curve.values.iter().any(|value| match value {
            ShortOr::Short(color) => is_clear(&color.0),
            ShortOr::Table(further) => reaches_clear(further),
        })
    }
    let mut keys = table.keys.iter().filter(|(name, _)| name.value == "background");
    let mut curves = table.curves.iter().filter(|(name, _)| name.value == "background");
    keys.any(|(_, track)| track.values.iter().any(|color| is_clear(&color.0)))
        || curves.any(|(_, curve)| reaches_clear(curve))
}
