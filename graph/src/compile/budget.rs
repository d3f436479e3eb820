//! Limits on the size of a whole plan.

use framewright_source::Diagnostic;

use super::{access::Access, bind::Bound, place::Instance};
use crate::{
    Graph,
    plan::{Memory, Storage},
};

/// Each mip of each layer has its own versions and barriers.
const MOST_CELLS: u64 = 1 << 20;
/// Placing a version searches all the others.
const MOST_INSTANCES: usize = 256;
const MOST_GIBIBYTES: u64 = 16;

pub fn check_cells(graph: &Graph, passes: &[Bound]) -> Result<(), Diagnostic> {
    let cells = |access: &Access| access.mips.len() as u64 * access.layers.len() as u64;
    let accesses = || passes.iter().flat_map(|pass| &pass.accesses);
    let total: u64 = accesses().map(cells).sum();
    let Some(widest) = accesses().max_by_key(|it| cells(it)).filter(|_| total > MOST_CELLS) else {
        return Ok(());
    };
    let name = &graph.resources[widest.resource].name;
    Err(Diagnostic::error(format!(
        "the passes use {total} mips and layers in all, and the limit is {MOST_CELLS}"
    ))
    .label(&widest.span, format!("this uses {} of `{name}`", cells(widest)))
    .hint("shorten a `repeat`, or name the one `mip` or `layer` that a pass needs"))
}

pub fn check_instances(graph: &Graph, access: &Access, count: usize) -> Result<(), Diagnostic> {
    if count <= MOST_INSTANCES {
        return Ok(());
    }
    let name = &graph.resources[access.resource].name;
    Err(Diagnostic::error(format!(
        "more than {MOST_INSTANCES} versions of `{name}` are needed at once"
    ))
    .at(&access.span)
    .hint("write them to the layers of an array, or read each before writing the next"))
}

pub fn check_memory(
    graph: &Graph,
    memory: &Memory,
    instances: &[Instance],
    storage: &[Storage],
) -> Result<(), Diagnostic> {
    let largest = instances.iter().map(|it| it.resource).max_by_key(|it| storage[*it].bytes());
    let Some(largest) = largest.filter(|_| memory.bytes > MOST_GIBIBYTES << 30) else {
        return Ok(());
    };
    let needed = memory.bytes.div_ceil(1 << 30);
    Err(Diagnostic::error(format!(
        "the pipeline needs {needed} GiB of GPU memory, and the limit is {MOST_GIBIBYTES}"
    ))
    .label(&graph.resources[largest].span, "this is the largest")
    .hint("make it smaller, or give it fewer layers or a narrower format"))
}
