//! Finding the version that each access sees.

use std::{collections::HashMap, ops::Range};

use framewright_source::{Diagnostic, Diagnostics};

use super::{
    access::{Access, Cell},
    bind::Bound,
};
use crate::{Graph, graph::Moment, plan::State};

/// A suggestion searches every pass, which is too slow to do for each turn of a long `repeat`.
const MOST_FAILURES: usize = 20;

/// The contents of one cell of a resource.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Version {
    /// Its `clear`, or zero.
    Initial,
    WrittenBy(usize),
    LastFrame,
}

/// For each cell of an access, what it reads or builds on; empty for a write that replaces all.
pub type Seen = Vec<Version>;

pub struct Versions {
    /// By pass, then by access.
    pub passes: Vec<Vec<Seen>>,
    pub outputs: Vec<Seen>,
    /// By resource, the passes that write each cell, in the order of the file.
    writers: Vec<HashMap<Cell, Vec<usize>>>,
}

impl Versions {
    /// Each written cell of a resource with the last pass to write it.
    pub fn finals(&self, resource: usize) -> Vec<(Cell, usize)> {
        let mut finals: Vec<_> = self.writers[resource]
            .iter()
            .filter_map(|(cell, passes)| Some((*cell, *passes.last()?)))
            .collect();
        finals.sort_by_key(|(cell, _)| (cell.mip, cell.layer));
        finals
    }
}

pub fn resolve(
    graph: &Graph,
    passes: &[Bound],
    outputs: &[Access],
) -> Result<Versions, Diagnostics> {
    let mut diagnostics = Diagnostics::default();
    let mut writers = vec![HashMap::<Cell, Vec<usize>>::new(); graph.resources.len()];
    for (index, pass) in passes.iter().enumerate() {
        for access in pass.accesses.iter().filter(|access| access.state.writes()) {
            for cell in access.cells() {
                let so_far = writers[access.resource].entry(cell).or_default();
                if so_far.last() == Some(&index) {
                    let message = format!(
                        "`{}` writes `{}` twice",
                        graph.passes[index].name, graph.resources[access.resource].name
                    );
                    diagnostics.push(Diagnostic::error(message).at(&access.span));
                }
                so_far.push(index);
            }
        }
    }
    let resolver = Resolver { graph, passes, writers: &writers };
    let mut failures = 0;
    let mut seen_by = |pass: usize, accesses: &[Access]| -> Vec<Seen> {
        let seen = |access| {
            if failures == MOST_FAILURES {
                return Seen::new();
            }
            let seen = diagnostics.ok(resolver.seen(pass, access));
            failures += usize::from(seen.is_none());
            seen.unwrap_or_default()
        };
        accesses.iter().map(seen).collect()
    };
    let seen =
        passes.iter().enumerate().map(|(index, pass)| seen_by(index, &pass.accesses)).collect();
    let outputs = seen_by(passes.len(), outputs);
    if diagnostics.has_errors() {
        Err(diagnostics)
    } else {
        Ok(Versions { passes: seen, outputs, writers })
    }
}

struct Resolver<'a> {
    graph: &'a Graph,
    passes: &'a [Bound],
    writers: &'a [HashMap<Cell, Vec<usize>>],
}

impl Resolver<'_> {
    fn seen(&self, pass: usize, access: &Access) -> Result<Seen, Diagnostic> {
        if access.state.writes() && !access.keeps {
            return Ok(Seen::new());
        }
        // The reader is a pass, or a whole sub-graph reading its input.
        let (reader, may_look_below) = match &access.moment {
            Moment::LastFrame => return Ok(access.cells().map(|_| Version::LastFrame).collect()),
            Moment::Nearest => (pass..pass + 1, true),
            Moment::Entering(group) => (self.group(group, access)?, true),
            Moment::After(group) => {
                self.group(group, access).map(|group| (group.end..group.end, false))?
            }
        };
        let builds_on = access.keeps || access.state == State::DepthRead;
        let looks_below =
            may_look_below && !builds_on && !self.writes(reader.clone(), access.resource);
        let version = |cell: Cell| {
            let writers = self.writers[access.resource].get(&cell).map_or(&[][..], Vec::as_slice);
            let above = &writers[..writers.partition_point(|writer| *writer < reader.start)];
            match above.last().or(writers.last().filter(|_| looks_below)) {
                Some(writer) => Ok(Version::WrittenBy(*writer)),
                None if builds_on || self.graph.resources[access.resource].clear().is_some() => {
                    Ok(Version::Initial)
                }
                None => Err(self.unwritten(access, cell, !writers.is_empty())),
            }
        };
        access.cells().map(version).collect()
    }

    fn group(&self, name: &str, access: &Access) -> Result<Range<usize>, Diagnostic> {
        let missing = || {
            Diagnostic::error(format!("there is no pass `{name}`"))
                .at(&access.span)
                .suggest(name, self.graph.groups.keys())
        };
        self.graph.groups.get(name).cloned().ok_or_else(missing)
    }

    fn writes(&self, passes: Range<usize>, resource: usize) -> bool {
        let mut accesses =
            passes.filter_map(|pass| self.passes.get(pass)).flat_map(|pass| &pass.accesses);
        accesses.any(|access| access.resource == resource && access.state.writes())
    }

    fn unwritten(&self, access: &Access, cell: Cell, is_written_later: bool) -> Diagnostic {
        let resource = &self.graph.resources[access.resource];
        let (mips, layers) = resource.grid();
        let mip = if mips > 1 { format!("mip {} of ", cell.mip) } else { String::new() };
        let layer = if layers > 1 { format!("layer {} of ", cell.layer) } else { String::new() };
        let when = if is_written_later {
            "nothing has written it yet"
        } else {
            "no pass that is switched on writes it"
        };
        let error = Diagnostic::error(format!(
            "{mip}{layer}`{}` is needed here, but {when}",
            resource.name
        ))
        .at(&access.span);
        let error = if access.span == resource.span {
            error
        } else {
            error.label(&resource.span, "declared without a `clear`")
        };
        let error = error.hint("write it in a pass above, or give the target a `clear`");
        if is_written_later {
            error.hint("for last frame's contents, read it with `previous = true`")
        } else {
            error
        }
    }
}
