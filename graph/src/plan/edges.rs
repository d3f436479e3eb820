//! What flows from each pass to the later ones.

use std::collections::HashMap;

use super::{Load, Origin, Plan, Region};

/// The pass `to` uses what the pass `from` wrote.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Edge<'a> {
    pub from: usize,
    pub to: usize,
    pub resource: &'a str,
}

impl Plan {
    /// Within one frame, in the order of their readers.
    pub fn edges(&self) -> Vec<Edge<'_>> {
        let mut edges = Vec::new();
        let mut writers = HashMap::new();
        for (index, pass) in self.passes.iter().enumerate() {
            for transfer in &pass.prepare {
                for (to, mip, layer) in cells(&transfer.to) {
                    let writer = match transfer.origin {
                        Origin::Copy(from) => writers.get(&(from, mip, layer)).copied().flatten(),
                        Origin::Clear(_) => None,
                    };
                    writers.insert((to, mip, layer), writer);
                }
            }
            for access in &pass.accesses {
                if !access.state.writes() || access.loads.contains(&Load::Keep) {
                    let from = cells(&access.region).filter_map(|cell| *writers.get(&cell)?);
                    let resource = &access.resource;
                    edges.extend(from.map(|from| Edge { from, to: index, resource }));
                }
            }
            let written = pass.accesses.iter().filter(|access| access.state.writes());
            writers.extend(
                written.flat_map(|access| cells(&access.region)).map(|cell| (cell, Some(index))),
            );
        }
        edges.dedup();
        edges
    }
}

fn cells(region: &Region) -> impl Iterator<Item = (usize, u32, u32)> {
    region.mips.clone().flat_map(move |mip| {
        region.layers.clone().map(move |layer| (region.allocation, mip, layer))
    })
}
