//! The barrier schedule: one batch before each pass, clear and copy.

use std::collections::HashMap;

use indexmap::IndexMap;

use super::place::clearing_state;
use crate::{
    Plan,
    plan::{Allocation, Barrier, Origin, Region, State, Transfer},
};

/// An allocation, a layer and a mip.
type Cell = (usize, u32, u32);

pub fn schedule(plan: &mut Plan) {
    let mut tracker = Tracker { allocations: &plan.allocations, known: HashMap::new() };
    for pass in &mut plan.passes {
        let may_rest = pass.rest.is_some();
        pass.prepare.iter_mut().for_each(|transfer| tracker.transfer(transfer, may_rest));
        pass.barriers = tracker
            .batch(pass.accesses.iter().map(|access| (&access.region, access.state)), may_rest);
    }
    plan.finish.iter_mut().for_each(|transfer| tracker.transfer(transfer, false));
    plan.final_barriers =
        tracker.batch(plan.outputs.iter().map(|output| (&output.region, output.state)), false);
}

struct Tracker<'a> {
    allocations: &'a [Allocation],
    /// The states of each cell, where they are the same in every frame.
    known: HashMap<Cell, Vec<State>>,
}

impl Tracker<'_> {
    fn transfer(&mut self, transfer: &mut Transfer, may_rest: bool) {
        transfer.barriers = match transfer.origin {
            Origin::Copy(allocation) => {
                let source = Region { allocation, ..transfer.to.clone() };
                self.batch(
                    [(&source, State::CopySource), (&transfer.to, State::CopyDestination)],
                    may_rest,
                )
            }
            Origin::Clear(_) => self.batch(
                [(
                    &transfer.to,
                    clearing_state(self.allocations[transfer.to.allocation].texture()),
                )],
                may_rest,
            ),
        };
    }

    fn batch<'r>(
        &mut self,
        uses: impl IntoIterator<Item = (&'r Region, State)>,
        may_rest: bool,
    ) -> Vec<Barrier> {
        // One pass may read a cell in several ways, such as by the depth test and a sampler.
        let mut wanted = IndexMap::<Cell, Vec<State>>::new();
        for (region, state) in uses {
            for layer in region.layers.clone() {
                region.mips.clone().for_each(|mip| {
                    wanted.entry((region.allocation, layer, mip)).or_default().push(state)
                });
            }
        }
        let mut barriers = Vec::new();
        for (cell @ (allocation, layer, mip), mut states) in wanted {
            states.sort();
            states.dedup();
            let before = self.known.get(&cell);
            if before == Some(&states) && !states.iter().any(|state| state.writes()) {
                continue;
            }
            let from = before.and_then(|states| states.last().copied());
            let region = Region { allocation, mips: mip..mip + 1, layers: layer..layer + 1 };
            states.iter().for_each(|&to| {
                push_merged(&mut barriers, Barrier { region: region.clone(), from, to })
            });
            if may_rest {
                self.known.remove(&cell);
            } else {
                self.known.insert(cell, states);
            }
        }
        barriers
    }
}

/// Joins a barrier to the last one for as long as the two make a rectangle.
fn push_merged(barriers: &mut Vec<Barrier>, mut next: Barrier) {
    while let Some(last) = barriers.last().filter(|last| {
        (last.region.allocation, last.from, last.to) == (next.region.allocation, next.from, next.to)
    }) {
        let (old, new) = (&last.region, &mut next.region);
        if old.layers == new.layers && old.mips.end == new.mips.start {
            new.mips.start = old.mips.start;
        } else if old.mips == new.mips && old.layers.end == new.layers.start {
            new.layers.start = old.layers.start;
        } else {
            break;
        }
        barriers.pop();
    }
    barriers.push(next);
}
