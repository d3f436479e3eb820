//! A shader as one pass runs it, with a source for each of its variables.

use framewright_model::{ProgramForm, Sampler, ShaderRequest, Stage, VariableKind};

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
}

/// Rows that fill structs by the names of their members.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum TableName {
    Frame,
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
