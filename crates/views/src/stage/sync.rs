//! Bringing the stage's objects and rows in line with what the world's logs name.

use std::sync::Arc;

use framewright_model::Staging;
use framewright_world::{Geometry, Object};

use super::{
    cameras::Restaged,
    maps::Maps,
    movers::Movers,
    objects::{Inherited, Objects},
    rigs::{Rigs, Style},
    styling::Stylist,
};

pub(super) struct Syncer<'a, 'b> {
    pub stylist: &'a mut Stylist<'b>,
    pub objects: &'a mut Objects,
    pub rigs: &'a mut Rigs,
    pub maps: &'a mut Maps,
    pub movers: &'a mut Movers,
    pub staging: Staging,
}

impl Syncer<'_, '_> {
    /// Returns whether a model's lights have come or gone.
    pub fn follow(&mut self, seen: u64, restaged: Restaged) -> bool {
        let world = self.stylist.world;
        self.objects.resize(world.objects.slots());
        let mut changed: Vec<usize> = world.objects.redefined_since(seen).collect();
        changed.sort_by_key(|&index| world.objects.at(index).map(|(_, entry)| entry.order));
        let revalued: Vec<usize> = world.objects.revalued_since(seen).collect();
        let lit = self.objects.lit.clone();
        // What stays of each object that has changed.
        let kept: Vec<Option<Arc<Object>>> = changed.iter().map(|&at| self.replace(at)).collect();
        let relit = changed.iter().zip(&kept).any(|(&index, kept)| {
            kept.is_none() && (lit.has(index) || self.objects.lit.has(index))
        });
        self.stylist.follow_assets(seen);
        self.rigs.release_unused(self.stylist.data);

        let restyled = self.inherit(&changed, &revalued);
        for (&index, kept) in changed.iter().zip(kept) {
            match kept {
                Some(old) => self.update(index, &old),
                None => self.add_rows(index),
            }
        }
        for (index, was) in restyled {
            self.objects.census +=
                u64::from(was.is_absent != self.objects.slots[index].inherited.is_absent);
            self.stylist.restyle_from(&was, index, &mut self.objects.slots[index]);
        }
        revalued
            .iter()
            .for_each(|&index| self.stylist.write_values(index, &self.objects.slots[index]));
        self.movers.age(world.objects.time, world.objects.slots());
        for index in world.objects.moved_since(seen) {
            self.objects.stale.set(index, true);
            if seen > 0 {
                self.movers.note_move(index);
            }
        }
        self.restage(restaged);
        relit
    }

    /// Copies a slot, and drops its rows unless they can stay. If they do, returns what it was.
    fn replace(&mut self, index: usize) -> Option<Arc<Object>> {
        let slot = &self.objects.slots[index];
        let (old_id, old, had_parent) = (slot.id, slot.object.clone(), slot.parent);
        self.objects.copy(index, &self.stylist.world.objects);
        let slot = &mut self.objects.slots[index];
        self.objects.is_relinked |=
            had_parent != slot.parent || (old_id != slot.id && had_parent.is_some());
        if old_id == slot.id && has_same_rows(&old, &slot.object) {
            return Some(old);
        }
        self.stylist.remove_rows(&std::mem::take(&mut slot.rows));
        self.stylist.release_materials(&std::mem::take(&mut slot.own_materials));
        slot.rig.take().into_iter().for_each(|rig| self.rigs.release(rig));
        self.maps.remove(index);
        self.objects.census += 1;
        None
    }

    /// Returns the objects that have rows and now inherit something else, with what that was.
    fn inherit(&mut self, changed: &[usize], revalued: &[usize]) -> Vec<(usize, Inherited)> {
        let (objects, from) = (&mut *self.objects, &self.stylist.world.objects);
        let mut spreads = std::mem::take(&mut objects.is_relinked);
        if spreads {
            objects.list_children(from);
            objects.census += 1;
        }
        let mut restyled = Vec::new();
        let mut inherit = |objects: &mut Objects, index: usize| {
            let was = objects.inherit(index, from);
            let slot = &objects.slots[index];
            restyled
                .extend((was != slot.inherited && !slot.rows.is_empty()).then_some((index, was)));
            was != slot.inherited
        };
        for &index in changed.iter().chain(revalued) {
            let Some((_, entry)) = from.at(index) else { continue };
            spreads |= inherit(objects, index) && !entry.children.is_empty();
        }
        for at in (0..objects.children.len()).take_while(|_| spreads) {
            inherit(objects, objects.children[at][0] as usize);
        }
        restyled
    }

    fn add_rows(&mut self, index: usize) {
        let slot = &mut self.objects.slots[index];
        match &slot.object.geometry {
            _ if slot.object.is_retired => {}
            Geometry::None => {}
            Geometry::Model(_) => self.stylist.add_parts(index, slot),
            Geometry::Sprite(sprite) => {
                let quad = (sprite.sheet.clone(), sprite.quad(), Default::default());
                slot.rows = self.stylist.add_quads(index, slot, [quad]);
            }
            Geometry::Map(_) => self.maps.follow(index, slot, self.stylist),
        }
        self.choose_rig(index);
    }

    fn update(&mut self, index: usize, old: &Object) {
        let slot = &mut self.objects.slots[index];
        let new = slot.object.clone();
        let materials =
            |it: &Object| (it.material, it.part_materials.clone(), it.material_values.clone());
        if materials(old) != materials(&new) || old.variant != new.variant {
            self.stylist.restyle(index, slot);
        }
        let is_restaged = old.staging != new.staging;
        self.objects.census += u64::from(is_restaged);
        match (&old.geometry, &new.geometry) {
            (_, Geometry::Sprite(_)) => self.stylist.wake_sprite(slot),
            (Geometry::Map(was), Geometry::Map(map)) if !Arc::ptr_eq(was, map) => {
                self.maps.follow(index, slot, self.stylist);
                self.objects.census += 1;
            }
            _ if is_restaged || old.playing != new.playing => self.choose_rig(index),
            _ => {}
        }
    }

    /// Gives an object a rig in the pose that it asks for, if its model can move.
    fn choose_rig(&mut self, index: usize) {
        let slot = &mut self.objects.slots[index];
        let (playing, keys) = (&slot.object.playing, slot.object.staging());
        let moves = |model: &&Arc<framewright_assets::Model>| {
            !model.clips.is_empty() || !playing.joints.is_empty()
        };
        let old = slot.rig.take();
        old.into_iter().for_each(|rig| self.rigs.release(rig));
        if let Some(model) = slot.model.as_ref().filter(moves) {
            let snaps =
                self.staging.snap_joints && keys.snap != Some(false) && playing.playback.is_some();
            let planted = keys.planted_joints.iter().filter(|_| snaps);
            let style = Style {
                key_rate: self.staging.step_keys.then_some(keys.key_rate),
                only_for: snaps.then_some(index),
                planted: planted.filter_map(|name| model.nodes.find("joint", name).ok()).collect(),
            };
            let Stylist { catalog, data, .. } = self.stylist;
            slot.rig = Some(self.rigs.acquire(model, playing, style, catalog, data));
        }
        for (part, &row) in slot.rows.iter().enumerate().filter(|_| old != slot.rig) {
            let deformation = slot.rig.and_then(|rig| self.rigs.all[rig].deformations[part]);
            self.stylist.rows.rebucket(row as usize, |bucket| bucket.deformation = deformation);
        }
    }

    fn restage(&mut self, restaged: Restaged) {
        for index in (0..self.objects.slots.len()).take_while(|_| restaged != Restaged::Nothing) {
            self.objects.stale.set(index, true);
            self.objects.slots[index].snapped_by = glam::Vec3::ZERO;
            if restaged == Restaged::PlacesAndPoses && self.objects.slots[index].rig.is_some() {
                self.choose_rig(index);
            }
        }
    }
}

fn has_same_rows(old: &Object, new: &Object) -> bool {
    let source =
        |it: &Object| (it.model().map(Arc::as_ptr), it.sheet().map(Arc::as_ptr), it.is_retired);
    source(old) == source(new)
}
