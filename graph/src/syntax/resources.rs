//! Declarations of targets, buffers, images and samplers, and references to them.

use framewright_model::{ColorSpace, Comparison, Filter, Wrap};
use framewright_source::{Located, Node, OneOrMany, Shaped, ShortOr, deserialize_by_shape};
use schemars::JsonSchema;
use serde::{Deserialize, Deserializer};

use super::{Expr, Name, Named, Numbers};

/// The name of a target or image whose size to take (or `display`), or a width and a height.
pub type Size = Located<OneOrMany<Expr>>;

/// A texture that passes write.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct TargetTable {
    /// A WebGPU format such as `rgba16float`, a short name such as `RGBA16F`, or an `if` that picks one.
    pub format: Name,
    /// Another target's name, or `[width, height]`; a third number makes it 3D. The display's if unsaid.
    pub size: Option<Size>,
    /// Multiplies the width and height, which round down to at least 1.
    pub scale: Option<Expr>,
    /// The number of mip levels, or `"all"`.
    pub mips: Option<Expr>,
    /// The number of layers of an array, or of faces of cubes.
    pub layers: Option<Expr>,
    /// What kind of texture it is; follows from `size` and `layers` if unsaid.
    pub kind: Option<Located<TargetKind>>,
    /// Samples a pixel: 1 or 4.
    pub samples: Option<Expr>,
    /// What it holds before its first write; for depth, the depth and then the stencil.
    pub clear: Option<Numbers>,
    /// When its history starts again from `clear`.
    #[serde(default)]
    pub restart: OneOrMany<Located<Restart>>,
}

/// An event after which a history starts again. Only what it is made from counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Restart {
    /// A view moved.
    Moved,
    /// A param changed.
    Param,
    /// An object, a material, a light or the environment changed, or time passed for a shader that reads it.
    Scene,
    /// The pipeline was built again, as after an edit.
    Reload,
}

/// The shape of a target.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum TargetKind {
    /// One layer.
    #[serde(rename = "2d")]
    Flat,
    /// Any number of layers.
    Array,
    /// Six square layers for each cube.
    Cube,
    /// A volume.
    #[serde(rename = "3d")]
    Volume,
}

/// A storage buffer. Its type comes from the shaders that use it.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct BufferTable {
    /// The length of its runtime-sized array. A type without one needs no count.
    pub count: Option<Expr>,
    /// A file of raw little-endian bytes that it starts from, in place of zeros.
    pub file: Option<Name>,
    /// When its history starts again.
    #[serde(default)]
    pub restart: OneOrMany<Located<Restart>>,
}

/// A texture from a file.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ImageTable {
    /// A picture, or a KTX2 or DDS file, which may be a cube, an array or 3D.
    pub file: Name,
    /// Whether it holds sRGB colours or linear data.
    #[serde(default)]
    pub color: ColorSpace,
    /// Whether shaders see mip levels: the file's own, or else ones made from it.
    #[serde(default)]
    pub mips: bool,
    /// Keeps its numbers as 32-bit floats, which not every device can filter.
    #[serde(default)]
    pub float32: bool,
}

/// A sampler.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct SamplerTable {
    /// How it reads between texels.
    pub filter: Filter,
    /// How it reads when shrinking; as `filter` if unsaid.
    pub min_filter: Option<Filter>,
    /// How it reads between mip levels; as `filter` if unsaid.
    pub mip_filter: Option<Filter>,
    /// What it reads outside 0 to 1.
    pub wrap: Wrap,
    /// Makes it a `sampler_comparison` with this test.
    pub compare: Option<Comparison>,
    /// Up to this many samples along a slanted surface, from 1 to 16.
    pub anisotropy: Option<Located<u16>>,
}

/// A resource by name (`NAME@PASS` is its version after that pass), or a part of one.
pub type Reference = ShortOr<Name, ReferenceTable>;

/// A part or a version of a resource.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ReferenceTable {
    /// The target or buffer.
    pub target: Name,
    /// One mip level. If unsaid, a read sees all levels and a write goes to level 0.
    pub mip: Option<Expr>,
    /// One layer or cube face.
    pub layer: Option<Expr>,
    /// Last frame's final version.
    #[serde(default)]
    pub previous: bool,
}

impl From<&Reference> for ReferenceTable {
    fn from(reference: &Reference) -> Self {
        match reference {
            ShortOr::Short(name) => {
                Self { target: name.clone(), mip: None, layer: None, previous: false }
            }
            ShortOr::Table(table) => table.clone(),
        }
    }
}

/// Resources in order, whose shader variables have their names; or `variable = resource`; or a
/// list of both.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(transparent)]
pub struct Wiring(OneOrMany<Wire>);

/// A resource, or a table of `variable = resource`.
#[derive(Debug, JsonSchema)]
#[schemars(untagged)]
pub enum Wire {
    Plain(Reference),
    ByVariable(Named<Reference>),
}

impl Wire {
    /// `target` is a reserved word in WGSL, so no variable has that name.
    pub fn names_variables(node: &Node) -> bool {
        node.as_table().is_some() && node.get("target").is_none()
    }

    /// The variable of a resource that is named plainly: `left.depth@pass` goes to `depth`.
    pub fn variable_of(resource: &str) -> &str {
        resource.split('@').next().and_then(|name| name.rsplit('.').next()).unwrap_or_default()
    }
}

impl Shaped for Wire {
    fn from_shape<'de, D: Deserializer<'de>>(node: Node, decoder: D) -> Result<Self, D::Error> {
        if Self::names_variables(&node) {
            Named::deserialize(decoder).map(Self::ByVariable)
        } else {
            Reference::deserialize(decoder).map(Self::Plain)
        }
    }
}
deserialize_by_shape!(Wire);

impl Wiring {
    /// Whether it is one resource, with no variable named.
    pub fn is_lone(&self) -> bool {
        matches!(self.0[..], [Wire::Plain(_)])
    }

    /// Each reference with the name of its variable.
    pub fn entries(&self) -> Vec<(Name, ReferenceTable)> {
        let entries = |wire: &Wire| match wire {
            Wire::Plain(reference) => {
                let reference = ReferenceTable::from(reference);
                let name = Wire::variable_of(&reference.target).to_owned();
                vec![(Located::new(name, reference.target.span.clone()), reference)]
            }
            Wire::ByVariable(table) => {
                table.iter().map(|(name, reference)| (name.clone(), reference.into())).collect()
            }
        };
        self.0.iter().flat_map(entries).collect()
    }
}
