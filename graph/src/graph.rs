//! The expanded graph: one flat list of passes, with every name and expression resolved.

use std::{ops::Range, path::PathBuf, sync::Arc};

use framewright_model::{Define, Features, Queue, Sampler, Topology, ViewKind, ViewSpec};
use framewright_source::{Blob, Located, Span};
use indexmap::IndexMap;

use crate::{
    plan::{
        BlendState, DepthState, ImageFile, Instances, ObjectDraw, Param, ParamSource, Rest,
        TextureShape,
    },
    syntax::{Cull, Name, PresentScale, Restart},
};

#[derive(Debug, Default)]
pub struct Graph {
    pub(crate) resources: Vec<Resource>,
    pub(crate) images: Vec<ImageFile>,
    /// The main camera comes first.
    pub(crate) views: Vec<ViewSpec>,
    pub(crate) passes: Vec<Pass>,
    /// The passes that each `[passes.NAME]` became; none if it is off.
    pub(crate) groups: IndexMap<String, Range<usize>>,
    /// Views that take their size from the first pass to draw with them.
    pub(crate) unsized_views: Vec<usize>,
    /// Passes that a variant added without saying where.
    pub(crate) appended: Vec<Name>,
    pub(crate) options: IndexMap<String, String>,
    pub(crate) params: IndexMap<String, Param>,
    pub(crate) whole_pipelines: Vec<String>,
    pub(crate) defaults: IndexMap<String, Vec<f32>>,
    pub(crate) output: Option<Reference>,
    pub(crate) present: PresentScale,
    pub(crate) scene: Option<PathBuf>,
    pub(crate) emulates_anisotropy: bool,
    /// Its shaders are composed with their prints and assertions.
    pub is_watched: bool,
    /// The device's, with those that the files require.
    pub(crate) features: Features,
}

#[derive(Debug)]
pub(crate) struct Resource {
    pub name: String,
    pub span: Span,
    pub kind: ResourceKind,
    pub restart: Vec<Located<Restart>>,
}

#[derive(Debug)]
pub(crate) enum ResourceKind {
    Target { shape: TextureShape, clear: Option<[f64; 4]> },
    Buffer { count: Option<u32>, file: Option<Located<Blob>> },
}

impl Resource {
    pub fn shape(&self) -> Option<&TextureShape> {
        match &self.kind {
            ResourceKind::Target { shape, .. } => Some(shape),
            ResourceKind::Buffer { .. } => None,
        }
    }

    /// What a buffer starts from.
    pub fn file(&self) -> Option<&Located<Blob>> {
        match &self.kind {
            ResourceKind::Buffer { file, .. } => file.as_ref(),
            ResourceKind::Target { .. } => None,
        }
    }

    /// The numbers of mips and layers that are versioned apart.
    pub fn grid(&self) -> (u32, u32) {
        self.shape().map_or((1, 1), |shape| (shape.mips, shape.layers))
    }

    /// What it holds before its first write, if it may be read then.
    pub fn clear(&self) -> Option<[f64; 4]> {
        match self.kind {
            ResourceKind::Target { clear, .. } => clear,
            ResourceKind::Buffer { .. } => Some([0.0; 4]),
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Reference {
    pub resource: usize,
    pub mip: Option<u32>,
    pub layer: Option<u32>,
    pub moment: Moment,
    pub span: Span,
}

impl Reference {
    pub fn whole(resource: usize, span: &Span) -> Self {
        Self { resource, mip: None, layer: None, moment: Moment::Nearest, span: span.clone() }
    }
}

/// Which version a read asks for.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Moment {
    Nearest,
    LastFrame,
    /// As it is after this group of passes.
    After(String),
    /// As it is on entry to this sub-graph.
    Entering(String),
}

#[derive(Clone, Debug)]
pub(crate) enum Wired {
    Resource(Reference),
    Image(usize),
    View(usize),
}

#[derive(Debug)]
pub(crate) struct Pass {
    pub name: String,
    /// Its table's header.
    pub span: Span,
    pub work: Work,
    pub shader: Option<Located<PathBuf>>,
    pub entries: Vec<Name>,
    pub defines: IndexMap<Name, Define>,
    pub reads: Vec<(Name, Wired)>,
    pub writes: Vec<(Name, Reference)>,
    pub params: IndexMap<Name, Located<ParamSource>>,
    pub surroundings: Arc<Surroundings>,
    pub depth: Option<(Reference, DepthState)>,
    pub blend: Option<Located<Vec<Option<BlendState>>>>,
    pub resolves: Vec<Reference>,
    pub cull: Option<Cull>,
    pub topology: Topology,
    /// Unless it is empty, the pass runs for each batch of materials in these queues.
    pub per_material: Vec<Queue>,
    pub view: usize,
    pub setting: Setting,
    pub rest: Option<Rest>,
    pub may_keep: bool,
    /// A compute pass that does not build on what its targets hold.
    pub replaces: bool,
}

/// What the whole pipeline that a pass belongs to takes for its camera and its display.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Setting {
    pub camera: usize,
    pub display: [u32; 2],
}

/// What a file and those that use it offer to every pass in it.
#[derive(Clone, Debug, Default)]
pub(crate) struct Surroundings {
    pub params: IndexMap<String, Located<ParamSource>>,
    pub samplers: IndexMap<String, Sampler>,
}

#[derive(Debug)]
pub(crate) enum Work {
    Screen,
    Objects(ObjectDraw<Reference>),
    Vertices {
        vertices: u32,
        instances: Instances,
    },
    DrawIndirect(Reference),
    Workgroups(Located<[u32; 3]>),
    Invocations(Located<[u32; 3]>),
    /// One for each element of a buffer whose length its file decides.
    OverFile(Reference),
    DispatchIndirect(Reference),
    External,
}

impl Work {
    pub fn is_compute(&self) -> bool {
        matches!(
            self,
            Self::Workgroups(_)
                | Self::Invocations(_)
                | Self::OverFile(_)
                | Self::DispatchIndirect(_)
        )
    }
}

impl Pass {
    /// Whether it is composed with materials' shaders, and is offered their textures.
    pub fn has_materials(&self) -> bool {
        matches!(self.work, Work::Objects(_)) || !self.per_material.is_empty()
    }

    /// The camera view that it sees from: one that it names as its `view`, or reads as `camera`,
    /// or else the main one. `None` if it draws to another kind of view.
    pub fn camera(&self, graph: &Graph) -> Option<usize> {
        let wired = self.reads.iter().find_map(|(name, wired)| match wired {
            Wired::View(view) if name.value == "camera" => Some(*view),
            _ => None,
        });
        let is_camera = |view: &usize| matches!(graph.views[*view].kind, ViewKind::Camera { .. });
        match Some(self.view).filter(is_camera) {
            Some(own) if own == self.setting.camera => wired.filter(is_camera).or(Some(own)),
            own => own.or(wired.filter(is_camera)),
        }
    }
}

impl Graph {
    /// Each pass that has a shader, and that file.
    pub fn shaders(&self) -> impl Iterator<Item = (&str, &PathBuf)> {
        self.passes.iter().filter_map(|pass| Some((&pass.name[..], &pass.shader.as_ref()?.value)))
    }

    /// Of the target with this name, or else of the first that a sub-graph calls so.
    pub fn shape_of(&self, name: &str) -> Option<&TextureShape> {
        let is_inner = |own: &str| own.rsplit('.').next() == Some(name);
        let exact = self.resources.iter().find(|it| it.name == name);
        exact.or_else(|| self.resources.iter().find(|it| is_inner(&it.name)))?.shape()
    }
}
