//! What a shader asks for and offers, as reflection finds it. `P` is a place in its source.

use std::{
    collections::{BTreeMap, HashSet},
    path::PathBuf,
};

use crate::{DataType, Feature, Format, Scalar};

/// The def of a screen or compute pass that runs once for each batch of materials.
pub const PER_MATERIAL: &str = "PER_MATERIAL";

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Define {
    /// `false` leaves the name undefined for `#ifdef`, and equal to `false` for `#if`.
    Bool(bool),
    Int(i32),
}

/// One composition of a shader file.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct ShaderRequest {
    pub file: PathBuf,
    pub defines: BTreeMap<String, Define>,
    /// A material's own shader, which the module `active_material` then stands for.
    pub material: Option<PathBuf>,
}

impl ShaderRequest {
    /// With no defs and no material.
    pub fn plain(file: PathBuf) -> Self {
        Self { file, defines: BTreeMap::new(), material: None }
    }
}

#[derive(Clone, Debug)]
pub struct ShaderInterface<P> {
    pub entry_points: Vec<EntryPoint<P>>,
    /// Every uniform, storage, texture and sampler variable. Two modules may use one name.
    pub variables: Vec<Variable<P>>,
    /// Every identifier in the file and its imports, in code that `#ifdef` left out too.
    pub identifiers: HashSet<String>,
    /// Its material's own shader moves vertices.
    pub displaces: bool,
    /// The optional features that it uses, each with a place that does.
    pub features: Vec<(Feature, P)>,
    /// Empty unless prints are watched.
    pub print_sites: Vec<crate::PrintSite<P>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Stage {
    Vertex,
    Fragment,
    Compute,
}

/// Facts about an entry point and all that it calls. Numbers index the interface's variables.
#[derive(Clone, Debug)]
pub struct EntryPoint<P> {
    pub name: String,
    pub stage: Stage,
    pub place: P,
    pub workgroup_size: [u32; 3],
    /// What its `var<workgroup>` variables take.
    pub workgroup_bytes: u32,
    pub inputs: Vec<Varying<P>>,
    pub outputs: Vec<Varying<P>>,
    pub uses: Vec<usize>,
    /// The members that it reads of each struct among those; `None` for all of them.
    pub members: Vec<(usize, Option<usize>)>,
    /// Pairs of a texture and the sampler that samples it.
    pub samples: Vec<(usize, usize)>,
    /// Those of `samples` whose mip level comes from derivatives.
    pub implicit_samples: Vec<(usize, usize)>,
    pub discards: bool,
    pub writes_depth: bool,
    /// What it does that only a fragment shader can, as a clause: "it takes derivatives".
    pub needs_raster: Option<String>,
}

/// An argument, result or struct member with a `@location`.
#[derive(Clone, Debug)]
pub struct Varying<P> {
    pub name: String,
    pub place: P,
    pub location: u32,
    /// Stands for its `@interpolate`, on which both stages must agree.
    pub interpolation: String,
    pub scalar: Scalar,
    pub components: u32,
}

#[derive(Clone, Debug)]
pub struct Variable<P> {
    /// As the user wrote it.
    pub name: String,
    pub place: P,
    pub kind: VariableKind,
    /// For a buffer.
    pub data_type: Option<DataType>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum VariableKind {
    Uniform(Layout),
    Storage { layout: Layout, writable: bool },
    Texture { dimension: Dimension, texel: Texel, multisampled: bool },
    StorageTexture { dimension: Dimension, format: Format, reads: bool, writes: bool },
    Sampler { comparison: bool },
}

impl VariableKind {
    /// That of a buffer.
    pub fn layout(&self) -> Option<&Layout> {
        match self {
            Self::Uniform(layout) | Self::Storage { layout, .. } => Some(layout),
            _ => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Dimension {
    D2,
    D2Array,
    Cube,
    CubeArray,
    D3,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Texel {
    Color(Scalar),
    Depth,
}

/// The memory layout of a buffer variable, seen as a header followed by rows.
///
/// | WGSL type | `header_bytes` | `rows` | `stride` and `members` describe |
/// | --- | --- | --- | --- |
/// | `array<T>` | 0 | `Runtime` | `T` |
/// | `array<T, N>` | 0 | `Fixed(N)` | `T` |
/// | a struct that ends in `array<T>` | that array's offset | `Runtime` | `T` |
/// | any other `T` | 0 | `Single` | `T` |
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Layout {
    pub header_bytes: u32,
    pub rows: Rows,
    pub stride: u32,
    /// Empty unless `T` is a struct.
    pub members: Vec<Member>,
}

impl Layout {
    /// The number of rows, given the length of a runtime-sized array.
    pub fn row_count(&self, runtime_rows: u32) -> u32 {
        match self.rows {
            Rows::Single => 1,
            Rows::Fixed(rows) => rows,
            Rows::Runtime => runtime_rows,
        }
    }

    pub fn bytes(&self, runtime_rows: u32) -> u64 {
        u64::from(self.header_bytes)
            + u64::from(self.row_count(runtime_rows)) * u64::from(self.stride)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Rows {
    Single,
    Fixed(u32),
    Runtime,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Member {
    pub name: String,
    pub offset: u32,
    /// `None` for what cannot be filled from numbers, such as a nested struct.
    pub shape: Option<Shape>,
}

/// 32-bit numbers as `vectors` runs of `components` each, `vector_stride` bytes apart: a scalar or
/// vector is one run, a matrix one for each column, and an array one for each scalar or vector.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Shape {
    pub scalar: Scalar,
    pub components: u32,
    pub vectors: u32,
    pub vector_stride: u32,
}

/// Which entry points of a shader run, and how. Numbers index the interface's entry points.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum ProgramForm {
    Raster {
        vertex: usize,
        fragment: Option<usize>,
        /// What lies behind its view's clip plane is discarded.
        clips: bool,
    },
    Compute {
        entry: usize,
    },
    /// A fragment entry point under one triangle that covers the screen.
    ScreenFragment {
        entry: usize,
    },
    /// The same entry point run by a compute shader, which stores to targets of these formats.
    ScreenCompute {
        entry: usize,
        outputs: Vec<Format>,
    },
}
