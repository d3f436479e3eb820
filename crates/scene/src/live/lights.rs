//! The lights table.

use framewright_model::Table;
use glam::Vec3;

use super::{objects::Objects, table_with};
use crate::{description::Light, language::LightKind};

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

pub(super) struct Lights {
    /// The rows whose parents move.
    moving: Vec<usize>,
}

impl Lights {
    pub fn new(lights: &[Light], objects: &Objects) -> (Self, Table) {
        let mut table = table_with(lights.len(), &LIGHT_COLUMNS);
        let mut next_view = 0;
        for (row, light) in lights.iter().enumerate() {
            let shadow_view = if light.shadow_views() > 0 { next_view as f32 } else { -1.0 };
            next_view += light.shadow_views();
            table.set("shadow_view", row, &[shadow_view]);
            write_constants(light, &mut table, row);
            write_place(light, objects, &mut table, row);
        }
        let moves = |&row: &usize| lights[row].parent.is_some_and(|at| objects.slots[at].moves);
        (Self { moving: (0..lights.len()).filter(moves).collect() }, table)
    }

    pub fn follow(&self, lights: &[Light], objects: &Objects, table: &mut Table) {
        self.moving.iter().for_each(|&row| write_place(&lights[row], objects, table, row));
    }
}

pub(super) fn sun_count(lights: &[Light]) -> u32 {
    lights.iter().filter(|light| light.kind == LightKind::Sun).count() as u32
}

/// A light's position and direction in the world.
pub(super) fn place(light: &Light, objects: &Objects) -> (Vec3, Vec3) {
    let Some(world) = light.parent.map(|parent| &objects.world[parent]) else {
        return (light.position, light.direction);
    };
    let direction = world.transform_vector3(light.direction).normalize_or(light.direction);
    (world.transform_point3(light.position), direction)
}

fn write_place(light: &Light, objects: &Objects, table: &mut Table, row: usize) {
    let (position, direction) = place(light, objects);
    table.set("position", row, &position.to_array());
    table.set("direction", row, &direction.to_array());
}

fn write_constants(light: &Light, table: &mut Table, row: usize) {
    table.set("kind", row, &[f32::from(light.kind as u8)]);
    table.set("color", row, &light.color);
    table.set("intensity", row, &[light.intensity]);
    table.set("radiance", row, &light.color.map(|channel| channel * light.intensity));
    table.set("range", row, &[light.range()]);
    table.set("cone", row, &cone(light));
    table.set("shadows", row, &[light.shadows.into()]);
    light.params.iter().for_each(|(name, value)| table.set(name, row, value));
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
