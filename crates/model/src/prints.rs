//! What shaders print and assert, and the buffer that takes it, as `shaders/lib/debug.wgsl` has it.

use std::collections::HashSet;

use bytemuck::{Pod, Zeroable};

/// The def under which `print` and `assert` are compiled in.
pub const WATCHED: &str = "PRINTS_ARE_WATCHED";
pub const PRINT_LOG: &str = "debug_log";
const FAILURE_SLOTS: usize = 4096;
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
    counts: [u32; 2],
    multiplier: u32,
    failures: [u32; FAILURE_SLOTS],
    padding: u32,
    /// Of prints and of assertions, so that a flood of the first hides none of the second.
    records: [[PrintRecord; MOST_RECORDS]; 2],
}

impl PrintLog {
    /// An empty one, for a vertex, a pixel and a compute invocation.
    pub fn choosing(chosen: [Option<[u32; 3]>; 3]) -> Self {
        Self {
            chosen: chosen.map(|it| it.map_or([0; 4], |[x, y, z]| [x, y, z, 1])),
            ..Self::zeroed()
        }
    }

    /// Finds a hash that gives each of these sites a count of its own. Past some 250 there is none.
    pub fn asserting(self, sites: impl Iterator<Item = u32>) -> Self {
        let sites: HashSet<u32> = sites.collect();
        let is_perfect = |&multiplier: &u32| {
            let mut taken = HashSet::new();
            sites.iter().all(|&site| taken.insert(slot(site, multiplier)))
        };
        let mut multipliers = (0..10_000u32).map(|it| it.wrapping_mul(0x9e37_79b9) | 1);
        Self { multiplier: multipliers.find(is_perfect).unwrap_or(1), ..self }
    }

    pub fn records(&self) -> impl Iterator<Item = &PrintRecord> {
        self.records
            .iter()
            .zip(self.counts)
            .flat_map(|(all, count)| all.iter().take(count as usize))
    }

    /// How many records found no room.
    pub fn lost(&self) -> usize {
        self.counts.iter().map(|&count| (count as usize).saturating_sub(MOST_RECORDS)).sum()
    }

    pub fn failures(&self, site: u32) -> u32 {
        self.failures[slot(site, self.multiplier)]
    }
}

fn slot(site: u32, multiplier: u32) -> usize {
    (site.wrapping_mul(multiplier) >> (32 - FAILURE_SLOTS.ilog2())) as usize
}
