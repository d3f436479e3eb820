//! Keeping the profile up to date. It only grows, so that it settles and recompiles stop.

use framewright_model::{LightKind, Table};

use super::Scene;
use crate::Projection;

const MOST_METRES: f32 = (1 << 24) as f32;

impl Scene {
    pub(super) fn update_profile(&mut self) {
        let camera = self.camera();
        if let (None, Projection::Perspective { fov }) = (self.profile.fov, camera.projection) {
            self.profile.fov = Some(fov);
        }
        let metres = |length: f32| length.min(MOST_METRES).ceil() as u32;
        grow(&mut self.profile.capacities.far, metres(camera.far));
        if self.measured.replace(self.objects.census) != Some(self.objects.census) {
            let across = self.rows.bounds().map_or(0.0, |bounds| 2.0 * bounds.radius());
            grow(&mut self.profile.capacities.size, metres(across));
        }
        let Self { profile, data, lights, catalog, rows, .. } = self;
        let suns = lights.iter().take_while(|(light, ..)| light.kind == LightKind::Sun);
        data.sun_count = suns.count() as u32;

        let room = &mut profile.capacities;
        let count = |table: &Table| table.rows() as u32;
        grow(&mut room.objects, count(&data.objects));
        grow(&mut room.materials, count(&data.materials));
        grow(&mut room.lights, count(&data.lights));
        grow(&mut room.shadow_views, lights.iter().map(|(light, ..)| light.shadow_views()).sum());

        profile.classes.extend(catalog.classes.iter().skip(profile.classes.len()).cloned());
        if profile.states.len() != rows.states.len() {
            let twins = rows.states.iter().filter_map(|state| catalog.blended_twin(*state));
            rows.states.extend(twins.collect::<Vec<_>>());
            profile.states = rows.states.iter().copied().collect();
        }
        let tables = [
            ("objects", &data.objects),
            ("materials", &data.materials),
            ("lights", &data.lights),
            ("environment", &data.environment),
        ];
        for (name, table) in tables {
            let known = profile.columns.entry(name).or_default();
            known.extend(table.names().skip(known.len()).map(str::to_owned));
        }
        let known = &mut profile.environment_textures;
        known.extend(data.environment_textures.keys().skip(known.len()).cloned());
    }
}

fn grow(capacity: &mut u32, needed: u32) {
    if needed > *capacity {
        *capacity = needed.next_power_of_two();
    }
}
