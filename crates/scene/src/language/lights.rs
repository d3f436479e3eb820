//! The `[[lights]]` tables.

use framewright_model::LightKind;
use framewright_source::Diagnostic;
use framewright_world::{LIGHT_COLUMNS, Light};
use glam::Vec3;

use super::{
    Loader,
    checks::{Allowed, NOT_NEGATIVE, POSITIVE},
    group::Group,
    keys::Form,
    rgb,
    syntax::{LightTable, Vector},
};
use crate::definitions::LightDefinition;

const INNER_ANGLE: Allowed =
    Allowed("from 0 to 90 degrees", |degrees| (0.0..=90.0).contains(&degrees));
const OUTER_ANGLE: Allowed =
    Allowed("more than 0 degrees, and at most 90", |degrees| degrees > 0.0 && degrees <= 90.0);

const KEYS: [(&str, Form); 6] = [
    ("direction", Form::Point(0.0)),
    ("color", Form::Rgb),
    ("intensity", Form::Number(NOT_NEGATIVE)),
    ("range", Form::Number(POSITIVE)),
    ("inner_angle", Form::Number(INNER_ANGLE)),
    ("outer_angle", Form::Number(OUTER_ANGLE)),
];

/// The light for a glTF file that has none.
pub(super) fn studio_sun() -> LightDefinition {
    let (kind, direction) = (LightKind::Sun, Vec3::new(0.4, -0.8, -0.6).normalize().into());
    let light = Light { kind, direction, intensity: 2.0, shadows: true, ..Light::default() };
    LightDefinition { light, ..LightDefinition::default() }
}

impl Loader<'_> {
    pub(super) fn lights(
        &mut self,
        tables: &[LightTable],
        group: &Group<'_>,
    ) -> Vec<LightDefinition> {
        let mut lights: Vec<LightDefinition> =
            tables.iter().map(|table| self.light(table, group)).collect();
        self.keep_one_shadowing_sun(tables, &mut lights);
        lights
    }

    fn keep_one_shadowing_sun(&mut self, tables: &[LightTable], lights: &mut [LightDefinition]) {
        let mut first = None;
        for (table, LightDefinition { light, .. }) in tables.iter().zip(lights) {
            let Some(key) = table.shadows.as_ref().filter(|_| light.is_shadowing_sun()) else {
                continue;
            };
            if let Some(first) = first {
                light.shadows = false;
                let warning = Diagnostic::warning("only one sun casts shadows, so this one won't");
                self.diagnostics.push(warning.at(&key.span).label(first, "this one does"));
            } else {
                first = Some(&key.span);
            }
        }
    }

    fn light(&mut self, table: &LightTable, group: &Group<'_>) -> LightDefinition {
        self.warn_of_foreign_keys(table);
        let plain = Light::default();
        let intensity = self.number("intensity", &table.intensity, NOT_NEGATIVE);
        let params = self.params(&table.params, &LIGHT_COLUMNS);
        let position = table.position.as_ref().map_or(Vec3::ZERO, |at| at.or_z(0.0));
        let keys = [&[("position", Form::Point(position.z))], &KEYS[..]].concat();
        let parent = self.parent(&table.parent, &table.joint, group);
        let direction = self.direction(&table.direction).map_or(plain.direction, Vec3::into);
        let range = self.number("range", &table.range, POSITIVE);
        let [inner_angle, outer_angle] = self.cone(table, &plain);
        let light = Light {
            kind: table.kind,
            position: position.into(),
            direction,
            color: table.color.map_or(plain.color, rgb),
            intensity: intensity.unwrap_or(plain.intensity),
            range,
            inner_angle,
            outer_angle,
            shadows: table.shadows.as_ref().is_some_and(|shadows| shadows.value),
        };
        let name = table.name.as_ref().map(|name| name.value.clone());
        let tracks = self.tracks((&table.keys, &table.curves), &keys, &params);
        LightDefinition { name, parent, light, params, tracks }
    }

    pub(super) fn direction(&mut self, written: &Vector) -> Option<Vec3> {
        let written = written.as_ref()?;
        let direction = written.or_z(0.0).as_dvec3().try_normalize().ok_or_else(|| {
            let error = Diagnostic::error("a direction cannot be zero").at(&written.span);
            error.hint("`[0, -1, 0]` is straight down")
        });
        self.diagnostics.ok(direction).map(|direction| direction.as_vec3())
    }

    fn cone(&mut self, table: &LightTable, plain: &Light) -> [f32; 2] {
        let inner = self.number("inner_angle", &table.inner_angle, INNER_ANGLE);
        let outer = self.number("outer_angle", &table.outer_angle, OUTER_ANGLE);
        let inner = inner.unwrap_or(plain.inner_angle);
        let outer = outer.unwrap_or(plain.outer_angle);
        if let Some(written) = table.inner_angle.as_ref().filter(|_| inner > outer) {
            let error = Diagnostic::error("`inner_angle` cannot be more than `outer_angle`");
            let hint = format!("`outer_angle` is {outer:.1}");
            self.diagnostics.push(error.at(&written.span).hint(hint));
        }
        [inner, outer]
    }

    fn warn_of_foreign_keys(&mut self, table: &LightTable) {
        let owner = match table.kind {
            LightKind::Sun => "a sun",
            LightKind::Point => "a point light",
            LightKind::Spot => return,
        };
        if table.kind == LightKind::Sun {
            self.ignored("position", &table.position, owner);
            self.ignored("range", &table.range, owner);
        } else {
            self.ignored("direction", &table.direction, owner);
        }
        self.ignored("inner_angle", &table.inner_angle, owner);
        self.ignored("outer_angle", &table.outer_angle, owner);
    }
}
