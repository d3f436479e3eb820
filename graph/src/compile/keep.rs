//! Finding the passes that may keep their depth from frame to frame.

use framewright_model::{Comparison, ViewKind};

use super::{
    bind::Bound,
    version::{Seen, Version, Versions},
};
use crate::{
    Graph,
    graph::Pass,
    plan::{Command, Rest, Source},
};

/// A pass that is kept rests, and is woken tile by tile.
pub fn apply(graph: &Graph, passes: &mut [Bound], versions: &Versions) {
    for ((pass, bound), seen) in graph.passes.iter().zip(passes).zip(&versions.passes) {
        if pass.may_keep && can_keep(graph, pass, bound, seen) {
            bound.rest = Some(Rest { every: None, millihertz: 0, when_moved: true, keeps: true });
        }
    }
}

/// Drawing an object again must change nothing, and all else that the pass reads must be logged.
fn can_keep(graph: &Graph, pass: &Pass, bound: &Bound, seen: &[Seen]) -> bool {
    let (Command::Objects(_), [access], Some((_, depth))) =
        (&bound.command, &bound.accesses[..], bound.attachments.depth)
    else {
        return false;
    };
    let mut bindings = bound.programs.iter().flat_map(|program| &program.bindings);
    let is_plain =
        |shape: &crate::plan::TextureShape| shape.samples == 1 && !shape.format.has_stencil();
    pass.rest.is_none_or(|rest| rest.every == Some(1))
        && matches!(
            graph.views[pass.view].kind,
            ViewKind::Cascades { .. } | ViewKind::Lights { .. }
        )
        && graph.resources[access.resource].shape().is_some_and(is_plain)
        && seen[0].iter().all(|version| *version == Version::Initial)
        && (depth.write && !depth.clamp)
        && matches!(depth.test, Comparison::Greater | Comparison::GreaterEqual)
        && !bindings.any(|it| matches!(it.source, Source::Image(_) | Source::Geometry { .. }))
}
