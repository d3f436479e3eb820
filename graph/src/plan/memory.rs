//! Textures and buffers, the states that they pass through, and moves between them.

use std::{collections::BTreeSet, ops::Range};

use framewright_model::Format;
use framewright_source::Blob;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TextureShape {
    pub format: Format,
    pub size: [u32; 2],
    /// The depth of a 3D texture, which has one layer.
    pub depth: Option<u32>,
    pub layers: u32,
    pub mips: u32,
    pub samples: u32,
}

impl TextureShape {
    /// The width, height and depth of a mip level.
    pub fn extent(&self, mip: u32) -> [u32; 3] {
        [self.size[0], self.size[1], self.depth.unwrap_or(1)].map(|side| (side >> mip).max(1))
    }

    pub fn bytes(&self) -> u64 {
        let texels: u64 =
            (0..self.mips).map(|mip| self.extent(mip).map(u64::from).iter().product::<u64>()).sum();
        texels * u64::from(self.layers * self.samples * self.format.info().bytes)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Storage {
    Texture(TextureShape),
    Buffer { bytes: u64 },
}

impl Storage {
    pub fn bytes(&self) -> u64 {
        match self {
            Self::Texture(shape) => shape.bytes(),
            Self::Buffer { bytes } => *bytes,
        }
    }
}

/// One texture or buffer on the GPU.
#[derive(Clone, Debug)]
pub struct Allocation {
    /// The resources that use it, in turn.
    pub holds: Vec<String>,
    pub storage: Storage,
    pub states: BTreeSet<State>,
    pub life: Life,
    /// What a clear fills a buffer with, in place of zeros. Such a buffer is never shared.
    pub file: Option<Blob>,
}

impl Allocation {
    pub fn is_history(&self) -> bool {
        matches!(self.life, Life::History { .. })
    }

    pub fn texture(&self) -> Option<&TextureShape> {
        match &self.storage {
            Storage::Texture(shape) => Some(shape),
            Storage::Buffer { .. } => None,
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Life {
    /// Nothing in it outlasts the frame.
    Frame,
    /// A resting pass writes it.
    Resting,
    /// Nothing writes it after it is filled from its file.
    Constant,
    /// It trades places with its twin between frames. Both start from `clear`.
    History { twin: usize, is_last_frame: bool, clear: [f64; 4] },
}

/// Mips and layers of an allocation. A buffer has one of each.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Region {
    pub allocation: usize,
    pub mips: Range<u32>,
    pub layers: Range<u32>,
}

/// A way of using a texture or buffer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum State {
    Sampled,
    Uniform,
    Indirect,
    StorageRead,
    /// A read-only depth attachment, which may be sampled too.
    DepthRead,
    CopySource,
    StorageWrite,
    ColorTarget,
    DepthWrite,
    CopyDestination,
}

impl State {
    pub fn writes(self) -> bool {
        self >= Self::StorageWrite
    }
}

/// What must finish, and what layout must change, before a region is next used.
#[derive(Clone, Debug, PartialEq)]
pub struct Barrier {
    pub region: Region,
    /// `None` where that depends on the last frame, or on whether a resting pass ran.
    pub from: Option<State>,
    pub to: State,
}

/// A clear or a copy that the compiler added.
#[derive(Clone, Debug, PartialEq)]
pub struct Transfer {
    pub origin: Origin,
    /// One mip of one layer.
    pub to: Region,
    /// It is skipped in a frame when this element of its pass's view rests.
    pub element: Option<u32>,
    pub barriers: Vec<Barrier>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Origin {
    Clear([f64; 4]),
    /// The same mip and layer of this allocation.
    Copy(usize),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Memory {
    pub bytes: u64,
    /// What it would take if no two resources shared an allocation.
    pub unshared_bytes: u64,
}
