//! Finding a place for every version.
//!
//! A resource has one *instance* (a texture or buffer of its shape) until a write would destroy a
//! version that is still needed; then it gains another. An access sees one instance, so versions
//! that lie apart are copied together first. Load and store ops fall out of the same walk.

use std::collections::{BTreeSet, HashMap, HashSet};

use framewright_source::Diagnostic;

use super::{
    access::{Access, Cell},
    bind::Bound,
    budget::check_instances,
    version::{Seen, Version, Versions},
};
use crate::{
    Graph,
    plan::{self, Life, Load, Origin, Region, Rest, State, Transfer},
};

/// Regions and twins here count instances, which `share` turns into allocations.
pub struct Placed {
    pub instances: Vec<Instance>,
    /// One for each live pass, in order.
    pub steps: Vec<Step>,
    /// Its accesses are the outputs.
    pub ending: Step,
}

#[derive(Default)]
pub struct Step {
    pub prepare: Vec<Transfer>,
    pub accesses: Vec<plan::Access>,
}

pub struct Instance {
    pub resource: usize,
    pub first_step: usize,
    pub last_step: usize,
    pub states: BTreeSet<State>,
    pub life: Life,
    slots: HashMap<Cell, Slot>,
}

/// Passes with the same rhythm run in the same frames. `None` is every frame.
type Rhythm = Option<(Rest, usize, u32)>;

#[derive(Clone, Copy)]
struct Slot {
    holds: Version,
    /// Only this rhythm may write here, or it would spoil what a resting pass left.
    owner: Rhythm,
}

pub fn place(
    graph: &Graph,
    passes: &[Bound],
    versions: &Versions,
    order: &[usize],
    outputs: &[Access],
) -> Result<Placed, Diagnostic> {
    let rhythms = graph
        .passes
        .iter()
        .zip(passes)
        .map(|(pass, bound)| bound.rest.map(|rest| (rest, pass.view, bound.elements)));
    let mut placer = Placer {
        graph,
        rhythms: rhythms.collect(),
        instances: Vec::new(),
        by_resource: vec![Vec::new(); graph.resources.len()],
        last_frame: HashMap::new(),
        uses_left: HashMap::new(),
        now: 0,
        rhythm: None,
        claimed: HashSet::new(),
        prepare: Vec::new(),
    };
    let mut histories = BTreeSet::new();
    for &pass in order {
        for (access, seen) in passes[pass].accesses.iter().zip(&versions.passes[pass]) {
            placer.expect(access, seen, placer.rhythms[pass]);
            histories.extend(seen.contains(&Version::LastFrame).then_some(access.resource));
        }
    }
    outputs
        .iter()
        .zip(&versions.outputs)
        .for_each(|(access, seen)| placer.expect(access, seen, None));
    for &resource in &histories {
        for (cell, writer) in versions.finals(resource) {
            *placer.uses_left.entry((resource, cell, Version::WrittenBy(writer))).or_default() += 1;
        }
    }

    let steps = order
        .iter()
        .map(|&pass| {
            let accesses = &passes[pass].accesses;
            let step = placer.pass(pass, accesses, &versions.passes[pass]);
            let check =
                |it: &Access| check_instances(graph, it, placer.by_resource[it.resource].len());
            accesses.iter().try_for_each(check).map(|()| step)
        })
        .collect::<Result<_, _>>()?;
    placer.rhythm = None;
    let accesses = outputs
        .iter()
        .zip(&versions.outputs)
        .map(|(access, seen)| placer.read(access, seen))
        .collect();
    histories.into_iter().for_each(|resource| placer.hand_on(resource, &versions.finals(resource)));
    Ok(Placed {
        instances: placer.instances,
        steps,
        ending: Step { prepare: placer.prepare, accesses },
    })
}

struct Placer<'a> {
    graph: &'a Graph,
    rhythms: Vec<Rhythm>,
    instances: Vec<Instance>,
    by_resource: Vec<Vec<usize>>,
    /// By resource, the instance that holds its history.
    last_frame: HashMap<usize, usize>,
    uses_left: HashMap<(usize, Cell, Version), u32>,
    // The rest is about the step being placed.
    now: usize,
    rhythm: Rhythm,
    claimed: HashSet<(usize, Cell)>,
    prepare: Vec<Transfer>,
}

impl Placer<'_> {
    /// Counts an access's uses. A version that may be needed in a frame when its writer rests gets
    /// one more, which is never spent.
    fn expect(&mut self, access: &Access, seen: &Seen, reader: Rhythm) {
        for (cell, version) in access.cells().zip(seen) {
            let Version::WrittenBy(writer) = *version else { continue };
            let in_step = |(_, _, elements): (Rest, usize, u32)| {
                self.rhythms[writer] == reader && (elements == 1 || access.is_attachment)
            };
            let outlasts_frame = self.rhythms[writer].is_some_and(|rhythm| !in_step(rhythm));
            *self.uses_left.entry((access.resource, cell, *version)).or_default() +=
                1 + u32::from(outlasts_frame);
        }
    }

    fn uses(&self, resource: usize, cell: Cell, version: Version) -> u32 {
        self.uses_left.get(&(resource, cell, version)).copied().unwrap_or(0)
    }

    fn pass(&mut self, pass: usize, accesses: &[Access], seen: &[Seen]) -> Step {
        self.rhythm = self.rhythms[pass];
        // Reads go first, so that the writes keep clear of them.
        let reads: Vec<_> = accesses
            .iter()
            .zip(seen)
            .map(|(access, seen)| (!access.state.writes()).then(|| self.read(access, seen)))
            .collect();
        let all = reads.into_iter().zip(accesses.iter().zip(seen));
        let placed: Vec<plan::Access> = all
            .map(|(read, (access, seen))| read.unwrap_or_else(|| self.write(pass, access, seen)))
            .collect();
        for ((access, seen), placed) in accesses.iter().zip(seen).zip(&placed) {
            for (cell, version) in access.cells().zip(seen) {
                self.uses_left
                    .entry((access.resource, cell, *version))
                    .and_modify(|uses| *uses -= 1);
            }
            for cell in access.cells().filter(|_| access.state.writes()) {
                self.fill(placed.region.allocation, cell, Version::WrittenBy(pass));
            }
        }
        self.claimed.clear();
        self.now += 1;
        Step { prepare: std::mem::take(&mut self.prepare), accesses: placed }
    }

    fn read(&mut self, access: &Access, seen: &Seen) -> plan::Access {
        let instance = if seen.contains(&Version::LastFrame) {
            self.history_instance(access.resource)
        } else {
            let wanted: Vec<_> = access.cells().zip(seen.iter().copied()).collect();
            self.gather(access.resource, &wanted, |placer, instance, cell, version| {
                placer.shows(instance, cell, version)
            })
        };
        self.claim(instance, access, Vec::new(), true)
    }

    /// An instance that holds all of `wanted`, after any clears and copies that this takes.
    fn gather(
        &mut self,
        resource: usize,
        wanted: &[(Cell, Version)],
        has: impl Fn(&Self, usize, Cell, Version) -> bool,
    ) -> usize {
        let fits = |&instance: &usize| {
            wanted.iter().all(|&(cell, version)| {
                has(self, instance, cell, version) || self.is_free(instance, cell)
            })
        };
        let held = |&instance: &usize| {
            wanted.iter().filter(|&&(cell, version)| has(self, instance, cell, version)).count()
        };
        let best = self.by_resource[resource].iter().copied().filter(fits).max_by_key(held);
        let instance = best.unwrap_or_else(|| self.new_instance(resource));
        for &(cell, version) in wanted {
            if !has(self, instance, cell, version) {
                self.bring(instance, cell, version, None);
            }
        }
        instance
    }

    fn write(&mut self, pass: usize, access: &Access, seen: &Seen) -> plan::Access {
        let resource = access.resource;
        let bases: Vec<(Cell, Option<Version>)> = access
            .cells()
            .enumerate()
            .map(|(index, cell)| (cell, seen.get(index).copied()))
            .collect();
        let in_place = |placer: &Self, instance: usize, (cell, base): (Cell, Option<Version>)| {
            let is_last_use = |base| {
                matches!(base, Version::WrittenBy(_)) && placer.uses(resource, cell, base) == 1
            };
            base.is_some_and(|base| {
                placer.owns(instance, cell, base)
                    && is_last_use(base)
                    && !placer.claimed.contains(&(instance, cell))
            })
        };
        let fits = |&instance: &usize| {
            bases
                .iter()
                .all(|&base| in_place(self, instance, base) || self.is_free(instance, base.0))
        };
        // Joining the other live cells saves gathering them later.
        let merit = |&instance: &usize| {
            let live = self.instances[instance]
                .slots
                .iter()
                .filter(|(cell, slot)| self.uses(resource, **cell, slot.holds) > 0);
            (bases.iter().filter(|&&base| in_place(self, instance, base)).count(), live.count())
        };
        let best = self.by_resource[resource].iter().copied().filter(fits).max_by_key(merit);
        let instance = best.unwrap_or_else(|| self.new_instance(resource));

        let is_volume =
            self.graph.resources[resource].shape().is_some_and(|shape| shape.depth.is_some());
        let clears_on_load = access.state != State::StorageWrite && !is_volume;
        let mut loads = Vec::new();
        for &(cell, base) in &bases {
            loads.push(match base {
                None => Load::DontCare,
                Some(Version::Initial) if clears_on_load => Load::Clear(self.clear_value(resource)),
                Some(version) => {
                    if !in_place(self, instance, (cell, base)) {
                        self.bring(
                            instance,
                            cell,
                            version,
                            access.is_attachment.then(|| cell.layer - access.layers.start),
                        );
                    }
                    Load::Keep
                }
            });
        }
        let store =
            access.cells().any(|cell| self.uses(resource, cell, Version::WrittenBy(pass)) > 0);
        self.claim(instance, access, loads, store)
    }

    /// Leaves a resource's final versions in the instance that next frame reads as history.
    fn hand_on(&mut self, resource: usize, finals: &[(Cell, usize)]) {
        let wanted: Vec<_> =
            finals.iter().map(|&(cell, writer)| (cell, Version::WrittenBy(writer))).collect();
        // The twins trade places every frame, so neither may hold what a resting pass left.
        let this_frame = self.gather_outside_resting(resource, &wanted);
        let last_frame = self.history_instance(resource);
        let clear = self.clear_value(resource);
        self.instances[this_frame].life =
            Life::History { twin: last_frame, is_last_frame: false, clear };
        self.instances[last_frame].life =
            Life::History { twin: this_frame, is_last_frame: true, clear };
    }

    fn gather_outside_resting(&mut self, resource: usize, wanted: &[(Cell, Version)]) -> usize {
        let is_whole = |&instance: &usize| {
            self.instances[instance].life == Life::Frame
                && wanted.iter().all(|&(cell, version)| self.owns(instance, cell, version))
        };
        self.by_resource[resource].iter().copied().find(is_whole).unwrap_or_else(|| {
            let instance = self.new_instance(resource);
            wanted.iter().for_each(|&(cell, version)| self.bring(instance, cell, version, None));
            instance
        })
    }

    fn slot(&self, instance: usize, cell: Cell) -> Option<Slot> {
        self.instances[instance].slots.get(&cell).copied()
    }

    fn owns(&self, instance: usize, cell: Cell, version: Version) -> bool {
        self.slot(instance, cell)
            .is_some_and(|slot| slot.holds == version && slot.owner == self.rhythm)
    }

    /// Whether a slot has the newest contents of `version` in every frame when this step runs.
    fn shows(&self, instance: usize, cell: Cell, version: Version) -> bool {
        let is_fresh = |owner: Rhythm| match version {
            Version::WrittenBy(writer) if owner == self.rhythms[writer] => true,
            _ => owner.is_none(),
        };
        self.slot(instance, cell).is_some_and(|slot| {
            slot.holds == version
                && (is_fresh(slot.owner) || self.claimed.contains(&(instance, cell)))
        })
    }

    fn is_free(&self, instance: usize, cell: Cell) -> bool {
        let is_spent = |slot: Slot| {
            slot.owner == self.rhythm
                && self.uses(self.instances[instance].resource, cell, slot.holds) == 0
        };
        !self.claimed.contains(&(instance, cell)) && self.slot(instance, cell).is_none_or(is_spent)
    }

    /// Clears or copies `version` into a free slot.
    fn bring(&mut self, instance: usize, cell: Cell, version: Version, element: Option<u32>) {
        let resource = self.instances[instance].resource;
        let source = self.by_resource[resource]
            .iter()
            .copied()
            .find(|&other| version != Version::Initial && self.is_source(other, cell, version));
        debug_assert!(
            source.is_some() || version == Version::Initial,
            "a live version is never overwritten"
        );
        let (origin, state) = match source {
            Some(source) => {
                self.touch(source, State::CopySource);
                (Origin::Copy(source), State::CopyDestination)
            }
            None => (
                Origin::Clear(self.clear_value(resource)),
                clearing_state(self.graph.resources[resource].shape()),
            ),
        };
        self.touch(instance, state);
        self.fill(instance, cell, version);
        let to = Region {
            allocation: instance,
            mips: cell.mip..cell.mip + 1,
            layers: cell.layer..cell.layer + 1,
        };
        self.prepare.push(Transfer { origin, to, element, barriers: Vec::new() });
    }

    /// Like `shows`, but never a copy that this step made for only some of its elements.
    fn is_source(&self, instance: usize, cell: Cell, version: Version) -> bool {
        let Version::WrittenBy(writer) = version else { return false };
        self.slot(instance, cell)
            .is_some_and(|slot| slot.holds == version && slot.owner == self.rhythms[writer])
    }

    fn fill(&mut self, instance: usize, cell: Cell, holds: Version) {
        let instance = &mut self.instances[instance];
        instance.slots.insert(cell, Slot { holds, owner: self.rhythm });
        if self.rhythm.is_some() {
            instance.life = Life::Resting;
        }
    }

    fn claim(
        &mut self,
        instance: usize,
        access: &Access,
        loads: Vec<Load>,
        store: bool,
    ) -> plan::Access {
        self.touch(instance, access.state);
        self.claimed.extend(access.cells().map(|cell| (instance, cell)));
        let region = Region {
            allocation: instance,
            mips: access.mips.clone(),
            layers: access.layers.clone(),
        };
        plan::Access {
            resource: self.graph.resources[access.resource].name.clone(),
            region,
            state: access.state,
            loads,
            store,
        }
    }

    fn touch(&mut self, instance: usize, state: State) {
        self.instances[instance].last_step = self.now;
        self.instances[instance].states.insert(state);
    }

    fn clear_value(&self, resource: usize) -> [f64; 4] {
        self.graph.resources[resource].clear().unwrap_or_default()
    }

    fn new_instance(&mut self, resource: usize) -> usize {
        let (first_step, last_step) = (self.now, self.now);
        self.instances.push(Instance {
            resource,
            first_step,
            last_step,
            states: BTreeSet::new(),
            life: Life::Frame,
            slots: HashMap::new(),
        });
        self.by_resource[resource].push(self.instances.len() - 1);
        self.instances.len() - 1
    }

    fn history_instance(&mut self, resource: usize) -> usize {
        self.last_frame.get(&resource).copied().unwrap_or_else(|| {
            let instance = self.new_instance(resource);
            // Nothing in this frame may write to it.
            self.by_resource[resource].pop();
            self.last_frame.insert(resource, instance);
            instance
        })
    }
}

/// Textures are cleared by an empty render pass.
pub fn clearing_state(shape: Option<&plan::TextureShape>) -> State {
    match shape {
        Some(shape) if shape.format.is_depth() => State::DepthWrite,
        Some(_) => State::ColorTarget,
        None => State::CopyDestination,
    }
}
