//! Bringing what clips do to models' materials and visibility into the tables.

use super::{
    objects::{Objects, Slot},
    rigs::Rigs,
    rows::Traits,
    styling::Stylist,
};

impl Stylist<'_> {
    pub fn animate_properties(&mut self, objects: &mut Objects, rigs: &Rigs) {
        for index in objects.with_animated_properties.iter() {
            let slot = &mut objects.slots[index];
            let Some(weights) = slot.weights(rigs).filter(|now| *now != slot.shown_weights) else {
                continue;
            };
            weights.clone_into(&mut slot.shown_weights);
            for key in &slot.own_materials {
                self.catalog.animate(self.world, key, weights, self.data);
            }
            self.switch_parts(slot, weights);
        }
    }

    fn switch_parts(&mut self, slot: &Slot, weights: &[f32]) {
        let Some(model) = slot.model.as_ref().filter(|it| !it.switches.is_empty()) else { return };
        let [hidden, shown] = [Traits { is_absent: true, ..Traits::of(slot) }, Traits::of(slot)]
            .map(|traits| self.rows.traits.insert_full(traits).0 as u32);
        for (part, &row) in model.parts.iter().zip(&slot.rows) {
            self.rows
                .set_traits(row, if model.shows(part.switch, weights) { shown } else { hidden });
        }
    }
}
