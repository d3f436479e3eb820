//! Letting instances whose lifetimes do not overlap share an allocation.
//!
//! wgpu has no placed memory, so only whole textures (or buffers) of equal shape can be shared.

use std::collections::{HashMap, HashSet};

use super::place::{Instance, clearing_state};
use crate::{
    Graph,
    plan::{Allocation, Life, Memory, Origin, Region, State, Storage, Transfer},
};

pub struct Shared {
    pub allocations: Vec<Allocation>,
    pub memory: Memory,
    allocation_of: Vec<usize>,
}

/// `instances` are in the order of their first use.
pub fn share(graph: &Graph, instances: &[Instance], storage: &[Storage], reuse: bool) -> Shared {
    let mut allocations: Vec<Allocation> = Vec::new();
    let mut allocation_of = Vec::new();
    // By shape: each shareable allocation, and the last step that uses it.
    let mut pools = HashMap::<Storage, Vec<(usize, usize)>>::new();
    for instance in instances {
        let storage = storage[instance.resource];
        let pool = pools.entry(storage).or_default();
        let file = graph.resources[instance.resource].file().map(|file| file.value.clone());
        let is_shareable = reuse && instance.life == Life::Frame && file.is_none();
        let idle = pool
            .iter()
            .position(|&(_, busy_until)| is_shareable && busy_until < instance.first_step);
        let index = idle.map(|idle| pool.remove(idle).0).unwrap_or_else(|| {
            allocations.push(Allocation {
                holds: Vec::new(),
                storage,
                states: Default::default(),
                life: instance.life.clone(),
                file,
            });
            allocations.len() - 1
        });
        pool.extend(is_shareable.then_some((index, instance.last_step)));
        allocations[index].holds.push(graph.resources[instance.resource].name.clone());
        allocations[index].states.extend(&instance.states);
        allocation_of.push(index);
    }
    for allocation in &mut allocations {
        let cleared = clearing_state(allocation.texture());
        if let Life::History { twin, .. } = &mut allocation.life {
            allocation.states.extend(instances[*twin].states.iter().chain([&cleared]));
            *twin = allocation_of[*twin];
        }
    }
    // What only ever holds its file is filled once, and not in every frame.
    let written: HashSet<usize> = instances
        .iter()
        .filter(|it| it.states.contains(&State::StorageWrite))
        .map(|it| it.resource)
        .collect();
    for (instance, &index) in instances.iter().zip(&allocation_of) {
        let allocation = &mut allocations[index];
        if allocation.file.is_some()
            && !written.contains(&instance.resource)
            && !allocation.is_history()
        {
            allocation.life = Life::Constant;
        }
    }
    let memory = Memory {
        bytes: allocations.iter().map(|allocation| allocation.storage.bytes()).sum(),
        unshared_bytes: instances.iter().map(|instance| storage[instance.resource].bytes()).sum(),
    };
    Shared { allocations, memory, allocation_of }
}

impl Shared {
    /// Turns a region of an instance into a region of its allocation.
    pub fn relocate(&self, region: &mut Region) {
        region.allocation = self.allocation_of[region.allocation];
    }

    pub fn relocated(&self, mut transfers: Vec<Transfer>) -> Vec<Transfer> {
        for transfer in &mut transfers {
            self.relocate(&mut transfer.to);
            if let Origin::Copy(source) = &mut transfer.origin {
                *source = self.allocation_of[*source];
            }
        }
        transfers.retain(|it| self.allocations[it.to.allocation].life != Life::Constant);
        transfers
    }
}
