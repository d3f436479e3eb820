//! What the passes that use a view say about it: its size, and the camera that it is placed around.

use framewright_model::{MAIN_VIEW, ViewKind};
use framewright_source::{Diagnostic, Diagnostics};

use crate::{
    Graph, Plan,
    graph::{Pass, Wired},
    plan::Command,
};

/// `order` has the index in the graph of each of the plan's passes.
pub fn complete(plan: &mut Plan, graph: &Graph, order: &[usize], diagnostics: &mut Diagnostics) {
    for (index, view) in plan.views.iter_mut().enumerate() {
        let mut own =
            plan.passes.iter().filter(|it| it.view == index && it.attachments.samples > 0);
        if graph.unsized_views.contains(&index) {
            view.size = own.clone().next().map_or(view.size, |pass| pass.attachments.size);
        }
        let drawing = own.find(|pass| matches!(pass.command, Command::Objects(_)));
        view.drawn_at = drawing.map(|pass| pass.attachments.size);
        if matches!(view.kind, ViewKind::Camera { .. }) {
            continue;
        }
        let live = order.iter().map(|&pass| &graph.passes[pass]);
        let readers = live.filter(|pass| reads(pass, index));
        if let ViewKind::Lights { crop, .. } = &mut view.kind {
            // A pass with no camera may look anywhere.
            *crop &= readers.clone().all(|pass| pass.camera(graph).is_some());
        }
        let mut readers = readers.filter_map(|pass| Some((pass, pass.camera(graph)?)));
        let Some((first, leader)) = readers.next() else {
            // A whole pipeline that is used has a camera of its own to fall back on.
            let user =
                order.iter().map(|&pass| &graph.passes[pass]).find(|pass| pass.view == index);
            view.leader = user.map(|pass| pass.setting.camera).filter(|it| *it != MAIN_VIEW);
            continue;
        };
        let sight = |view: usize| match &graph.views[view].kind {
            ViewKind::Camera { camera, keys, .. } => Some((camera, keys)),
            _ => None,
        };
        let differs = |view: usize| {
            sight(view)
                .zip(sight(leader))
                .is_some_and(|(one, other)| one.0 != other.0 || !one.1.sees_like(other.1))
        };
        match (readers.find(|(_, camera)| differs(*camera)), &mut view.kind) {
            (None, _) => view.leader = Some(leader),
            (Some((other, _)), ViewKind::Cascades { crop, .. }) => {
                *crop = false;
                let name = &view.name;
                let message = format!("`{name}` can follow only one of the cameras that read it");
                let warning = Diagnostic::warning(message).at(&other.span);
                let warning = warning.label(&first.span, "this pass has another camera");
                diagnostics.push(warning.hint("give each camera cascades of its own"));
            }
            (Some(_), ViewKind::Lights { crop, .. }) => *crop = false,
            (Some(_), _) => {}
        }
    }
}

fn reads(pass: &Pass, view: usize) -> bool {
    pass.reads.iter().any(|(_, wired)| matches!(wired, Wired::View(read) if *read == view))
}
