//! One use of a resource by a pass, before versions and memory are known.

use std::ops::Range;

use framewright_source::Span;

use crate::{
    Graph,
    graph::{Moment, Reference},
    plan::State,
};

#[derive(Clone, Debug, PartialEq)]
pub struct Access {
    pub resource: usize,
    pub mips: Range<u32>,
    pub layers: Range<u32>,
    pub state: State,
    pub moment: Moment,
    /// For a write, whether it builds on what is there.
    pub keeps: bool,
    /// Whether element i of the pass's view touches only layer i of it.
    pub is_attachment: bool,
    pub span: Span,
}

/// One mip of one layer: the unit that is versioned.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Cell {
    pub mip: u32,
    pub layer: u32,
}

impl Access {
    pub fn read(graph: &Graph, reference: &Reference, state: State) -> Self {
        let resource = &graph.resources[reference.resource];
        let (mips, layers) = resource.grid();
        let one_or_all = |one: Option<u32>, all: u32| one.map_or(0..all, |one| one..one + 1);
        // The slices of a 3D target are not versioned apart.
        let layer =
            reference.layer.filter(|_| resource.shape().is_none_or(|shape| shape.depth.is_none()));
        Self {
            resource: reference.resource,
            mips: one_or_all(reference.mip, mips),
            layers: one_or_all(layer, layers),
            state,
            moment: reference.moment.clone(),
            keeps: false,
            is_attachment: false,
            span: reference.span.clone(),
        }
    }

    /// A use of one mip level, the first if the reference names none.
    pub fn level(graph: &Graph, reference: &Reference, state: State) -> Self {
        let level = Reference { mip: reference.mip.or(Some(0)), ..reference.clone() };
        Self { keeps: state.writes(), ..Self::read(graph, &level, state) }
    }

    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        let layers = self.layers.clone();
        self.mips.clone().flat_map(move |mip| layers.clone().map(move |layer| Cell { mip, layer }))
    }
}
