//! Each target with the passes that write it, whether or not they are culled.

use crate::{Graph, plan::TextureShape};

#[derive(Clone, Debug, PartialEq)]
pub struct Target {
    pub name: String,
    pub shape: TextureShape,
    /// In the file's order; never empty.
    pub writes: Vec<TargetWrite>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct TargetWrite {
    pub pass: String,
    pub mip: u32,
    /// All layers if `None`.
    pub layer: Option<u32>,
}

impl Graph {
    /// The targets that some pass writes, in the order of their first writes.
    pub fn targets(&self) -> Vec<Target> {
        let mut targets = indexmap::IndexMap::new();
        for pass in &self.passes {
            let depth = pass.depth.iter().filter(|(_, state)| state.changes_target());
            let written = pass.writes.iter().map(|(_, reference)| reference);
            for reference in written.chain(&pass.resolves).chain(depth.map(|(depth, _)| depth)) {
                let resource = &self.resources[reference.resource];
                let Some(&shape) = resource.shape() else { continue };
                let target = targets.entry(reference.resource).or_insert_with(|| Target {
                    name: resource.name.clone(),
                    shape,
                    writes: Vec::new(),
                });
                target.writes.push(TargetWrite {
                    pass: pass.name.clone(),
                    mip: reference.mip.unwrap_or(0),
                    layer: reference.layer,
                });
            }
        }
        targets.into_values().collect()
    }
}
