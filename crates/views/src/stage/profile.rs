//! Keeping the profile up to date. While the same scenes play it only grows, so that it settles
//! and recompiles stop.

use framewright_model::{Bounds, Capacities, SceneData, SceneProfile, Table};
use framewright_world::{Camera, Light, Projection};

use super::{catalog::Catalog, lights::Lights, rows::Rows, shapes::ShapeLog};

const MOST_METRES: f32 = (1 << 24) as f32;

#[derive(Default)]
pub(super) struct ProfileTracker {
    pub profile: SceneProfile,
    /// The census of objects when the world was last measured across.
    measured: Option<u64>,
}

impl ProfileTracker {
    /// Forgets all that a pipeline may shape its picture by.
    pub fn measure_anew(&mut self) {
        let Capacities { far, size, shadow_views, .. } = Capacities::default();
        self.profile.capacities = Capacities { far, size, shadow_views, ..self.profile.capacities };
        (self.profile.fov, self.measured) = (None, None);
        self.profile.columns.remove("environment");
        self.profile.environment_textures.clear();
    }

    pub fn measure(&mut self, camera: &Camera, census: u64, bounds: impl Fn() -> Option<Bounds>) {
        if let (None, Projection::Perspective { fov }) = (self.profile.fov, camera.projection) {
            self.profile.fov = Some(fov);
        }
        let metres = |length: f32| length.min(MOST_METRES).ceil() as u32;
        grow(&mut self.profile.capacities.far, metres(camera.far));
        if self.measured.replace(census) != Some(census) {
            let across = bounds().map_or(0.0, |bounds| 2.0 * bounds.radius());
            grow(&mut self.profile.capacities.size, metres(across));
        }
    }

    pub fn count(
        &mut self,
        data: &SceneData,
        lights: &Lights,
        catalog: &Catalog,
        rows: &mut Rows,
        shapes: &ShapeLog,
    ) {
        let profile = &mut self.profile;
        let room = &mut profile.capacities;
        let count = |table: &Table| table.rows() as u32;
        grow(&mut room.objects, count(&data.objects));
        grow(&mut room.further_parts, shapes.parts.end());
        grow(&mut room.triangles, shapes.all_triangles.min(1 << 31) as u32);
        grow(&mut room.materials, count(&data.materials));
        grow(&mut room.lights, count(&data.lights));
        grow(&mut room.shadow_views, lights.iter().map(Light::shadow_views).sum());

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
        if profile.environment_textures.is_empty() {
            let textures = data.environment_textures.iter();
            profile.environment_textures =
                textures.map(|(name, it)| (name.clone(), it.image.revision)).collect();
        }
    }
}

fn grow(capacity: &mut u32, needed: u32) {
    if needed > *capacity {
        *capacity = needed.next_power_of_two();
    }
}
