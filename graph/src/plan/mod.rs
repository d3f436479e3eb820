//! The compiled plan: all that the executor needs to run a frame, as plain data.

mod edges;
mod memory;
mod pass;
mod print;
mod program;

use std::path::PathBuf;

pub use edges::Edge;
use framewright_model::{Capacities, ColorSpace, DataType, Features, Format, Layers, ViewSpec};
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
    /// What comes before the names in the top file, and in each whole pipeline that is used.
    pub whole_pipelines: Vec<String>,
    pub defaults: IndexMap<String, Vec<f32>>,
    pub capacities: Capacities,
    pub features: Features,
    pub restarts: Vec<HistoryRestart>,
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
    /// For a buffer, as the shader that says most about it has it.
    pub data_type: Option<DataType>,
}

/// When one history starts again.
#[derive(Clone, Debug, PartialEq)]
pub struct HistoryRestart {
    /// The one that holds the last frame.
    pub allocation: usize,
    /// When one of these moves, or one of these changes.
    pub views: Vec<usize>,
    pub params: Vec<usize>,
    pub on_scene: bool,
    pub on_time: bool,
    pub on_input: bool,
    pub on_reload: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct ImageFile {
    pub name: String,
    /// `None` for a host program's texture.
    pub path: Option<PathBuf>,
    pub color: ColorSpace,
    pub mips: bool,
    pub float32: bool,
    pub size: [u32; 2],
    pub layers: Layers,
}

/// A value that can change without a recompile.
#[derive(Clone, Debug, PartialEq)]
pub struct Param {
    pub value: Vec<f32>,
    pub range: Option<[f32; 2]>,
}

impl Plan {
    pub fn binds(&self, test: impl Fn(&Source) -> bool) -> bool {
        self.passes.iter().flat_map(Pass::bindings).any(|binding| test(&binding.source))
    }

    pub fn reads_input(&self, member: &str) -> bool {
        let mut bindings = self.passes.iter().flat_map(Pass::bindings);
        bindings.any(|it| it.source == Source::Table(TableName::Input) && it.reads(member))
    }

    pub fn has_history(&self) -> bool {
        self.allocations.iter().any(Allocation::is_history)
    }

    /// That of the target behind one of a pass's accesses.
    pub fn format_of(&self, pass: &Pass, access: usize) -> Option<Format> {
        Some(self.allocations[pass.accesses[access].region.allocation].texture()?.format)
    }

    pub fn reads_geometry(&self) -> bool {
        self.passes.iter().any(Pass::reads_geometry)
    }

    /// Whether it has to be told what each object draws.
    pub fn needs_shapes(&self) -> bool {
        self.reads_geometry()
            || self.passes.iter().any(|pass| pass.chosen().is_some())
            || self.restarts.iter().any(|restart| restart.on_scene)
    }

    /// Whether a pass draws only what moves, or only what does not.
    pub fn tells_movers_apart(&self) -> bool {
        let asks = |command: &Command| matches!(command, Command::Objects(it) if it.filter.moving.is_some());
        self.passes.iter().any(|pass| asks(&pass.command))
    }
}

impl Param {
    /// One number fills a vector, and a colour may gain or lose its alpha.
    pub fn lengths_agree(given: usize, wanted: usize) -> bool {
        given == wanted || given == 1 || matches!((given, wanted), (3, 4) | (4, 3))
    }
}
