//! An unforgiving GPU that runs plans: memory holds garbage unless the plan says otherwise, and
//! every hazard must have its barrier.

use std::collections::HashMap;

use framewright_graph::{
    Plan,
    plan::{self, Barrier, Life, Load, Origin, Region, Source, State, Transfer},
};

use crate::{
    random::{Kind, Pipeline},
    reference::{Reference, result},
};

const GARBAGE: u64 = u64::MAX;

/// An allocation, a mip and a layer.
type Address = (usize, u32, u32);

pub struct Machine<'a> {
    pipeline: &'a Pipeline,
    plan: &'a Plan,
    contents: HashMap<Address, u64>,
    /// How each cell was last used in this frame.
    states: HashMap<Address, State>,
}

fn addresses(region: &Region) -> Vec<Address> {
    region
        .mips
        .clone()
        .flat_map(|mip| region.layers.clone().map(move |layer| (region.allocation, mip, layer)))
        .collect()
}

impl<'a> Machine<'a> {
    pub fn new(pipeline: &'a Pipeline, plan: &'a Plan) -> Self {
        let mut contents = HashMap::new();
        for (allocation, described) in plan.allocations.iter().enumerate() {
            if described.life == Life::Constant {
                contents.insert((allocation, 0, 0), 0);
            }
            if let Life::History { clear, .. } = described.life {
                contents.extend(
                    addresses(&Region { allocation, mips: 0..2, layers: 0..2 })
                        .into_iter()
                        .map(|at| (at, clear[0] as u64)),
                );
            }
        }
        Self { pipeline, plan, contents, states: HashMap::new() }
    }

    fn load(&self, at: Address) -> u64 {
        self.contents.get(&at).copied().unwrap_or(GARBAGE)
    }

    pub fn frame(&mut self, frame: u64, reference: &Reference<'_>) -> Result<(), String> {
        let plan = self.plan;
        for pass in &plan.passes {
            self.pass(pass, frame, reference).map_err(|why| format!("{}: {why}", pass.name))?;
        }
        plan.finish.iter().try_for_each(|transfer| self.transfer(transfer))?;
        self.synchronise(
            plan.outputs.iter().map(|output| (&output.region, State::Sampled)).collect(),
            &plan.final_barriers,
        )?;
        for (output, part) in plan.outputs.iter().zip(&self.pipeline.outputs) {
            if [self.load(addresses(&output.region)[0])]
                != reference.read(self.pipeline.passes.len(), part, frame)[..]
            {
                return Err(format!("the output {} is wrong", output.version.resource));
            }
        }
        let survivors = self.contents.drain().filter_map(|((allocation, mip, layer), value)| {
            match plan.allocations[allocation].life {
                Life::Frame => None,
                Life::Resting | Life::Constant => Some(((allocation, mip, layer), value)),
                Life::History { twin, .. } => Some(((twin, mip, layer), value)),
            }
        });
        self.contents = survivors.collect();
        self.states.clear();
        Ok(())
    }

    fn pass(
        &mut self,
        pass: &plan::Pass,
        frame: u64,
        reference: &Reference<'_>,
    ) -> Result<(), String> {
        let index: usize = pass.name[1..].parse().unwrap();
        let written = &self.pipeline.passes[index];
        let runs = |element: u32| written.runs(element % pass.elements, frame);
        if !(0..pass.elements).any(runs) {
            return Ok(());
        }
        pass.prepare
            .iter()
            .filter(|transfer| transfer.element.is_none_or(runs))
            .try_for_each(|transfer| self.transfer(transfer))?;
        self.synchronise(
            pass.accesses.iter().map(|access| (&access.region, access.state)).collect(),
            &pass.barriers,
        )?;

        let bound = pass.programs[0].bindings.iter().take(written.bound_reads().len());
        let regions = bound.map(|binding| {
            if let Source::Access(access) = binding.source {
                &pass.accesses[access].region
            } else {
                unreachable!()
            }
        });
        let flags = pass.chosen().map(|(access, _)| &pass.accesses[access].region);
        let inputs: Vec<u64> =
            regions.chain(flags).flat_map(addresses).map(|at| self.load(at)).collect();
        let target = pass.accesses.iter().find(|access| access.state.writes()).unwrap();
        for (number, at @ (_, mip, layer)) in addresses(&target.region)
            .into_iter()
            .enumerate()
            .filter(|(number, _)| runs(*number as u32))
        {
            let base = (written.kind != Kind::Screen).then(|| match target.loads[number] {
                Load::Keep => self.load(at),
                Load::Clear(value) if target.state != State::StorageWrite => value[0] as u64,
                _ => GARBAGE,
            });
            let value = result(index, (mip, layer), frame, &inputs, base);
            if value != reference.written(index, (mip, layer), frame) {
                return Err(format!("it saw a wrong version: {inputs:?} over {base:?}"));
            }
            self.contents.insert(at, if target.store { value } else { GARBAGE });
        }
        Ok(())
    }

    fn transfer(&mut self, transfer: &Transfer) -> Result<(), String> {
        let at @ (allocation, mip, layer) = addresses(&transfer.to)[0];
        let value = match transfer.origin {
            Origin::Clear(value) => {
                let is_texture = self.plan.allocations[allocation].texture().is_some();
                self.synchronise(
                    vec![(
                        &transfer.to,
                        if is_texture { State::ColorTarget } else { State::CopyDestination },
                    )],
                    &transfer.barriers,
                )?;
                value[0] as u64
            }
            Origin::Copy(source) => {
                let from = Region { allocation: source, ..transfer.to.clone() };
                self.synchronise(
                    vec![(&from, State::CopySource), (&transfer.to, State::CopyDestination)],
                    &transfer.barriers,
                )?;
                self.load((source, mip, layer))
            }
        };
        self.contents.insert(at, value);
        Ok(())
    }

    /// Checks one step's uses against each other, their allocations' usages, and its barriers.
    fn synchronise(
        &mut self,
        uses: Vec<(&Region, State)>,
        barriers: &[Barrier],
    ) -> Result<(), String> {
        let uses: Vec<(Address, State)> = uses
            .into_iter()
            .flat_map(|(region, state)| addresses(region).into_iter().map(move |at| (at, state)))
            .collect();
        for &(at, state) in &uses {
            let last = self.states.get(&at).copied();
            let barrier = barriers
                .iter()
                .find(|barrier| barrier.to == state && addresses(&barrier.region).contains(&at));
            if state.writes() && uses.iter().filter(|(other, _)| *other == at).count() > 1 {
                return Err(format!("{at:?} is written and used at once"));
            } else if !self.plan.allocations[at.0].states.contains(&state) {
                return Err(format!("{at:?} lacks the usage {state:?}"));
            } else if barrier.is_none() && (state.writes() || last != Some(state)) {
                return Err(format!("{at:?} goes from {last:?} to {state:?} without a barrier"));
            } else if barrier.is_some_and(|barrier| barrier.from.is_some() && barrier.from != last)
            {
                return Err(format!("{at:?} was {last:?}, not as {barrier:?} says"));
            }
        }
        self.states.extend(uses);
        Ok(())
    }
}
