//! One pass of a plan.

use std::sync::Arc;

use framewright_model::{Comparison, DrawFilter, Topology};
use framewright_source::Span;

use super::{Barrier, Binding, Program, Region, Source, State, Transfer};
use crate::syntax::{BlendOperation, Cull, Each, Factor, Stencil};

#[derive(Clone, Debug)]
pub struct Pass {
    pub name: String,
    pub span: Span,
    pub command: Command,
    /// One for each class of material that it draws; otherwise one, or none if it is external.
    pub programs: Vec<Program>,
    /// Every use of a target or buffer. Attachments, bindings and commands index this list.
    pub accesses: Vec<Access>,
    pub attachments: Attachments,
    pub cull: Option<Cull>,
    pub topology: Topology,
    /// A screen or compute pass that runs once for each batch of materials.
    pub is_per_material: bool,
    pub view: usize,
    /// It runs this many times, with element i of its view, on layer i of its attachments.
    pub elements: u32,
    /// Each run of this many elements is drawn at once, to as many layers.
    pub together: u32,
    pub rest: Option<Rest>,
    /// Runs first, whenever the pass does.
    pub prepare: Vec<Transfer>,
    pub barriers: Vec<Barrier>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Command {
    /// A fragment shader over every pixel. The text says why it cannot be a compute shader.
    Screen {
        stays_raster: Option<String>,
    },
    /// A screen pass run as a compute shader, which stores to the colour attachments.
    ScreenCompute,
    Objects(ObjectDraw<usize>),
    Vertices {
        vertices: u32,
        instances: Instances,
    },
    DrawIndirect {
        access: usize,
    },
    Dispatch([u32; 3]),
    DispatchIndirect {
        access: usize,
    },
    /// A host program draws. Each access that it reads has a name.
    External {
        reads: Vec<(String, usize)>,
    },
}

/// `B` stands for a buffer: in a plan, one of the pass's accesses.
#[derive(Clone, Debug, PartialEq)]
pub struct ObjectDraw<B> {
    pub filter: Arc<DrawFilter>,
    /// The flags that say which of them are drawn.
    pub chosen: Option<(B, Granularity)>,
    /// Its shader fetches its own vertices, by the numbers of their corners.
    pub pulls: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Granularity {
    Objects,
    Parts,
}

impl Pass {
    /// The access that has the flags of what it draws, if a shader chooses that.
    pub fn chosen(&self) -> Option<(usize, Granularity)> {
        match &self.command {
            Command::Objects(draw) => draw.chosen,
            _ => None,
        }
    }

    /// Whether it draws objects, reads their geometry or runs their materials.
    pub fn needs_scene(&self) -> bool {
        matches!(self.command, Command::Objects(_)) || self.is_per_material || self.reads_geometry()
    }

    pub fn reads_geometry(&self) -> bool {
        self.bindings().any(|it| matches!(it.source, Source::Geometry { .. }))
    }

    pub fn bindings(&self) -> impl Iterator<Item = &Binding> {
        self.programs.iter().flat_map(|program| &program.bindings)
    }
}

impl Command {
    pub fn is_compute(&self) -> bool {
        matches!(self, Self::ScreenCompute | Self::Dispatch(_) | Self::DispatchIndirect { .. })
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Instances {
    Count(u32),
    Each(Each),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Access {
    pub resource: String,
    pub region: Region,
    pub state: State,
    /// What an attachment starts from, for each of its layers.
    pub loads: Vec<Load>,
    /// Whether anything later needs what is written.
    pub store: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Load {
    Keep,
    Clear([f64; 4]),
    /// Every pixel is replaced.
    DontCare,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Attachments {
    pub colors: Vec<ColorAttachment>,
    pub depth: Option<(usize, DepthState)>,
    pub size: [u32; 2],
    pub samples: u32,
}

#[derive(Clone, Debug, PartialEq)]
pub struct ColorAttachment {
    pub access: usize,
    /// The slice of a 3D target.
    pub slice: Option<u32>,
    pub blend: Option<BlendState>,
    pub resolve: Option<usize>,
}

/// Factors are those of the new value, then the old.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct BlendState {
    pub color: [Factor; 2],
    pub alpha: [Factor; 2],
    pub operation: BlendOperation,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct DepthState {
    pub test: Comparison,
    pub write: bool,
    pub bias: i32,
    pub slope_bias: f32,
    pub clamp: bool,
    pub stencil: Option<Stencil>,
}

impl DepthState {
    pub fn changes_target(&self) -> bool {
        self.write || self.stencil.is_some_and(|stencil| stencil.writes())
    }
}

/// When a resting pass runs, besides whenever it has no result.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rest {
    pub every: Option<u32>,
    /// The runs in a thousand seconds of the clock.
    pub millihertz: u32,
    pub when_moved: bool,
    /// It draws again those tiles of its depth in which anything has changed.
    pub keeps: bool,
}
