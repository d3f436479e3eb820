//! What shaders print and assert, and the buffer that takes it, as `shaders/lib/debug.wgsl` has it.

use bytemuck::{Pod, Zeroable};

/// The def under which `print` and `assert` are compiled in.
pub const WATCHED: &str = "PRINTS_ARE_WATCHED";
pub const PRINT_LOG: &str = "debug_log";
const FAILURE_SLOTS: usize = 1024;
const MOST_RECORDS: usize = 1024;

/// One argument of a `print` or an `assert`.
#[derive(Clone, Debug, PartialEq)]
pub struct PrintSite<P> {
    /// The same in every shader that holds it.
    pub id: u32,
    pub place: P,
    /// `None` for an assertion's condition.
    pub shape: Option<PrintShape>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct PrintShape {
    pub kind: PrintKind,
    pub components: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum PrintKind {
    Float,
    Signed,
    Unsigned,
    Bool,
}

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct PrintRecord {
    pub site: u32,
    /// As a [`Stage`](crate::Stage) is numbered.
    pub stage: u32,
    padding: [u32; 2],
    pub invocation: [u32; 4],
    pub bits: [u32; 4],
}

/// Each pass has its own.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct PrintLog {
    chosen: [[u32; 4]; 3],
    count: u32,
    failures: [u32; FAILURE_SLOTS],
    padding: [u32; 3],
    records: [PrintRecord; MOST_RECORDS],
}

impl PrintLog {
    /// An empty one, for a vertex, a pixel and a compute invocation.
    pub fn choosing(chosen: [Option<[u32; 3]>; 3]) -> Self {
        Self {
            chosen: chosen.map(|it| it.map_or([0; 4], |[x, y, z]| [x, y, z, 1])),
            ..Self::zeroed()
        }
    }

    pub fn records(&self) -> &[PrintRecord] {
        &self.records[..MOST_RECORDS.min(self.count as usize)]
    }

    /// How many records found no room.
    pub fn lost(&self) -> usize {
        self.count as usize - self.records().len()
    }

    pub fn failures(&self, site: u32) -> u32 {
        self.failures[site as usize % FAILURE_SLOTS]
    }
}
