//! What shaders have printed, and the assertions that have failed.

use std::fmt;

use framewright_graph::plan::Pass;
use framewright_model::{PrintKind, PrintLog, PrintRecord, PrintShape, ViewKind};
use framewright_source::{Diagnostic, Span};

use crate::{Renderer, float_as_json};

const INVOCATION_NAMES: [&str; 3] = ["vertex", "pixel", "invocation"];

#[derive(Clone, Debug)]
pub struct Message {
    pub pass: String,
    /// The argument, whose text names it.
    pub place: Span,
    /// `vertex`, `pixel` or `invocation`, and which.
    pub kind: &'static str,
    pub invocation: [u32; 3],
    /// As JSON. An assertion has none.
    pub value: Option<String>,
    /// For an assertion: in how many invocations of the pass it failed.
    pub failures: u32,
}

impl fmt::Display for Message {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { place, kind, invocation: [x, y, z], value, failures, .. } = self;
        let text = place.text().split_whitespace().collect::<Vec<_>>().join(" ");
        match value {
            Some(value) => write!(out, "{text} = {}", value.replace('"', "")),
            None if *z == 0 => write!(out, "{text} failed {failures} times, as at {kind} {x},{y}"),
            None => write!(out, "{text} failed {failures} times, as at {kind} {x},{y},{z}"),
        }
    }
}

impl Renderer {
    /// Empties each pass's log, and tells it who is chosen.
    pub(in crate::renderer) fn begin_logs(&self) {
        self.executor.write_logs(|pass| {
            let is_camera = matches!(self.plan().views[pass.view].kind, ViewKind::Camera { .. });
            let written =
                pass.accesses.iter().filter(|access| access.state.writes()).find_map(|access| {
                    let [width, height, _] = self.plan().allocations[access.region.allocation]
                        .texture()?
                        .extent(access.region.mips.start);
                    Some([width, height])
                });
            let pixel = written.and_then(|size| self.texel_in(size)).map(|[x, y]| [x, y, 0]);
            let invocation = self.chosen.invocation;
            let sites = pass.programs.iter().flat_map(|program| &program.print_sites);
            PrintLog::choosing([
                invocation,
                if is_camera { pixel } else { invocation },
                invocation.or(pixel),
            ])
            .asserting(sites.filter(|site| site.shape.is_none()).map(|site| site.id))
        });
    }

    pub(super) fn messages(&self) -> Result<(Vec<Message>, usize), Diagnostic> {
        let logs = self.executor.read_logs()?;
        let all = logs
            .iter()
            .flat_map(|(pass, log)| log.records().filter_map(|it| message(pass, log, it)));
        Ok((all.collect(), logs.iter().map(|(_, log)| log.lost()).sum()))
    }
}

fn message(pass: &Pass, log: &PrintLog, record: &PrintRecord) -> Option<Message> {
    let sites = pass.programs.iter().flat_map(|program| &program.print_sites);
    // A program that never reaches a site does not know its type.
    let site =
        sites.filter(|site| site.id == record.site).max_by_key(|site| site.shape.is_some())?;
    let [x, y, z, _] = record.invocation;
    Some(Message {
        pass: pass.name.clone(),
        place: site.place.clone(),
        kind: INVOCATION_NAMES.get(record.stage as usize)?,
        invocation: [x, y, z],
        value: site.shape.map(|shape| value(shape, record.bits)),
        failures: if site.shape.is_none() { log.failures(site.id) } else { 0 },
    })
}

fn value(PrintShape { kind, components }: PrintShape, bits: [u32; 4]) -> String {
    let numbers = bits.map(|bits| match kind {
        PrintKind::Float => float_as_json(f32::from_bits(bits)),
        PrintKind::Signed => bits.cast_signed().to_string(),
        PrintKind::Unsigned => bits.to_string(),
        PrintKind::Bool => (bits != 0).to_string(),
    });
    if components == 1 {
        numbers[0].clone()
    } else {
        format!("[{}]", numbers[..components].join(", "))
    }
}
