//! The lights table.

use std::collections::HashMap;

use framewright_model::{LightKind, Table};
use framewright_world::{Handle, Light, LightId, Parent, Values, World};
use glam::Vec3;

use super::{objects::Objects, rigs::Rigs};

/// Keeps the slope finite when a spot's two angles are equal.
const NARROWEST_EDGE: f32 = 1e-4;

struct Entry {
    /// `None` for a model's.
    id: Option<LightId>,
    /// Within its parent.
    own: Light,
    parent: Option<Parent<usize>>,
    /// Which of its model's lights it is, if clips change it.
    animated: Option<usize>,
    /// In the world, and dark if what carries it is hidden. `None` until its row is written.
    shown: Option<Light>,
}

#[derive(Default)]
pub(crate) struct Lights {
    /// In the table's order.
    entries: Vec<Entry>,
    rows: HashMap<LightId, usize>,
    gain: Option<f32>,
    /// The rows that have shadow maps, in the order of their views.
    shadowed: Vec<usize>,
}

impl Lights {
    /// In the world's space, and in the table's order.
    pub fn iter(&self) -> impl Iterator<Item = &Light> {
        self.entries.iter().filter_map(|entry| entry.shown.as_ref())
    }

    pub(super) fn sun_count(&self) -> u32 {
        self.iter().take_while(|light| light.kind == LightKind::Sun).count() as u32
    }

    pub(super) fn assign_shadow_views(&mut self, rows: &[usize], table: &mut Table) {
        if self.shadowed == rows {
            return;
        }
        let before = std::mem::replace(&mut self.shadowed, rows.to_vec());
        before.into_iter().for_each(|row| table.set("shadow_view", row, &[-1.0]));
        let mut next_view = 0;
        for &row in rows {
            table.set("shadow_view", row, &[next_view as f32]);
            next_view += self.entries[row].own.shadow_views();
        }
    }

    /// `relit` if a model's lights have come or gone.
    pub(super) fn follow(
        &mut self,
        world: &World,
        (seen, relit): (u64, bool),
        objects: &Objects,
        rigs: &Rigs,
        table: &mut Table,
    ) {
        let mut relists = relit || world.lights.is_relisted_since(seen);
        relists |= std::mem::replace(&mut self.gain, world.light_gain) != world.light_gain;
        for (id, changed) in world.lights.changed_since(seen) {
            let Some(own) = self.rows.get(&id).map(|&row| &mut self.entries[row].own) else {
                continue;
            };
            relists |= (own.kind, own.shadows) != (changed.light.kind, changed.light.shadows);
            *own = changed.light;
        }
        if relists {
            self.list(world, objects, table);
        }
        for (id, changed) in world.lights.revalued_since(seen) {
            self.rows
                .get(&id)
                .into_iter()
                .for_each(|&row| write_values(&changed.values, table, row));
        }
        for (row, Entry { own, parent, animated, shown, .. }) in self.entries.iter_mut().enumerate()
        {
            let mut light = *own;
            if let Some(Parent { object, joint }) = *parent {
                let slot = &objects.slots[object];
                if let (Some(index), Some(model)) = (*animated, &slot.model) {
                    let posed = model.lights[index]
                        .posed(model, slot.weights(rigs).unwrap_or(&model.weights));
                    light = Light::of_model(&posed, world.light_gain.unwrap_or(1.0));
                }
                let (space, direction) = (slot.space(joint, rigs), Vec3::from(own.direction));
                light.position = space.transform_point3(own.position.into()).into();
                light.direction = space.transform_vector3(direction).normalize_or(direction).into();
                if slot.inherited.is_absent {
                    (light.range, light.intensity) = (Some(own.reach()), 0.0);
                }
            }
            if *shown != Some(light) {
                write_changes(shown.replace(light).as_ref(), &light, table, row);
            }
        }
    }

    /// Puts the suns first, with one that casts shadows ahead. The scene's own sun comes before a
    /// model's, and of those the brightest.
    fn list(&mut self, world: &World, objects: &Objects, table: &mut Table) {
        let own = world.lights.iter().map(|(id, entry)| {
            let parent = entry.parent.map(|parent| parent.map(Handle::slot));
            (
                entry.order,
                Entry { id: Some(id), own: entry.light, parent, animated: None, shown: None },
            )
        });
        let of_models = objects.lit.iter().flat_map(|object| {
            let slot = &objects.slots[object];
            slot.model.iter().flat_map(|model| &model.lights).enumerate().map(
                move |(index, light)| {
                    let own = Light::of_model(light, world.light_gain.unwrap_or(1.0));
                    let parent = Some(Parent { object, joint: Some(light.node) });
                    let animated = light.is_animated().then_some(index);
                    (slot.order, Entry { id: None, own, parent, animated, shown: None })
                },
            )
        });
        let mut all: Vec<_> = own.chain(of_models).collect();
        all.sort_by_key(|(order, Entry { id, own, .. })| {
            let rank = match own.kind {
                LightKind::Sun if own.shadows && id.is_some() => (0, 0),
                LightKind::Sun if own.shadows => (1, !own.intensity.to_bits()),
                LightKind::Sun => (2, 0),
                LightKind::Point | LightKind::Spot => (3, 0),
            };
            (rank, id.is_none(), *order)
        });
        self.entries = all.into_iter().map(|(_, entry)| entry).collect();
        table.resize(0);
        table.resize(self.entries.len());
        self.shadowed.clear();
        self.rows.clear();
        for (row, entry) in self.entries.iter().enumerate() {
            table.set("kind", row, &[f32::from(entry.own.kind as u8)]);
            let shadows = entry.own.shadows && (entry.own.kind != LightKind::Sun || row == 0);
            table.set("shadows", row, &[shadows.into()]);
            table.set("shadow_view", row, &[-1.0]);
            if let Some((id, Ok(own))) = entry.id.map(|id| (id, world.lights.get(id))) {
                self.rows.insert(id, row);
                write_values(&own.values, table, row);
            }
        }
    }
}

fn write_values(values: &Values, table: &mut Table, row: usize) {
    values.iter().for_each(|(name, value)| table.set(name, row, value));
}

/// Writes only what differs, since thousands of lights may flicker.
fn write_changes(old: Option<&Light>, light: &Light, table: &mut Table, row: usize) {
    if old.is_none_or(|it| (it.position, it.direction) != (light.position, light.direction)) {
        table.set("position", row, &light.position);
        table.set("direction", row, &light.direction);
    }
    let shine = |it: &Light| (it.color, it.intensity, it.range);
    if old.is_none_or(|old| shine(old) != shine(light)) {
        table.set("color", row, &light.color);
        table.set("intensity", row, &[light.intensity]);
        table.set("radiance", row, &light.color.map(|channel| channel * light.intensity));
        table.set("range", row, &[light.reach()]);
    }
    let angles = |it: &Light| (it.inner_angle, it.outer_angle);
    if old.is_none_or(|old| angles(old) != angles(light)) {
        table.set("cone", row, &cone(light));
    }
}

/// The scale and offset that take the cosine to a spot's axis from 0 at its edge to 1 inside.
fn cone(light: &Light) -> [f32; 2] {
    if light.kind != LightKind::Spot {
        return [0.0, 1.0];
    }
    let [inner, outer] = [light.inner_angle, light.outer_angle].map(|it| it.to_radians().cos());
    let scale = 1.0 / (inner - outer).max(NARROWEST_EDGE);
    [scale, -outer * scale]
}
