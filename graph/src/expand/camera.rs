//! The keys of camera views.

use framewright_model::{CameraKeys, LiveNumbers, Staging, ViewKind, ViewSpec};
use framewright_source::Diagnostic;

use super::scope::Scope;
use crate::{
    Graph,
    plan::ParamSource,
    syntax::{Expr, Numbers, ViewTable},
};

pub(super) fn keys(
    scope: &Scope<'_>,
    graph: &Graph,
    table: &ViewTable,
) -> Result<CameraKeys, Diagnostic> {
    let live = |written: &Option<Numbers>| {
        let source = written.as_ref().map(|written| scope.param(written)).transpose()?;
        Ok::<_, Diagnostic>(source.map(|source| match source.value {
            ParamSource::Fixed(numbers) => LiveNumbers { numbers, param: None },
            ParamSource::Live(param) => {
                LiveNumbers { numbers: graph.params[param].value.clone(), param: Some(param) }
            }
        }))
    };
    let keys = CameraKeys {
        view_from_world: live(&table.view_from_world)?,
        clip_from_view: live(&table.clip_from_view)?,
        mirror: live(&table.mirror)?,
        clip_plane: live(&table.clip_plane)?,
        viewport: live(&table.viewport)?,
    };
    let Some((key, takes)) = keys.fault() else { return Ok(keys) };
    let written = match key {
        "view_from_world" => &table.view_from_world,
        "clip_from_view" => &table.clip_from_view,
        "mirror" => &table.mirror,
        "clip_plane" => &table.clip_plane,
        _ => &table.viewport,
    };
    let error = Diagnostic::error(format!("`{key}` takes {takes}"));
    Err(written.iter().fold(error, |error, written| error.at(&written.span)))
}

/// Staging changes the scene for every view, so only one may ask for it.
pub(super) fn staging(
    scope: &Scope<'_>,
    table: &ViewTable,
    is_main: bool,
) -> Result<Staging, Diagnostic> {
    let rule = |key: &Option<Expr>| match key {
        Some(expr) if !is_main => Err(Diagnostic::error("only the main camera stages the scene")
            .at(&expr.span)
            .hint("move this key to the pipeline's `[views.camera]`")),
        _ => scope.truth_or(key, false),
    };
    Ok(Staging {
        snap_zoom: rule(&table.snap_zoom)?,
        snap_pitch: rule(&table.snap_pitch)?,
        snap_objects: rule(&table.snap_objects)?,
        snap_joints: rule(&table.snap_joints)?,
        step_rotations: rule(&table.step_rotations)?,
        step_keys: rule(&table.step_keys)?,
        order_objects: rule(&table.order_objects)?,
        perspective: rule(&table.perspective)?,
    })
}

/// Has the camera `inner` of a whole pipeline see what the view that it is used with does.
pub(super) fn see_through(
    views: &mut [ViewSpec],
    inner: usize,
    outer: ViewKind,
) -> Result<(), Diagnostic> {
    let (
        ViewKind::Camera { camera, snap, jitter, keys, .. },
        ViewKind::Camera { camera: named, snap: snaps, jitter: length, keys: given, .. },
    ) = (&mut views[inner].kind, outer)
    else {
        return Err(Diagnostic::error("a whole pipeline needs a view of kind `camera`"));
    };
    (*camera, *snap, *jitter) = (named.or(camera.take()), *snap || snaps, length.max(*jitter));
    **keys = given.or(keys);
    let staged = |view: &ViewSpec| match &view.kind {
        ViewKind::Camera { camera, staging, .. } if view.stages() => {
            Some((camera.clone(), *staging, view.size[1]))
        }
        _ => None,
    };
    let own = staged(&views[inner]);
    match views.iter().find(|view| own.is_some() && view.stages() && staged(view) != own) {
        Some(other) => Err(Diagnostic::error(format!(
            "this pipeline stages the scene, and `{}` has staged it in another way",
            other.name
        ))
        .hint("all that stage it need the same camera, height and staging keys")),
        None => Ok(()),
    }
}
