//! The `[[lights]]` tables.

use framewright_model::LightKind;
use framewright_source::Diagnostic;
use glam::Vec3;

use super::{
    Loader,
    checks::{Allowed, NOT_NEGATIVE, POSITIVE},
    group::Group,
    keys::Form,
    rgb,
    syntax::{LightTable, Vector},
};
use crate::{description::Light, live::LIGHT_COLUMNS};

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
pub(super) fn studio_sun() -> Light {
    let direction = Vec3::new(0.4, -0.8, -0.6).normalize();
    Light { direction, intensity: 3.0, shadows: true, ..Light::new(LightKind::Sun) }
}

impl Loader<'_> {
    pub(super) fn lights(&mut self, tables: &[LightTable], group: &Group<'_>) -> Vec<Light> {
        let mut lights: Vec<Light> = tables.iter().map(|table| self.light(table, group)).collect();
        self.keep_one_shadowing_sun(tables, &mut lights);
        lights
    }

    fn keep_one_shadowing_sun(&mut self, tables: &[LightTable], lights: &mut [Light]) {
        let mut first = None;
        for (table, light) in tables.iter().zip(lights) {
            let is_shadowing_sun = light.kind == LightKind::Sun && light.shadows;
            let Some(key) = table.shadows.as_ref().filter(|_| is_shadowing_sun) else { continue };
            if let Some(first) = first {
                light.shadows = false;
                let warning = Diagnostic::warning("only one sun casts shadows, so this one won't");
                self.diagnostics.push(warning.at(&key.span).label(first, "this one does"));
            } else {
                first = Some(&key.span);
            }
        }
    }

    fn light(&mut self, table: &LightTable, group: &Group<'_>) -> Light {
        self.warn_of_foreign_keys(table);
        let plain = Light::new(table.kind);
        let intensity = self.number("intensity", &table.intensity, NOT_NEGATIVE);
        let params = self.params(&table.params, &LIGHT_COLUMNS);
        let position = table.position.as_ref().map_or(plain.position, |at| at.or_z(0.0));
        let keys = [&[("position", Form::Point(position.z))], &KEYS[..]].concat();
        Light {
            name: table.name.as_ref().map(|name| name.value.clone()),
            kind: table.kind,
            parent: self.parent(&table.parent, &table.joint, group),
            position,
            direction: self.direction(&table.direction).unwrap_or(plain.direction),
            color: table.color.map_or(plain.color, rgb),
            intensity: intensity.unwrap_or(plain.intensity),
            range: self.number("range", &table.range, POSITIVE),
            cone: self.cone(table, plain.cone),
            shadows: table.shadows.as_ref().is_some_and(|shadows| shadows.value),
            is_metered: false,
            keys: self.keys((&table.keys, &table.curves), &keys, &params),
            params,
        }
    }

    pub(super) fn direction(&mut self, written: &Vector) -> Option<Vec3> {
        let written = written.as_ref()?;
        let direction = written.or_z(0.0).as_dvec3().try_normalize().ok_or_else(|| {
            let error = Diagnostic::error("a direction cannot be zero").at(&written.span);
            error.hint("`[0, -1, 0]` is straight down")
        });
        self.diagnostics.ok(direction).map(|direction| direction.as_vec3())
    }

    fn cone(&mut self, table: &LightTable, unsaid: [f32; 2]) -> [f32; 2] {
        let inner = self.number("inner_angle", &table.inner_angle, INNER_ANGLE);
        let outer = self.number("outer_angle", &table.outer_angle, OUTER_ANGLE);
        let inner = inner.map_or(unsaid[0], f32::to_radians);
        let outer = outer.map_or(unsaid[1], f32::to_radians);
        if let Some(written) = table.inner_angle.as_ref().filter(|_| inner > outer) {
            let error = Diagnostic::error("`inner_angle` cannot be more than `outer_angle`");
            let hint = format!("`outer_angle` is {:.1}", outer.to_degrees());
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
