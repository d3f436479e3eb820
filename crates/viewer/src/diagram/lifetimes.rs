//! What each texture and buffer holds as the frame goes by.

use std::ops::Range;

use framewright_engine::{
    Plan,
    plan::{Life, Load},
};

/// One allocation.
#[derive(Debug, Default)]
pub struct Lane {
    pub stays: Vec<Stay>,
    /// One for each pass that touches it.
    pub uses: Vec<Use>,
}

/// A resource's time in an allocation.
#[derive(Debug)]
pub struct Stay {
    pub resource: String,
    pub passes: Range<usize>,
}

#[derive(Debug)]
pub struct Use {
    pub pass: usize,
    pub writes: bool,
    pub has_barrier: bool,
}

/// One for each of the plan's allocations.
pub fn lanes(plan: &Plan) -> Vec<Lane> {
    let mut lanes: Vec<Lane> = plan.allocations.iter().map(|_| Lane::default()).collect();
    for (index, pass) in plan.passes.iter().enumerate() {
        for access in &pass.accesses {
            let (number, writes) = (access.region.allocation, access.state.writes());
            let (allocation, Lane { stays, uses }) =
                (&plan.allocations[number], &mut lanes[number]);
            let cells = allocation.texture().map_or(1, |shape| shape.mips * shape.layers);
            let is_replaced = allocation.life == Life::Frame
                && writes
                && access.loads.len() == cells as usize
                && !access.loads.contains(&Load::Keep);
            match stays.last_mut().filter(|stay| stay.resource == access.resource && !is_replaced) {
                Some(stay) => stay.passes.end = index + 1,
                None => {
                    stays.push(Stay { resource: access.resource.clone(), passes: index..index + 1 })
                }
            }
            let has_barrier =
                pass.barriers.iter().any(|barrier| barrier.region.allocation == number);
            match uses.last_mut().filter(|last| last.pass == index) {
                Some(last) => last.writes |= writes,
                None => uses.push(Use { pass: index, writes, has_barrier }),
            }
        }
    }
    for (index, (lane, allocation)) in lanes.iter_mut().zip(&plan.allocations).enumerate() {
        let whole = 0..plan.passes.len();
        // What outlasts the frame is there all through it, and so is what only copies touch.
        if allocation.life != Life::Frame || lane.stays.is_empty() {
            lane.stays = vec![Stay { resource: allocation.holds.join(", "), passes: whole }];
        } else if plan.outputs.iter().any(|output| output.region.allocation == index) {
            lane.stays.last_mut().into_iter().for_each(|stay| stay.passes.end = whole.end);
        }
    }
    lanes
}
