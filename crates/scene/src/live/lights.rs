//! The lights table.

use framewright_model::{LightKind, Table};
use glam::Vec3;
use indexmap::IndexMap;

use super::{objects::Objects, rigs::Rigs};
use crate::{LightData, LightId, description::Light, motion::Moment};

pub(crate) const LIGHT_COLUMNS: [(&str, usize); 10] = [
    ("kind", 1),
    ("position", 3),
    ("direction", 3),
    ("color", 3),
    ("intensity", 1),
    ("radiance", 3),
    ("range", 1),
    ("cone", 2),
    ("shadows", 1),
    ("shadow_view", 1),
];

/// Keeps the slope finite when a spot's two angles are equal.
const NARROWEST_EDGE: f32 = 1e-4;

#[derive(Clone)]
struct Entry {
    light: Light,
    /// Its position and direction in the world.
    place: (Vec3, Vec3),
    stale: bool,
    /// What carries it is hidden.
    is_off: bool,
}

#[derive(Clone, Default)]
pub(super) struct Lights {
    /// In the table's order, unless `unsorted`.
    entries: IndexMap<LightId, Entry>,
    unsorted: bool,
    /// What the lights of models are multiplied by, once there have been some to meter.
    gain: Option<f32>,
    /// The rows that have shadow maps, in the order of their views.
    shadowed: Vec<usize>,
}

impl Lights {
    pub fn insert(&mut self, id: LightId, mut light: Light) {
        if let Some(gain) = self.gain.filter(|_| light.is_metered) {
            light.intensity *= gain;
        }
        let place = (light.position, light.direction);
        self.entries.insert(id, Entry { light, place, stale: true, is_off: false });
        self.unsorted = true;
    }

    pub fn awaits_metering(&self) -> bool {
        self.gain.is_none() && self.entries.values().any(|entry| entry.light.is_metered)
    }

    pub fn set_gain(&mut self, gain: f32) {
        self.gain = Some(gain);
        for entry in self.entries.values_mut().filter(|entry| entry.light.is_metered) {
            entry.light.intensity *= gain;
            entry.stale = true;
        }
    }

    pub fn assign_shadow_views(&mut self, rows: &[usize], table: &mut Table) {
        if self.shadowed == rows {
            return;
        }
        let before = std::mem::replace(&mut self.shadowed, rows.to_vec());
        before.into_iter().for_each(|row| table.set("shadow_view", row, &[-1.0]));
        let mut next_view = 0;
        for &row in rows {
            table.set("shadow_view", row, &[next_view as f32]);
            next_view += self.entries[row].light.shadow_views();
        }
    }

    pub fn get(&self, id: LightId) -> Option<&Light> {
        self.entries.get(&id).map(|entry| &entry.light)
    }

    pub fn set(&mut self, id: LightId, data: &LightData) {
        if let Some(Entry { light, stale, .. }) = self.entries.get_mut(&id) {
            self.unsorted |= (light.kind, light.shadows) != (data.kind, data.shadows);
            data.overwrite(light);
            *stale = true;
        }
    }

    pub fn retain(&mut self, stays: impl Fn(LightId, &Light) -> bool) {
        let count = self.entries.len();
        self.entries.retain(|&id, entry| stays(id, &entry.light));
        self.unsorted |= self.entries.len() != count;
    }

    /// Each light with its position and direction in the world.
    pub fn iter(&self) -> impl Iterator<Item = (&Light, Vec3, Vec3)> {
        self.entries.values().map(|entry| (&entry.light, entry.place.0, entry.place.1))
    }

    pub fn follow(&mut self, now: Moment<'_>, objects: &Objects, rigs: &Rigs, table: &mut Table) {
        if std::mem::take(&mut self.unsorted) {
            self.sort(table);
        }
        for (row, Entry { light, place, stale, is_off }) in self.entries.values_mut().enumerate() {
            let is_absent = light.parent.is_some_and(|at| objects.slots[at.object].is_absent);
            let is_stale =
                std::mem::take(stale) | (std::mem::replace(is_off, is_absent) != is_absent);
            let moved = !light.keys.is_empty() && follow_keys(light, now, table, row);
            if is_stale {
                write_constants(light, table, row);
            }
            if is_absent && (is_stale || !light.keys.is_empty()) {
                table.set("intensity", row, &[0.0]);
                table.set("radiance", row, &[0.0; 3]);
            }
            if is_stale || moved || light.parent.is_some_and(|at| objects.moved.has(at.object)) {
                let space = light.parent.map(|at| objects.space(at, rigs)).unwrap_or_default();
                let direction = space.transform_vector3(light.direction);
                let position = space.transform_point3(light.position);
                *place = (position, direction.normalize_or(light.direction));
                table.set("position", row, &place.0.to_array());
                table.set("direction", row, &place.1.to_array());
            }
        }
    }

    /// Puts the suns first, with one that casts shadows ahead, and empties the table. The scene's
    /// own sun comes before a model's, and of those the brightest.
    fn sort(&mut self, table: &mut Table) {
        self.entries.sort_by_cached_key(|_, Entry { light, .. }| match light.kind {
            LightKind::Sun if light.shadows && !light.is_metered => (0, 0),
            LightKind::Sun if light.shadows => (1, !light.intensity.to_bits()),
            LightKind::Sun => (2, 0),
            LightKind::Point | LightKind::Spot => (3, 0),
        });
        table.resize(0);
        table.resize(self.entries.len());
        self.shadowed.clear();
        for (row, entry) in self.entries.values_mut().enumerate() {
            table.set("shadow_view", row, &[-1.0]);
            entry.stale = true;
        }
    }
}

/// Writes only what the keyframes move, since thousands of lights may flicker. Returns whether
/// that includes its place.
fn follow_keys(light: &mut Light, now: Moment<'_>, table: &mut Table, row: usize) -> bool {
    let (mut moved, mut shines) = (false, false);
    light.keys.clone().apply(now, |name, value| {
        light.set(name, value);
        match name {
            _ if light.params.has(name) => table.set(name, row, value),
            "position" | "direction" => moved = true,
            "inner_angle" | "outer_angle" => table.set("cone", row, &cone(light)),
            _ => shines = true,
        }
    });
    if shines {
        write_shine(light, table, row);
    }
    moved
}

fn write_shine(light: &Light, table: &mut Table, row: usize) {
    table.set("color", row, &light.color);
    table.set("intensity", row, &[light.intensity]);
    table.set("radiance", row, &light.color.map(|channel| channel * light.intensity));
    table.set("range", row, &[light.range()]);
}

fn write_constants(light: &Light, table: &mut Table, row: usize) {
    table.set("kind", row, &[f32::from(light.kind as u8)]);
    write_shine(light, table, row);
    table.set("cone", row, &cone(light));
    let shadows = light.shadows && (light.kind != LightKind::Sun || row == 0);
    table.set("shadows", row, &[shadows.into()]);
    light.params.write_row(table, row);
}

/// The scale and offset that take the cosine to a spot's axis from 0 at its edge to 1 inside.
fn cone(light: &Light) -> [f32; 2] {
    if light.kind != LightKind::Spot {
        return [0.0, 1.0];
    }
    let [inner, outer] = light.cone.map(f32::cos);
    let scale = 1.0 / (inner - outer).max(NARROWEST_EDGE);
    [scale, -outer * scale]
}
