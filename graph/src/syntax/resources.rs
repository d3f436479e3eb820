//! Declarations of targets, buffers, images and samplers, and references to them.

use framewright_model::{ColorSpace, Comparison, Filter, Wrap};
use framewright_source::{Located, Node, OneOrMany, Shaped, ShortOr, deserialize_by_shape};
use schemars::JsonSchema;
use serde::{Deserialize, Deserializer};

use super::{Expr, Name, Named, Numbers};

/// The name of a target or image whose size to take (or `display`), or a width and a height.
pub type Size = Located<OneOrMany<Expr>>;

/// A render target: a texture that passes write.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct TargetTable {
    /// The texture format, such as `rgba16float`, or an `if` expression that picks one. It is
    /// required.
    pub format: Name,
    /// The size in pixels, or the name of a target or image whose size to copy. The default is the
    /// display's size.
    pub size: Option<Size>,
    /// Multiplies the width and height, which are rounded down to at least 1. The default is 1.
    pub scale: Option<Expr>,
    /// The number of mip levels, or `"all"` for a full chain. The default is 1.
    pub mips: Option<Expr>,
    /// The number of array layers or cube faces. The default is 1, or 6 for a cube.
    pub layers: Option<Expr>,
    /// The kind of texture. By default it follows from `size` and `layers`.
    pub kind: Option<Located<TargetKind>>,
    /// The number of samples per pixel, 1 or 4. The default is 1.
    pub samples: Option<Expr>,
    /// The contents before the first write: up to four numbers or a colour, or a depth and a
    /// stencil value. Without it, writes start from zero and reading the unwritten target is an
    /// error.
    pub clear: Option<Numbers>,
    /// The events that reset the target's history to `clear`. The default is none.
    #[serde(default)]
    pub restart: OneOrMany<Located<Restart>>,
}

/// An event that resets a history. Only changes to what the history is computed from count.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Restart {
    /// A view has moved.
    Moved,
    /// A param has changed.
    Param,
    /// An object, a material, a light or the environment has changed. The clock and user input
    /// count too, if a shader reads them.
    Scene,
    /// The pipeline has been rebuilt, as after a file is edited.
    Reload,
}

/// The kind of texture that a target is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum TargetKind {
    /// A 2D texture with one layer.
    #[serde(rename = "2d")]
    Flat,
    /// A 2D array with any number of layers.
    Array,
    /// A cube map, with six square layers for each cube.
    Cube,
    /// A 3D texture.
    #[serde(rename = "3d")]
    Volume,
}

/// A storage buffer. Its type comes from the shaders that use it.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct BufferTable {
    /// The length of the buffer's runtime-sized array. A type without one needs no count.
    pub count: Option<Expr>,
    /// A file of raw little-endian bytes that the buffer starts each frame with. By default it
    /// starts zeroed.
    pub file: Option<Name>,
    /// The events that reset the buffer's history. The default is none.
    #[serde(default)]
    pub restart: OneOrMany<Located<Restart>>,
}

/// A read-only texture, loaded from a file.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ImageTable {
    /// The image file. A KTX2 or DDS file may be a cube map, an array or a 3D texture.
    pub file: Name,
    /// Whether the file contains sRGB colours or linear data. The default is `srgb`.
    #[serde(default)]
    pub color: ColorSpace,
    /// Gives the texture mip levels, which are the file's own or else generated. The default is
    /// false.
    #[serde(default)]
    pub mips: bool,
    /// Keeps the values as 32-bit floats, which not every device can filter. The default is false.
    #[serde(default)]
    pub float32: bool,
}

/// A sampler, which shaders declare by name.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct SamplerTable {
    /// The filter between texels. The default is `linear`.
    pub filter: Filter,
    /// The minification filter. The default is the same as `filter`.
    pub min_filter: Option<Filter>,
    /// The filter between mip levels. The default is the same as `filter`.
    pub mip_filter: Option<Filter>,
    /// The address mode for coordinates outside 0 to 1. The default is `clamp`.
    pub wrap: Wrap,
    /// Makes it a `sampler_comparison` with this test.
    pub compare: Option<Comparison>,
    /// The maximum anisotropy, from 1 to 16; above 1, all filters must be linear. The default is 1.
    pub anisotropy: Option<Located<u16>>,
}

/// A resource by name (`NAME@PASS` is its version after that pass), or a part of one.
pub type Reference = ShortOr<Name, ReferenceTable>;

/// A mip level, a layer or the previous frame of a resource.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ReferenceTable {
    /// The name of the target or buffer.
    pub target: Name,
    /// One mip level. By default a read sees all levels, and a write goes to level 0.
    pub mip: Option<Expr>,
    /// One array layer or cube face.
    pub layer: Option<Expr>,
    /// Reads the previous frame's final version. The default is false.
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

/// The resources that a pass reads or writes: one, a list, or a table of `variable = resource`.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(transparent)]
pub struct Wiring(OneOrMany<Wire>);

/// A resource that binds to the variable of the same name, or a table of `variable = resource`.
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
