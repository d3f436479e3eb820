//! The compiled plan: all that the executor needs to run a frame, as plain data.

mod edges;
mod memory;
mod pass;
mod print;
mod program;

use std::path::PathBuf;

pub use edges::Edge;
use framewright_model::{Capacities, ColorSpace, ViewSpec};
use indexmap::IndexMap;
pub use memory::*;
pub use pass::*;
pub use program::*;

use crate::syntax::PresentScale;

#[derive(Clone, Debug)]
pub struct Plan {
    /// In the order in which they run.
    pub passes: Vec<Pass>,
    /// Runs after the last pass, to gather the outputs and next frame's history.
    pub finish: Vec<Transfer>,
    /// Make the outputs readable.
    pub final_barriers: Vec<Barrier>,
    pub culled: Vec<String>,
    pub allocations: Vec<Allocation>,
    pub memory: Memory,
    /// The pipeline's output, then the versions that were asked to be kept.
    pub outputs: Vec<Output>,
    pub present: PresentScale,
    pub images: Vec<ImageFile>,
    /// The main camera comes first.
    pub views: Vec<ViewSpec>,
    /// The materials' own shaders that move vertices.
    pub displacing: std::collections::BTreeSet<PathBuf>,
    /// The value of each option, by its full name.
    pub options: IndexMap<String, String>,
    pub params: IndexMap<String, Param>,
    pub defaults: IndexMap<String, Vec<f32>>,
    pub capacities: Capacities,
    /// The scene used when none is given.
    pub scene: Option<PathBuf>,
}

#[derive(Clone, Debug)]
pub struct Output {
    pub version: crate::VersionName,
    /// One mip of one layer, or a buffer.
    pub region: Region,
    /// What the frame leaves it ready for.
    pub state: State,
}

#[derive(Clone, Debug, PartialEq)]
pub struct ImageFile {
    pub name: String,
    /// `None` for a host program's texture.
    pub path: Option<PathBuf>,
    pub color: ColorSpace,
    pub mips: bool,
    pub size: [u32; 2],
}

/// A value that can change without a recompile.
#[derive(Clone, Debug, PartialEq)]
pub struct Param {
    pub value: Vec<f32>,
    pub range: Option<[f32; 2]>,
}

impl Plan {
    pub fn draws_objects(&self) -> bool {
        self.passes.iter().any(|pass| matches!(pass.command, Command::Objects(_)))
    }
}
