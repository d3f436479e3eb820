//! Putting things into a scene, changing them and taking them out, whoever asks for it.

use framewright_model::Topology;
use framewright_source::Diagnostic;

use super::{
    Scene,
    objects::Slot,
    rows::{Bucket, Traits},
};
use crate::{
    LightId, MaterialId, ObjectId,
    description::{Object, Placement},
    material::Material,
    motion::Playback,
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
        self.objects.slots[index].rows = self.add_rows(index, material);
        self.start(index, self.objects.slots[index].object.playback);
        self.keyed_objects.extend(has_keyed_values.then_some(index));
        index
    }

    fn add_rows(&mut self, index: usize, material: Option<MaterialId>) -> Vec<u32> {
        let Self { objects, rows, catalog, data, .. } = self;
        let object = &objects.slots[index].object;
        let Some(model) = &object.model else { return Vec::new() };
        let traits = Traits { tags: object.tags.clone(), casts_shadows: !object.shadowless };
        let traits = rows.traits.insert_full(traits).0 as u32;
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
            let row = rows.add((index, place), bucket, traits, table);
            table.set("material", row, &[numbers.row as f32]);
            table.set("id", row, &[(index + 1) as f32]);
            object.params.write_row(table, row);
            row as u32
        });
        parts.collect()
    }

    pub(super) fn despawn(&mut self, index: usize) {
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
    }

    pub(super) fn place(&mut self, index: usize, placement: Placement) {
        let object = &mut self.objects.change(index).object;
        (object.placement, object.variation) = (placement, None);
        object.placement_keys.keep(|_| false);
    }

    pub(super) fn write_value(&mut self, index: usize, name: &str, value: &[f32]) {
        let slot = &mut self.objects.slots[index];
        slot.object.value_keys.keep(|keyed| keyed != name);
        slot.rows.iter().for_each(|&row| self.data.objects.set(name, row as usize, value));
    }

    pub(super) fn playback(
        &self,
        index: usize,
        clip: Option<&str>,
        start: f64,
    ) -> Result<Option<Playback>, Diagnostic> {
        let Some(name) = clip else { return Ok(None) };
        let model = self.objects.slots[index].object.model.as_ref();
        let model = model.ok_or_else(|| Diagnostic::error("a group has no clips to play"))?;
        Ok(Some(Playback { start, ..Playback::new(model.clip(name)?) }))
    }

    /// Gives the object a rig in the pose that it asks for, if its model has clips.
    pub(super) fn start(&mut self, index: usize, playback: Option<Playback>) {
        let slot = self.objects.change(index);
        let model = slot.object.model.as_ref();
        let Some(model) = model.filter(|model| !model.clips.is_empty()) else { return };
        slot.rig.into_iter().for_each(|rig| self.rigs.release(rig));
        let rig = self.rigs.acquire(model, playback, &mut self.catalog, &mut self.data);
        (slot.rig, slot.object.playback) = (Some(rig), playback);
        for (&row, &deformation) in slot.rows.iter().zip(&self.rigs.all[rig].deformations) {
            self.rows.rebucket(row as usize, |bucket| bucket.deformation = deformation);
        }
    }
}
