//! Views.

use framewright_model::{MAIN_VIEW, ViewKind, ViewSpec};
use framewright_source::Diagnostic;

use super::{Expander, camera, scope::Scope};
use crate::{
    Graph,
    graph::Wired,
    syntax::{Expr, Name, Numbers, ViewKindName, ViewTable},
};

const CAMERA: &str = "camera";

impl Expander<'_> {
    pub(super) fn declare_views(&mut self, scope: &mut Scope<'_>) {
        let file = scope.file;
        let has_own_camera = self.graph.views.is_empty() || scope.call.is_whole;
        let outer = self.graph.views.get(scope.call.view).map(|view| view.kind.clone());
        if has_own_camera {
            let output = file
                .output
                .as_ref()
                .and_then(|name| scope.shape(name.split('@').next()?, &name.span).ok());
            let size = output.map_or(scope.call.setting.display, |shape| shape.size);
            (scope.call.view, scope.call.setting.camera) =
                (self.graph.views.len(), self.graph.views.len());
            let kind = ViewKind::plain_camera(None);
            self.graph.views.push(ViewSpec::new(scope.qualified(CAMERA), size, kind));
        }
        let main = scope.call.setting.camera;
        for (name, table) in &file.views {
            let is_main = has_own_camera && name.as_str() == CAMERA;
            let size = self.graph.views[main].size;
            let view = view_spec(scope, &self.graph, name, table, size, is_main).and_then(|view| {
                self.budget.add_steps(view.elements() as usize, &name.span).map(|()| view)
            });
            let view = view.map(|view| {
                if is_main {
                    self.graph.views[main] = view;
                    return Wired::View(main);
                }
                // A border is checked against the size, so a view with one keeps the output's.
                let is_unsized = table.size.is_none() && table.border.is_none();
                self.graph.unsized_views.extend(is_unsized.then_some(self.graph.views.len()));
                self.graph.views.push(view);
                Wired::View(self.graph.views.len() - 1)
            });
            self.name(scope, name, view);
        }
        scope.wired.entry(CAMERA.to_owned()).or_insert(Ok(Wired::View(main)));
        if let (Some(outer), Some(used_at), true) =
            (outer, &scope.call.span, has_own_camera && main != MAIN_VIEW)
        {
            let seen = camera::see_through(&mut self.graph.views, main, outer);
            self.diagnostics.ok(seen.map_err(|error| error.at(used_at)));
        }
    }
}

fn view_spec(
    scope: &Scope<'_>,
    graph: &Graph,
    name: &Name,
    table: &ViewTable,
    output_size: [u32; 2],
    is_main: bool,
) -> Result<ViewSpec, Diagnostic> {
    refuse_foreign_keys(table)?;
    let staging = camera::staging(scope, table, is_main && table.kind == ViewKindName::Camera)?;
    let error = |why: &str| Diagnostic::error(format!("the view `{name}` {why}")).at(&name.span);
    let size = table
        .size
        .as_ref()
        .map_or(Ok(output_size), |size| scope.size(size).map(|(size, _)| size))?;
    let kind = match table.kind {
        ViewKindName::Camera => {
            let border = scope.count_or(&table.border, 0, 0)?;
            if border >= size[0].min(size[1]).div_ceil(2) {
                return Err(error("has no pixels inside its border"));
            }
            ViewKind::Camera {
                camera: table.camera.as_ref().map(|name| name.value.clone()),
                snap: scope.truth_or(&table.snap, false)?,
                border,
                jitter: scope.count_or(&table.jitter, 0, 0)?,
                staging,
                keys: Box::new(camera::keys(scope, graph, table)?),
            }
        }
        ViewKindName::Cascades => cascades(scope, table)?,
        ViewKindName::Lights => ViewKind::Lights {
            count: scope.count_or(
                &table.count,
                1,
                scope.context.scene.capacities.shadow_views.max(1),
            )?,
            crop: scope.truth_or(&table.crop, false)?,
        },
        ViewKindName::Cube => super::cube::kind(scope, table, error)?,
        ViewKindName::Captures => ViewKind::Captures {
            tag: table
                .tag
                .as_ref()
                .ok_or_else(|| error("needs the `tag` of the objects to capture"))?
                .value
                .clone(),
            count: scope.count_or(&table.count, 1, 1)?,
            grid: scope.count_or(&table.grid, 0, 0)?,
        },
    };
    let view = ViewSpec::new(scope.qualified(name), size, kind);
    let most = scope.context.device.max_layers;
    if view.elements() > most {
        Err(error(&format!("has more than {most} elements, the limit on layers")))
    } else {
        Ok(view)
    }
}

fn cascades(scope: &Scope<'_>, table: &ViewTable) -> Result<ViewKind, Diagnostic> {
    let written = table.splits.iter().flat_map(|splits| splits.iter());
    let splits: Vec<f32> = written.map(|split| positive(scope, split)).collect::<Result<_, _>>()?;
    let count =
        scope.count_or(&table.count, 1, if splits.is_empty() { 4 } else { splits.len() as u32 })?;
    let are_sound = splits.len() <= count as usize && splits.is_sorted_by(|one, next| one < next);
    if let Some(written) = table.splits.as_ref().filter(|_| !are_sound) {
        let message = format!("expected up to {count} distances, each greater than the last");
        return Err(Diagnostic::error(message).at(&written.span));
    }
    Ok(ViewKind::Cascades {
        count,
        distance: table.distance.as_ref().map(|distance| positive(scope, distance)).transpose()?,
        splits,
        fit: scope.truth_or(&table.fit, false)?,
        all_around: scope.truth_or(&table.all_around, false)?,
        crop: scope.truth_or(&table.crop, false)?,
    })
}

pub(super) fn positive(scope: &Scope<'_>, expr: &Expr) -> Result<f32, Diagnostic> {
    let number = scope.number(expr)? as f32;
    if number > 0.0 {
        Ok(number)
    } else {
        Err(Diagnostic::error(format!("expected a distance above 0, found {number}"))
            .at(&expr.span))
    }
}

fn refuse_foreign_keys(table: &ViewTable) -> Result<(), Diagnostic> {
    use ViewKindName::{Camera, Captures, Cascades, Cube, Lights};
    let at = |expr: &Option<Expr>| expr.as_ref().map(|expr| expr.span.clone());
    let list = |numbers: &Option<Numbers>| numbers.as_ref().map(|numbers| numbers.span.clone());
    let owners: [(&[ViewKindName], Vec<_>); 6] = [
        (
            &[Camera],
            vec![
                table.camera.as_ref().map(|name| name.span.clone()),
                at(&table.snap),
                at(&table.border),
                at(&table.jitter),
                list(&table.view_from_world),
                list(&table.clip_from_view),
                list(&table.mirror),
                list(&table.clip_plane),
                list(&table.viewport),
            ],
        ),
        (&[Cascades, Lights, Captures], vec![at(&table.count)]),
        (
            &[Cascades],
            vec![at(&table.distance), at(&table.all_around), at(&table.fit), list(&table.splits)],
        ),
        (
            &[Cube],
            vec![
                table.anchor.as_ref().map(|anchor| anchor.span.clone()),
                at(&table.slots),
                at(&table.fade),
                at(&table.near),
                at(&table.far),
                at(&table.all_faces),
                at(&table.multiview),
            ],
        ),
        (&[Cube, Cascades, Lights], vec![at(&table.crop)]),
        (&[Captures], vec![table.tag.as_ref().map(|tag| tag.span.clone()), at(&table.grid)]),
    ];
    let word = |kind: ViewKindName| format!("{kind:?}").to_lowercase();
    for (kinds, keys) in owners.iter().filter(|(kinds, _)| !kinds.contains(&table.kind)) {
        if let Some(span) = keys.iter().flatten().next() {
            let error = Diagnostic::error(format!(
                "this key means nothing to a view of kind `{}`",
                word(table.kind)
            ))
            .at(span);
            return Err(error.hint(format!("it goes with kind = \"{}\"", word(kinds[0]))));
        }
    }
    Ok(())
}
