//! The language's rules for versions, followed to the letter and with no notion of memory.
//!
//! A cell's contents are a hash of everything that went into them, so a wrong read anywhere shows.

use std::{cell::RefCell, collections::HashMap};

use framewright_source::fingerprint;

use crate::random::{Kind, Moment, Part, Pipeline};

pub type Cell = (u32, u32);

#[derive(Clone, Copy, PartialEq)]
enum Origin {
    Clear,
    Pass(usize),
    LastFrame,
    Missing,
}

pub struct Reference<'a> {
    pipeline: &'a Pipeline,
    results: RefCell<HashMap<(usize, Cell, u64), u64>>,
}

/// What a pass leaves in a cell.
pub fn result(pass: usize, cell: Cell, frame: u64, inputs: &[u64], base: Option<u64>) -> u64 {
    fingerprint(&(pass, cell, frame, inputs, base))
}

impl<'a> Reference<'a> {
    pub fn new(pipeline: &'a Pipeline) -> Self {
        Self { pipeline, results: RefCell::default() }
    }

    fn last_writer(&self, resource: usize, cell: Cell, before: usize) -> Option<usize> {
        let passes = &self.pipeline.passes[..before];
        passes.iter().rposition(|pass| {
            pass.is_on && pass.write.resource == resource && pass.write.cells().contains(&cell)
        })
    }

    fn final_writer(&self, resource: usize, cell: Cell) -> Option<usize> {
        self.last_writer(resource, cell, self.pipeline.passes.len())
    }

    /// `reader` is past the last pass for an output.
    fn origin(&self, reader: usize, part: &Part, cell: Cell) -> Origin {
        let writes_it_too = self
            .pipeline
            .passes
            .get(reader)
            .is_some_and(|pass| pass.write.resource == part.resource);
        let writer = match part.moment {
            Moment::Previous => return Origin::LastFrame,
            Moment::After(pass) => self.last_writer(part.resource, cell, pass + 1),
            Moment::Nearest if writes_it_too => self.last_writer(part.resource, cell, reader),
            Moment::Nearest => self
                .last_writer(part.resource, cell, reader)
                .or(self.final_writer(part.resource, cell)),
        };
        let resource = &self.pipeline.resources[part.resource];
        writer.map_or(
            if resource.has_clear || resource.is_buffer { Origin::Clear } else { Origin::Missing },
            Origin::Pass,
        )
    }

    fn base(&self, pass: usize, cell: Cell) -> Option<Origin> {
        let this = &self.pipeline.passes[pass];
        (this.kind != Kind::Screen).then(|| {
            self.last_writer(this.write.resource, cell, pass).map_or(Origin::Clear, Origin::Pass)
        })
    }

    /// All that a pass, or past the last one the outputs, depend on; with the resource of each.
    fn needs(&self, reader: usize) -> Vec<(usize, Origin)> {
        let pass = self.pipeline.passes.get(reader);
        let reads = pass.map_or(&self.pipeline.outputs, |pass| &pass.reads);
        let read = reads.iter().flat_map(|part| {
            part.cells()
                .into_iter()
                .map(move |cell| (part.resource, self.origin(reader, part, cell)))
        });
        let kept = pass.into_iter().flat_map(|pass| {
            pass.write
                .cells()
                .into_iter()
                .filter_map(|cell| Some((pass.write.resource, self.base(reader, cell)?)))
        });
        read.chain(kept).collect()
    }

    fn reachable(&self, from: usize, through_history: bool) -> Vec<usize> {
        let (mut found, mut waiting) = (Vec::new(), vec![from]);
        while let Some(pass) = waiting.pop() {
            for (resource, origin) in self.needs(pass) {
                let writers = match origin {
                    Origin::Pass(writer) => vec![writer],
                    Origin::LastFrame if through_history => [(0, 0), (0, 1), (1, 0), (1, 1)]
                        .iter()
                        .filter_map(|cell| self.final_writer(resource, *cell))
                        .collect(),
                    _ => Vec::new(),
                };
                for writer in writers {
                    if !found.contains(&writer) {
                        found.push(writer);
                        waiting.push(writer);
                    }
                }
            }
        }
        found
    }

    pub fn is_valid(&self) -> bool {
        let passes = &self.pipeline.passes;
        let mut readers =
            (0..=passes.len()).filter(|reader| passes.get(*reader).is_none_or(|pass| pass.is_on));
        readers.all(|reader| {
            self.needs(reader).iter().all(|(_, origin)| *origin != Origin::Missing)
                && !self.reachable(reader, false).contains(&reader)
        })
    }

    /// The names of the passes that the outputs need, sorted.
    pub fn live(&self) -> Vec<String> {
        let mut live = self.reachable(self.pipeline.passes.len(), true);
        live.sort_unstable();
        live.into_iter().map(|pass| format!("p{pass}")).collect()
    }

    fn contents(&self, origin: Origin, resource: usize, cell: Cell, frame: u64) -> u64 {
        let declared = &self.pipeline.resources[resource];
        match (origin, self.final_writer(resource, cell)) {
            (Origin::Pass(pass), _) => self.written(pass, cell, frame),
            (Origin::LastFrame, Some(pass)) if frame > 0 => self.written(pass, cell, frame - 1),
            _ if declared.has_clear && !declared.is_buffer => resource as u64 + 1,
            _ => 0,
        }
    }

    /// What `reader` should find in `part`, cell by cell.
    pub fn read(&self, reader: usize, part: &Part, frame: u64) -> Vec<u64> {
        part.cells()
            .into_iter()
            .map(|cell| self.contents(self.origin(reader, part, cell), part.resource, cell, frame))
            .collect()
    }

    pub fn written(&self, index: usize, cell: Cell, frame: u64) -> u64 {
        let pass = &self.pipeline.passes[index];
        if !pass.runs((cell.1 - pass.write.layers.start) % pass.elements(), frame) {
            return self.written(index, cell, frame - 1);
        }
        let known = self.results.borrow().get(&(index, cell, frame)).copied();
        known.unwrap_or_else(|| {
            let inputs: Vec<u64> =
                pass.reads.iter().flat_map(|part| self.read(index, part, frame)).collect();
            let base = self
                .base(index, cell)
                .map(|origin| self.contents(origin, pass.write.resource, cell, frame));
            *self
                .results
                .borrow_mut()
                .entry((index, cell, frame))
                .or_insert(result(index, cell, frame, &inputs, base))
        })
    }
}
