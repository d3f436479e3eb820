//! Cube views, and their anchors.

use framewright_model::{Anchor, Coverage, ViewKind};
use framewright_source::{Diagnostic, ShortOr};

use super::{
    scope::{Scope, lone_text},
    view::positive,
};
use crate::syntax::{AnchorTable, Expr, ViewTable};

/// The numbers of faces that split a cube evenly.
const GROUPS: [u32; 3] = [6, 3, 2];

pub(super) fn kind(
    scope: &Scope<'_>,
    table: &ViewTable,
    error: impl Fn(&str) -> Diagnostic,
) -> Result<ViewKind, Diagnostic> {
    let or = |expr: &Option<Expr>, default| {
        expr.as_ref().map_or(Ok(default), |expr| positive(scope, expr))
    };
    let (near, far) = (or(&table.near, 0.1)?, or(&table.far, 1000.0)?);
    let slots = scope.count_or(&table.slots, 1, 1)?;
    if near >= far || slots > 2 {
        return Err(error("needs `near` less than `far`, and 1 or 2 `slots`"));
    }
    let multiview = scope.truth_or(&table.multiview, false)?;
    let fits = |faces: &u32| multiview && *faces <= scope.context.device.max_views;
    let all_faces = scope.truth_or(&table.all_faces, false)?;
    let coverage = match scope.truth_or(&table.crop, false)? {
        _ if all_faces || multiview => Coverage::All,
        true => Coverage::SeenParts,
        false => Coverage::SeenFaces,
    };
    Ok(ViewKind::Cube {
        anchor: anchor(scope, table)?,
        slots,
        fade: scope.number_or(&table.fade, 0.5)?.max(0.0) as f32,
        near,
        far,
        coverage,
        together: GROUPS.into_iter().find(fits).unwrap_or(1),
    })
}

fn anchor(scope: &Scope<'_>, table: &ViewTable) -> Result<Anchor, Diagnostic> {
    let Some(anchor) = &table.anchor else { return Ok(Anchor::EYE) };
    match &anchor.value {
        ShortOr::Short(word) if lone_text(word) == Some("eye") => Ok(Anchor::EYE),
        ShortOr::Short(position) if position.len() == 3 => {
            let along = |axis: usize| scope.number(&position[axis]).map(|number| number as f32);
            Ok(Anchor::Fixed([along(0)?, along(1)?, along(2)?]))
        }
        ShortOr::Table(rule) if rule.distance.is_some() || rule.grid.is_some() => {
            follow(scope, rule)
        }
        _ => {
            Err(Diagnostic::error("an anchor is \"eye\", [x, y, z], or { distance, ahead, grid }")
                .at(&anchor.span))
        }
    }
}

fn follow(scope: &Scope<'_>, rule: &AnchorTable) -> Result<Anchor, Diagnostic> {
    let length = |expr: &Expr| match scope.number(expr)? as f32 {
        number if number >= 0.0 && number.is_finite() => Ok(number),
        number => {
            Err(Diagnostic::error(format!("expected a distance of 0 or more, found {number}"))
                .at(&expr.span))
        }
    };
    let grid = match rule.grid.as_ref().map(|grid| (&grid.value[..], &grid.span)) {
        None => [0.0; 3],
        Some(([spacing], _)) => [length(spacing)?; 3],
        Some(([x, y, z], _)) => [length(x)?, length(y)?, length(z)?],
        Some((_, span)) => {
            return Err(Diagnostic::error("a grid's spacing is one number or three").at(span));
        }
    };
    let distance = rule.distance.as_ref().map_or(Ok(0.0), length)?;
    let ahead = rule.ahead.as_ref().map_or(Ok(0.0), length)?;
    if let Some(expr) = rule.ahead.as_ref().filter(|_| ahead > 0.0 && ahead >= distance) {
        return Err(Diagnostic::error(format!(
            "`ahead` must be less than `distance`, {distance}, or the anchor would never rest"
        ))
        .at(&expr.span));
    }
    Ok(Anchor::Follow { distance, ahead, grid })
}
