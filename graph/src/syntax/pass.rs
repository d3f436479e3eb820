//! Passes.

use framewright_model::{Queue, Sort, Topology};
use framewright_source::{Located, OneOrMany, ShortOr};
use schemars::JsonSchema;
use serde::Deserialize;

use super::{
    Blend, Cull, DepthTable, Expr, Name, Named, Numbers, Reference, Size, Stencil, Wiring,
};

/// One step of the frame. Without `draw`, `dispatch`, `use` or `external`, it is a screen pass.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct PassTable {
    /// The pass exists only if this condition is true. The default is true.
    pub when: Option<Expr>,
    /// Places the pass just before the named pass.
    pub before: Option<Name>,
    /// Places the pass just after the named pass.
    pub after: Option<Name>,
    /// Lets a variant's complete pass of the same name replace this one instead of merging with it.
    /// The default is false.
    pub replaceable: bool,
    /// Unrolls the pass over loop variables, each with a range such as `"1..levels"`. The end is
    /// excluded.
    pub repeat: Option<Located<Named<Expr>>>,
    /// Runs the `repeat` from its last value to its first. The default is false.
    pub reverse: bool,
    /// Caches the pass's results, and sets when they are updated. By default a pass runs in every
    /// frame.
    pub run: Option<RunTable>,
    /// The view to draw from, one element to each layer. The default is `camera`.
    pub view: Option<Name>,
    /// The resources that the shader reads, or a sub-graph's inputs.
    pub read: Wiring,
    /// The colour attachments and storage resources that the pass writes, or a sub-graph's outputs.
    pub write: Wiring,
    /// Values for members of the shader's `params`. Each is a number, an expression or a param's
    /// name.
    pub params: Named<Numbers>,
    /// A sub-graph, or a whole pipeline, to insert here.
    #[serde(rename = "use")]
    pub sub_graph: Option<Name>,
    /// With `use`, values for the sub-graph's options and params.
    pub set: Named<Numbers>,
    /// With `use` of a whole pipeline, the size of its display. The default is the size of the
    /// target that it writes.
    pub size: Option<Size>,
    /// With `use` of a whole pipeline, multiplies the width and height of its display.
    pub scale: Option<Expr>,
    /// Runs a screen or compute pass once for each batch of materials in these queues.
    pub per_material: Option<Located<OneOrMany<Queue>>>,
    /// The WGSL file to run.
    pub shader: Option<Name>,
    /// The entry point or points to use, if the file has several.
    pub entry: OneOrMany<Name>,
    /// Shader defs for `#ifdef` and `#if`. Each is a boolean or an integer.
    pub defines: Named<Expr>,
    /// Makes this a geometry pass. It is a list of the queues to draw, or a table.
    pub draw: Option<Located<ShortOr<OneOrMany<Queue>, DrawTable>>>,
    /// Optimisations of a draw that change no pixel. A variant that changes how the pass draws
    /// loses them.
    pub shortcuts: Option<ShortcutsTable>,
    /// Makes this a compute pass. It is three workgroup counts, or a table.
    pub dispatch: Option<Located<ShortOr<[Expr; 3], DispatchTable>>>,
    /// Leaves a compute pass's targets uninitialised, which saves clearing them. The default is
    /// false.
    pub replace: bool,
    /// Leaves the pass for a host program to record. The default is false.
    pub external: bool,
    /// The depth attachment: a target's name, or a table.
    pub depth: Option<ShortOr<Name, DepthTable>>,
    /// The stencil test. It needs a depth target of format `depth24plus-stencil8`.
    pub stencil: Option<Located<Stencil>>,
    /// Which faces to cull. By default each material decides.
    pub cull: Option<Cull>,
    /// The blend mode for all colour attachments, or a list with one for each. The default is
    /// `none`.
    pub blend: Option<Located<OneOrMany<Blend>>>,
    /// The target that each multisampled colour attachment is resolved to.
    pub resolve: OneOrMany<Reference>,
}

/// What a geometry pass draws.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct DrawTable {
    /// Draws the scene's objects in these queues. The default, in a draw of objects, is all three.
    pub queues: OneOrMany<Queue>,
    /// Draws only objects that have one of these tags.
    pub tags: OneOrMany<String>,
    /// Skips objects that have any of these tags.
    pub without: OneOrMany<String>,
    /// Draws only objects whose material has one of these features, such as `transmission`.
    pub having: OneOrMany<String>,
    /// Skips objects whose material has any of these features.
    pub lacking: OneOrMany<String>,
    /// Draws only moving objects if true, and only static ones if false. By default both are drawn.
    pub moving: Option<Expr>,
    /// The drawing order. The default is `back_to_front` if the `blended` queue is drawn, and
    /// `batched` otherwise.
    pub sort: Option<Sort>,
    /// A buffer with a `u32` for each object. Bit i lets element i of the view draw that object.
    pub chosen_objects: Option<Reference>,
    /// A buffer with a `u32` for each part of each object's mesh. Bit i lets element i of the view
    /// draw that part.
    pub chosen_parts: Option<Reference>,
    /// Uses vertex pulling: the shader fetches its own vertices, and so knows its triangle. The
    /// default is false.
    pub pull: bool,
    /// The kind of primitive. The default is `triangles`.
    pub topology: Option<Topology>,
    /// Draws one instance for each row of this scene table. It needs `vertices`.
    pub each: Option<Each>,
    /// Draws this many vertices in each instance, with no mesh.
    pub vertices: Option<Expr>,
    /// With `vertices`, the number of instances. The default is 1.
    pub instances: Option<Expr>,
    /// A buffer that starts with the vertex count, instance count, first vertex and first instance.
    pub indirect: Option<Reference>,
}

/// Optimisations that rely on each vertex staying within its object's bounds.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct ShortcutsTable {
    /// The shortcuts apply only if this condition is true. The default is true.
    pub when: Option<Expr>,
    /// Keeps a shadow map between frames, and redraws it only where a caster has changed. The
    /// default is false.
    pub keep: bool,
    /// A buffer like a draw's `chosen_parts`, which must leave out only parts that are hidden.
    pub chosen_parts: Option<Reference>,
}

/// A table of the scene's data.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Each {
    Lights,
    Objects,
    Materials,
}

/// How many workgroups a compute pass runs.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct DispatchTable {
    /// Runs one invocation for each texel of this target, or each element of this buffer.
    pub over: Option<Reference>,
    /// A buffer that starts with the three workgroup counts.
    pub indirect: Option<Reference>,
}

/// When a cached pass is updated. It always runs when it has no result yet.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct RunTable {
    /// Runs the pass once in this many frames.
    pub every: Option<Expr>,
    /// Runs the pass this many times in each second of the clock that shaders see. The default is
    /// 0, for never.
    pub rate: Option<Expr>,
    /// Runs the pass on these events.
    pub on: OneOrMany<Trigger>,
}

/// An event that makes a cached pass run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Trigger {
    /// The first frame, and the first after a reload, a resize or a change to a param that the pass
    /// uses. This always applies.
    Start,
    /// The pass's view has moved.
    Moved,
}
