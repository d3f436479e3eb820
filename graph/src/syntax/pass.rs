//! Passes.

use framewright_model::{Queue, Sort, Topology};
use framewright_source::{Located, OneOrMany, ShortOr};
use schemars::JsonSchema;
use serde::Deserialize;

use super::{
    Blend, Cull, DepthTable, Expr, Name, Named, Numbers, Reference, Size, Stencil, Wiring,
};

/// One step of the frame. With none of `draw`, `dispatch`, `use` and `external`, it is a screen pass.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct PassTable {
    /// The pass exists only if this is true.
    pub when: Option<Expr>,
    /// Puts the pass before another.
    pub before: Option<Name>,
    /// Puts the pass after another.
    pub after: Option<Name>,
    /// A variant's whole pass of the same name replaces this one, and inherits nothing from it.
    pub replaceable: bool,
    /// Unrolls the pass: `{ i = "1..levels" }`, end excluded. `reverse = true` counts down.
    pub repeat: Option<Located<Named<Expr>>>,
    /// Counts the `repeat` down.
    pub reverse: bool,
    /// Lets the pass rest. What it wrote persists.
    pub run: Option<RunTable>,
    /// The view to draw from, one element to each layer; `camera` if unsaid.
    pub view: Option<Name>,
    /// Resources for the shader to read, or a sub-graph's inputs.
    pub read: Wiring,
    /// Colour attachments in order and storage by variable, or a sub-graph's outputs.
    pub write: Wiring,
    /// Values for the members of the shader's `params`: numbers, expressions, or a param's name.
    pub params: Named<Numbers>,
    /// A sub-graph to inline, or a whole pipeline.
    #[serde(rename = "use")]
    pub sub_graph: Option<Name>,
    /// Options and params of the sub-graph.
    pub set: Named<Numbers>,
    /// The display of a whole pipeline that is used, as a target's `size`.
    pub size: Option<Size>,
    /// Multiplies that display's width and height.
    pub scale: Option<Expr>,
    /// Runs a screen or compute pass once for each batch of materials in these queues.
    pub per_material: Option<Located<OneOrMany<Queue>>>,
    /// A WGSL file.
    pub shader: Option<Name>,
    /// The entry point or points to use, where the file has several.
    pub entry: OneOrMany<Name>,
    /// Shader defs, each a boolean or a whole number.
    pub defines: Named<Expr>,
    /// Draws geometry: queues of the scene, or a table.
    pub draw: Option<Located<ShortOr<OneOrMany<Queue>, DrawTable>>>,
    /// Ways to draw less that change no pixel. A variant that changes how the pass draws loses them.
    pub shortcuts: Option<ShortcutsTable>,
    /// Runs a compute shader: three workgroup counts, or a table.
    pub dispatch: Option<Located<ShortOr<[Expr; 3], DispatchTable>>>,
    /// A compute pass's targets start from nothing in particular, which saves clearing them.
    pub replace: bool,
    /// A host program draws this pass.
    pub external: bool,
    /// The depth attachment.
    pub depth: Option<ShortOr<Name, DepthTable>>,
    /// The stencil test, on a depth target that has a stencil.
    pub stencil: Option<Located<Stencil>>,
    /// Which faces to leave out; as each material says if unsaid.
    pub cull: Option<Cull>,
    /// How colours combine with what is there: one for all attachments, or one each.
    pub blend: Option<Located<OneOrMany<Blend>>>,
    /// Where each multisampled colour attachment is averaged to.
    pub resolve: OneOrMany<Reference>,
}

/// What to draw.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct DrawTable {
    /// The scene's objects in these queues.
    pub queues: OneOrMany<Queue>,
    /// Only objects with one of these tags.
    pub tags: OneOrMany<String>,
    /// No objects with any of these tags.
    pub without: OneOrMany<String>,
    /// Only objects whose material has one of these features, such as `transmission`.
    pub having: OneOrMany<String>,
    /// No objects whose material has any of these features.
    pub lacking: OneOrMany<String>,
    /// Only objects that move if true, and only the others if false.
    pub moving: Option<Expr>,
    /// The order; back to front if blended objects are drawn, otherwise batched.
    pub sort: Option<Sort>,
    /// A buffer with a `u32` for each row of `objects`, whose bit i lets element i draw it.
    pub chosen_objects: Option<Reference>,
    /// The same for each part of each object's mesh.
    pub chosen_parts: Option<Reference>,
    /// The shader fetches its own vertices, and so can tell its triangles apart.
    pub pull: bool,
    /// Draws lines or points; of objects, their edges or vertices.
    pub topology: Option<Topology>,
    /// One instance for each row of a scene table.
    pub each: Option<Each>,
    /// Vertices in each instance, which the shader makes from its indices.
    pub vertices: Option<Expr>,
    /// The number of instances.
    pub instances: Option<Expr>,
    /// A buffer that starts with the vertex count, instance count, first vertex and first instance.
    pub indirect: Option<Reference>,
}

/// Ways to draw less, which rely on each vertex staying within its object's bounds.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct ShortcutsTable {
    /// They are taken only if this is true.
    pub when: Option<Expr>,
    /// Keeps a shadow map, and draws again only where a caster has changed.
    pub keep: bool,
    /// A buffer with a `u32` for each part of each object's mesh, which is 0 if that is hidden.
    pub chosen_parts: Option<Reference>,
}

/// A table of the scene.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Each {
    Lights,
    Objects,
    Materials,
}

/// How many workgroups to run.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct DispatchTable {
    /// One invocation for each texel of a target or element of a buffer.
    pub over: Option<Reference>,
    /// A buffer that starts with three workgroup counts.
    pub indirect: Option<Reference>,
}

/// When a resting pass runs. It always runs when it has no result yet.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct RunTable {
    /// Once in this many frames.
    pub every: Option<Expr>,
    /// This many times in each second of the clock that shaders see; never if 0.
    pub rate: Option<Expr>,
    /// On these events.
    pub on: OneOrMany<Trigger>,
}

/// An event that wakes a resting pass.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Trigger {
    /// The first frame, and the first after a reload, a resize or a change of a param that it uses.
    Start,
    /// The pass's view moved.
    Moved,
}
