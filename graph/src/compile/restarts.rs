//! Finding all that a history is made from, so that it can start again when any of that changes.

use std::collections::{BTreeSet, HashSet};

use framewright_source::{Diagnostic, Diagnostics};

use super::{
    bind::Bound,
    version::{Version, Versions},
};
use crate::{
    Graph, Plan,
    graph::Moment,
    plan::{Command, HistoryRestart, Life, ParamSource, Source, TableName},
    syntax::Restart,
};

/// The members of `frame` that follow the clock.
const CLOCK: [&str; 3] = ["time", "seconds", "fraction"];

/// Each resource that says `restart`, with every pass that has a share in it.
pub fn makers(
    graph: &Graph,
    passes: &[Bound],
    versions: &Versions,
    diagnostics: &mut Diagnostics,
) -> Vec<(usize, HashSet<usize>)> {
    let last_writers = |resource| versions.finals(resource).into_iter().map(|(_, writer)| writer);
    let mut all = Vec::new();
    for (index, resource) in graph.resources.iter().enumerate() {
        let Some(first) = resource.restart.first() else { continue };
        let (mut found, mut wanted) = (HashSet::new(), Vec::from_iter(last_writers(index)));
        while let Some(pass) = wanted.pop() {
            if !found.insert(pass) {
                continue;
            }
            for (access, seen) in passes[pass].accesses.iter().zip(&versions.passes[pass]) {
                for version in seen {
                    match version {
                        Version::WrittenBy(writer) => wanted.push(*writer),
                        Version::LastFrame => wanted.extend(last_writers(access.resource)),
                        Version::Initial => {}
                    }
                }
            }
        }
        let mut accesses = passes.iter().flat_map(|pass| &pass.accesses);
        let is_history = accesses.any(|it| it.resource == index && it.moment == Moment::LastFrame);
        if !is_history && !found.is_empty() {
            let message = format!("`{}` has no history to start again", resource.name);
            let warning = Diagnostic::warning(message).at(&first.span);
            diagnostics.push(warning.hint("read it with `previous = true`"));
        }
        all.push((index, found));
    }
    all
}

/// `order` has the index in the graph of each of the plan's passes.
pub fn complete(
    plan: &mut Plan,
    graph: &Graph,
    order: &[usize],
    makers: &[(usize, HashSet<usize>)],
) {
    for (resource, makers) in makers {
        let resource = &graph.resources[*resource];
        let allocation = plan.allocations.iter().position(|it| {
            matches!(it.life, Life::History { is_last_frame: true, .. })
                && it.holds[0] == resource.name
        });
        let Some(allocation) = allocation else { continue };
        let (mut views, mut params, mut reads_clock) = (BTreeSet::new(), BTreeSet::new(), false);
        let mut reads_input = false;
        for (pass, _) in plan.passes.iter().zip(order).filter(|(_, index)| makers.contains(index)) {
            views.extend(matches!(pass.command, Command::Objects(_)).then_some(pass.view));
            for binding in pass.bindings() {
                match &binding.source {
                    Source::CurrentElement => _ = views.insert(pass.view),
                    Source::Table(TableName::View(view)) => _ = views.insert(*view),
                    Source::Table(TableName::Frame(_)) => {
                        reads_clock |= CLOCK.iter().any(|member| binding.reads(member));
                    }
                    Source::Table(TableName::Input) => reads_input = true,
                    Source::Params(values) => {
                        params.extend(values.iter().filter_map(ParamSource::live))
                    }
                    _ => {}
                }
            }
        }
        let on = |event| resource.restart.iter().any(|it| it.value == event);
        plan.restarts.push(HistoryRestart {
            allocation,
            views: views.into_iter().filter(|_| on(Restart::Moved)).collect(),
            params: params.into_iter().filter(|_| on(Restart::Param)).collect(),
            on_scene: on(Restart::Scene),
            on_time: on(Restart::Scene) && reads_clock,
            on_input: on(Restart::Scene) && reads_input,
            on_reload: on(Restart::Reload),
        });
    }
}
