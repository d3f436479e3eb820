//! Where each of a scene's objects is.

use std::ops::Range;

use glam::Affine3A;
use rayon::prelude::*;

use super::ITEMS_A_TASK;
use crate::{SceneDescription, description::Placement};

/// The place of one object. Its index, and so its `id`, never changes.
pub(super) struct Slot {
    placement: Placement,
    /// It spins, or an ancestor does.
    pub moves: bool,
    /// Its rows of the objects table.
    pub rows: Range<usize>,
}

pub(super) struct Objects {
    pub slots: Vec<Slot>,
    pub world: Vec<Affine3A>,
    /// Each moving object that has a parent, with that parent; parents come first.
    moving_children: Vec<(usize, usize)>,
    any_moves: bool,
}

impl Objects {
    /// Everything at time zero, with no rows yet.
    pub fn new(description: &SceneDescription) -> Self {
        let slot =
            |placement: Placement| Slot { placement, moves: placement.spin != 0.0, rows: 0..0 };
        let mut slots: Vec<Slot> =
            description.objects.iter().map(|object| slot(object.placement)).collect();
        let mut world: Vec<Affine3A> = slots.iter().map(|slot| slot.placement.at(0.0)).collect();
        let mut moving_children = Vec::new();
        for &child in &description.parents_first {
            if let Some(parent) = description.objects[child].parent {
                world[child] = world[parent] * world[child];
                slots[child].moves |= slots[parent].moves;
                moving_children.extend(slots[child].moves.then_some((child, parent)));
            }
        }
        Self { any_moves: slots.iter().any(|slot| slot.moves), slots, world, moving_children }
    }

    /// Returns whether anything moves.
    pub fn pose(&mut self, time: f64) -> bool {
        if self.any_moves {
            let objects = self.world.par_iter_mut().zip(&self.slots).with_min_len(ITEMS_A_TASK);
            objects.for_each(|(world, slot)| {
                if slot.moves {
                    *world = slot.placement.at(time);
                }
            });
            for &(child, parent) in &self.moving_children {
                self.world[child] = self.world[parent] * self.world[child];
            }
        }
        self.any_moves
    }
}
