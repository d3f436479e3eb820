//! Putting things into a scene, changing them and taking them out, whoever asks for it.

use std::sync::Arc;

use framewright_model::{Table, Topology};
use framewright_source::Diagnostic;

use super::{
    Scene,
    catalog::Catalog,
    objects::Slot,
    players::write_uv_rect,
    rows::{Bucket, Rows, Traits},
};
use crate::{
    LightId, MaterialId, ObjectId,
    description::{Object, Placement},
    material::Material,
    sprite::{Facing, Shown},
};

impl Scene {
    /// Its state is listed at once, so that the first object to use it changes no profile.
    pub(super) fn name_material(&mut self, id: MaterialId, material: &Material) {
        let numbers = self.catalog.add_material(material, &mut self.data);
        self.rows.states.insert(numbers.state(Topology::Triangles));
        self.catalog.named.insert(id, numbers);
    }

    pub(super) fn spawn_with_lights(
        &mut self,
        object: Object,
        id: ObjectId,
        material: Option<MaterialId>,
    ) {
        let index = self.spawn(object, Some(id), material);
        for light in self.objects.slots[index].object.model_lights(index) {
            self.lights.insert(LightId::fresh(), light);
        }
    }

    pub(super) fn spawn(
        &mut self,
        object: Object,
        handle: Option<ObjectId>,
        material: Option<MaterialId>,
    ) -> usize {
        let has_keyed_values = !object.value_keys.is_empty();
        let index = self.objects.insert(Slot { object, handle, ..Slot::default() });
        self.objects.slots[index].rows = match self.objects.slots[index].object.sprites {
            Some(_) => self.add_quads(index),
            None => self.add_rows(index, material),
        };
        self.start(index, self.objects.slots[index].object.playback);
        self.keyed_objects.extend(has_keyed_values.then_some(index));
        index
    }

    fn add_rows(&mut self, index: usize, material: Option<MaterialId>) -> Vec<u32> {
        let Self { objects, rows, catalog, data, .. } = self;
        let object = &objects.slots[index].object;
        let Some(model) = &object.model else { return Vec::new() };
        let traits = rows.traits.insert_full(Traits::of(object)).0 as u32;
        let named = material.and_then(|id| catalog.named.get(&id)).copied();
        let parts = model.parts.iter().enumerate().map(|(place, part)| {
            let numbers =
                named.unwrap_or_else(|| catalog.model_material(model, part.material, data));
            let bucket = Bucket {
                state: numbers.state(part.geometry.mesh.topology),
                texture_set: numbers.texture_set,
                mesh: catalog.mesh(&part.geometry.mesh, data),
                deformation: None,
            };
            let table = &mut data.objects;
            let row = rows.add((index, place), bucket, traits, numbers.reach, table);
            table.set("material", row, &[numbers.row as f32]);
            table.set("id", row, &[(index + 1) as f32]);
            table.set("layer", row, &[object.layer]);
            object.params.write_row(table, row);
            row as u32
        });
        parts.collect()
    }

    fn add_quads(&mut self, index: usize) -> Vec<u32> {
        let Self { objects, rows, catalog, data, description, .. } = self;
        let Slot { object, shown, .. } = &mut objects.slots[index];
        let Some(sprites) = &object.sprites else { return Vec::new() };
        let (traits, mesh) =
            (rows.traits.insert_full(Traits::of(object)).0 as u32, catalog.quad(data));
        // The file's materials come first, so an index among them is a row.
        let base = object.material.map(|at| (at, &description.materials[at]));
        let quads = sprites.quads.iter().enumerate().map(|(place, quad)| {
            let (page, later_pages) = sprites.pages(quad);
            let mut numbers_of = |page: u32| {
                catalog.sprite_material(&sprites.sheet.pages[page as usize], base, quad.fades, data)
            };
            // Listed ahead, so that an animation never changes the scene's profile.
            rows.states
                .extend(later_pages.iter().map(|&at| numbers_of(at).state(Topology::Triangles)));
            let numbers = numbers_of(page);
            let state = numbers.state(Topology::Triangles);
            let bucket =
                Bucket { state, texture_set: numbers.texture_set, mesh, deformation: None };
            let table = &mut data.objects;
            let row = rows.add((index, place), bucket, traits, numbers.reach, table);
            shown.push(Shown { frame: quad.frame, mirrored: false });
            write_uv_rect(sprites, place, shown[place], row, table);
            table.set("material", row, &[numbers.row as f32]);
            table.set("id", row, &[(index + 1) as f32]);
            table.set("layer", row, &[quad.layer]);
            table.set("sprite", row, &[1.0]);
            table.set("billboard", row, &[f32::from(sprites.billboard as u8)]);
            table.set("tint", row, &quad.tint);
            object.params.write_row(table, row);
            row as u32
        });
        quads.collect()
    }

    /// Returns the handles of the object and its descendants.
    pub(super) fn despawn(&mut self, index: usize) -> Vec<ObjectId> {
        let removed = self.objects.remove(index);
        let mut rows: Vec<u32> = removed.values().flat_map(|slot| &slot.rows).copied().collect();
        // The lowest free row is the first to be used again, on every run.
        rows.sort_unstable_by(|a, b| b.cmp(a));
        rows.into_iter().for_each(|row| self.rows.remove(row, &mut self.data.objects));
        removed.values().filter_map(|slot| slot.rig).for_each(|rig| self.rigs.release(rig));
        let is_removed = |object: usize| removed.contains_key(&object);
        self.lights.retain(|_, light| !light.parent.is_some_and(|at| is_removed(at.object)));
        self.keyed_objects.retain(|&object| !is_removed(object));
        self.gone.extend(removed.keys());
        removed.into_values().filter_map(|slot| slot.handle).collect()
    }

    pub(super) fn place(&mut self, index: usize, placement: Placement) {
        let object = &mut self.objects.change(index).object;
        (object.placement, object.variation) = (placement, None);
        object.placement_keys.keep(|_| false);
    }

    pub(super) fn turn(&mut self, index: usize, degrees: f32) -> Result<(), Diagnostic> {
        let slot = &mut self.objects.slots[index];
        let sprite = slot.object.sprites.as_mut().filter(|sprites| !sprites.is_map);
        let sprite = sprite.ok_or_else(|| {
            Diagnostic::error("only a sprite has a facing").hint("turn others by their transform")
        })?;
        Arc::make_mut(sprite).facing = Facing::Degrees(degrees);
        self.players.wake(index, slot);
        Ok(())
    }

    pub(super) fn write_value(&mut self, index: usize, name: &str, value: &[f32]) {
        let slot = &mut self.objects.slots[index];
        slot.object.value_keys.keep(|keyed| keyed != name);
        write_value(slot, name, value, &self.catalog, &mut self.rows, &mut self.data.objects);
    }
}

/// Only a material's own shader can make a pattern of an object's values.
pub(super) fn write_value(
    slot: &Slot,
    name: &str,
    value: &[f32],
    catalog: &Catalog,
    rows: &mut Rows,
    table: &mut Table,
) {
    for row in slot.rows.iter().map(|&row| row as usize) {
        let shows =
            table.get("material", row).is_some_and(|it| catalog.has_own_shader(it[0] as u32));
        rows.changes.set(table, name, row, value, shows);
    }
}
