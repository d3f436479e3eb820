//! A shader as one pass runs it, with a source for each of its variables.

use framewright_model::{PrintSite, ProgramForm, Sampler, ShaderRequest, Stage, VariableKind};
use framewright_source::Span;

/// The bind group of everything but a material's textures.
pub const PASS_GROUP: u32 = 0;
pub const MATERIAL_GROUP: u32 = 1;

#[derive(Clone, Debug, PartialEq)]
pub struct Program {
    pub request: ShaderRequest,
    pub form: ProgramForm,
    /// The class of materials that it draws.
    pub class: Option<u32>,
    /// It draws blended meshes, whose far sides have to come before their near ones.
    pub is_see_through: bool,
    pub bindings: Vec<Binding>,
    /// By location.
    pub vertex_inputs: Vec<(u32, VertexInput)>,
    /// Of its last entry point.
    pub entry_place: Span,
    pub print_sites: Vec<PrintSite<Span>>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Binding {
    /// An index into the shader interface's variables.
    pub variable: usize,
    pub group: u32,
    pub number: u32,
    pub stages: Vec<Stage>,
    pub kind: VariableKind,
    /// For a texture, whether it may be filtered.
    pub filterable: bool,
    pub source: Source,
    /// For a struct, whether each member is read.
    pub read_members: Vec<bool>,
}

impl Binding {
    /// Whether the shader reads a member of this name.
    pub fn reads(&self, name: &str) -> bool {
        let Some(layout) = self.kind.layout() else { return false };
        layout
            .members
            .iter()
            .zip(&self.read_members)
            .any(|(it, is_read)| *is_read && it.name == name)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Source {
    Access(usize),
    Image(usize),
    Sampler(Sampler),
    /// The material's texture of this name.
    MaterialTexture(String),
    /// The sampler of the material's texture of this name.
    MaterialSampler(String),
    /// The scene environment's texture of this name.
    EnvironmentTexture(String),
    /// A value for each member.
    Params(Vec<ParamSource>),
    Table(TableName),
    /// The element of the pass's view that is being drawn.
    CurrentElement,
    /// What each object draws; with `vertices` its mesh too, and with `rays` the hierarchies.
    Geometry {
        vertices: bool,
        rays: bool,
    },
    /// The index of the batch of materials that is being run.
    MaterialBatch,
    /// The pass's own log of prints and assertions.
    PrintLog,
}

/// Rows that fill structs by the names of their members.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum TableName {
    /// For a display of this size.
    Frame([u32; 2]),
    Input,
    Environment,
    Objects,
    Materials,
    Lights,
    View(usize),
}

#[derive(Clone, Debug, PartialEq)]
pub enum ParamSource {
    Fixed(Vec<f32>),
    /// An index into the plan's params.
    Live(usize),
}

impl ParamSource {
    pub fn live(&self) -> Option<usize> {
        match self {
            Self::Live(index) => Some(*index),
            Self::Fixed(_) => None,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum VertexInput {
    Position,
    PreviousPosition,
    Normal,
    Tangent,
    Uv,
    SecondUv,
    Color,
    /// The instance's row in the objects table.
    Object,
    Custom(String),
}
