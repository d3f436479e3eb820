//! What a pass's `draw` asks for.

use std::sync::Arc;

use framewright_model::{DrawFilter, Queue, Sort, Topology};
use framewright_source::{Diagnostic, Span};
use indexmap::IndexSet;

use super::{pass::buffer, scope::Scope};
use crate::{
    Graph,
    graph::{Pass, Work},
    plan::{Granularity, Instances, ObjectDraw},
    syntax::{DrawTable, PassTable},
};

const FLAGS: &str = "the flags of what is chosen";

pub(super) fn draw(
    scope: &Scope<'_>,
    graph: &Graph,
    table: &DrawTable,
    span: &Span,
) -> Result<Work, Diagnostic> {
    let words = [&table.tags, &table.without, &table.having, &table.lacking];
    let is_filtered = table.moving.is_some()
        || !(table.queues.is_empty() && words.iter().all(|words| words.is_empty()));
    let is_chosen = table.chosen_objects.is_some() || table.chosen_parts.is_some();
    let of_objects = is_filtered || is_chosen || table.sort.is_some() || table.pull;
    let made =
        |vertices, instances| Ok(Work::Vertices { vertices: scope.count(vertices, 0)?, instances });
    match (of_objects, &table.indirect, &table.vertices, table.each, &table.instances) {
        (true, None, None, None, None) => objects(scope, graph, table, span),
        (false, Some(arguments), None, None, None) => {
            buffer(scope, graph, arguments, "indirect arguments").map(Work::DrawIndirect)
        }
        (false, None, Some(vertices), Some(each), None) => made(vertices, Instances::Each(each)),
        (false, None, Some(vertices), None, instances) => {
            made(vertices, Instances::Count(scope.count_or(instances, 0, 1)?))
        }
        _ => Err(Diagnostic::error("this does not say what to draw").at(span).hint(
            "`draw` takes queues, { queues, tags, without, sort }, { each, vertices }, \
             { vertices, instances } or { indirect }",
        )),
    }
}

fn objects(
    scope: &Scope<'_>,
    graph: &Graph,
    table: &DrawTable,
    span: &Span,
) -> Result<Work, Diagnostic> {
    let needs_triangles = table.pull || table.chosen_parts.is_some();
    if needs_triangles && table.topology.is_some_and(|it| it != Topology::Triangles) {
        let message = "`pull` and `chosen_parts` go by triangles, so they take no `topology`";
        return Err(Diagnostic::error(message).at(span));
    }
    let flags = |written| buffer(scope, graph, written, FLAGS);
    let chosen = match (&table.chosen_objects, &table.chosen_parts) {
        (Some(_), Some(_)) => {
            let message = "a draw takes `chosen_objects` or `chosen_parts`, not both";
            return Err(Diagnostic::error(message).at(span));
        }
        (Some(objects), None) => Some((flags(objects)?, Granularity::Objects)),
        (None, Some(parts)) => Some((flags(parts)?, Granularity::Parts)),
        (None, None) => None,
    };
    let mut queues = IndexSet::<Queue>::from_iter(table.queues.iter().copied());
    if queues.is_empty() {
        queues.extend([Queue::Opaque, Queue::Cutout, Queue::Blended]);
    }
    let usual = if queues.contains(&Queue::Blended) { Sort::BackToFront } else { Sort::Batched };
    let filter = Arc::new(DrawFilter {
        queues: queues.into_iter().collect(),
        tags: table.tags.to_vec(),
        without: table.without.to_vec(),
        having: table.having.to_vec(),
        lacking: table.lacking.to_vec(),
        moving: table.moving.is_some().then_some(scope.truth_or(&table.moving, false)?),
        sort: table.sort.unwrap_or(usual),
    });
    Ok(Work::Objects(ObjectDraw { filter, chosen, pulls: table.pull }))
}

/// Those that do not suit the pass are left out, since they would change no pixel anyway.
pub(super) fn take_shortcuts(
    scope: &Scope<'_>,
    graph: &Graph,
    table: &PassTable,
    pass: &mut Pass,
) -> Result<(), Diagnostic> {
    let (Some(shortcuts), Work::Objects(draw)) = (&table.shortcuts, &mut pass.work) else {
        return Ok(());
    };
    if !scope.truth_or(&shortcuts.when, true)? {
        return Ok(());
    }
    pass.may_keep = shortcuts.keep;
    if let Some(parts) =
        shortcuts.chosen_parts.as_ref().filter(|_| pass.topology == Topology::Triangles)
    {
        draw.chosen.get_or_insert((buffer(scope, graph, parts, FLAGS)?, Granularity::Parts));
    }
    Ok(())
}
