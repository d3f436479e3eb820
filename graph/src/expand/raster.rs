//! Depth, stencil and blend state.

use framewright_model::{Comparison, Feature};
use framewright_source::{Diagnostic, ShortOr};

use super::scope::Scope;
use crate::{
    Graph,
    graph::Reference,
    plan::{BlendState, DepthState},
    syntax::{Blend, BlendName, BlendOperation, DepthTable, Factor, PassTable, ReferenceTable},
};

pub fn depth(
    scope: &Scope<'_>,
    graph: &Graph,
    pass: &PassTable,
) -> Result<Option<(Reference, DepthState)>, Diagnostic> {
    let no_stencil = |span| {
        Diagnostic::error("`stencil` needs a `depth` target of format depth24plus-stencil8")
            .at(span)
    };
    let table = match &pass.depth {
        Some(ShortOr::Table(table)) => table.clone(),
        Some(ShortOr::Short(name)) => DepthTable {
            target: name.clone(),
            mip: None,
            layer: None,
            test: None,
            write: None,
            bias: None,
            slope_bias: None,
            clamp: None,
        },
        None => {
            return pass
                .stencil
                .as_ref()
                .map_or(Ok(None), |stencil| Err(no_stencil(&stencil.span)));
        }
    };
    let state = DepthState {
        test: table.test.unwrap_or(Comparison::GreaterEqual),
        write: scope.truth_or(&table.write, true)?,
        bias: scope.number_or(&table.bias, 0.0)?.round() as i32,
        slope_bias: scope.number_or(&table.slope_bias, 0.0)? as f32,
        clamp: scope.truth_or(&table.clamp, false)?,
        stencil: pass.stencil.as_deref().copied(),
    };
    if let Some(clamp) = table
        .clamp
        .as_ref()
        .filter(|_| state.clamp && !scope.features.has(Feature::DepthClipControl))
    {
        let error = Diagnostic::error(
            "clamping depth needs a device feature that is not among WebGPU's defaults",
        )
        .at(&clamp.span);
        return Err(error.hint("say requires = [\"depth_clip_control\"], or clamp the position's z in the vertex shader"));
    }
    let written = ReferenceTable {
        target: table.target,
        mip: table.mip,
        layer: table.layer,
        previous: false,
    };
    let reference = if state.changes_target() {
        scope.destination(&written, graph)
    } else {
        scope.resource(&written, graph)
    }?;
    let resource = &graph.resources[reference.resource];
    match (resource.shape().map(|shape| shape.format), &pass.stencil) {
        (Some(format), Some(stencil)) if !format.has_stencil() => {
            Err(no_stencil(&stencil.span).label(&resource.span, format!("this is {format}")))
        }
        (Some(format), _) if format.is_depth() => Ok(Some((reference, state))),
        _ => Err(Diagnostic::error(format!("`{}` is not a depth target", resource.name))
            .at(&reference.span)
            .label(&resource.span, "declared here")
            .hint("give it a depth format, such as depth32float")),
    }
}

pub fn blend(written: &Blend) -> Option<BlendState> {
    use Factor::{Dst, DstAlpha, One, OneMinusSrcAlpha, SrcAlpha, Zero};
    let added = |color, alpha| Some(BlendState { color, alpha, operation: BlendOperation::Add });
    match written {
        ShortOr::Short(BlendName::None) => None,
        ShortOr::Short(BlendName::Add) => added([One, One], [One, One]),
        ShortOr::Short(BlendName::Alpha) => {
            added([SrcAlpha, OneMinusSrcAlpha], [One, OneMinusSrcAlpha])
        }
        ShortOr::Short(BlendName::Premultiplied) => {
            added([One, OneMinusSrcAlpha], [One, OneMinusSrcAlpha])
        }
        ShortOr::Short(BlendName::Multiply) => added([Dst, Zero], [DstAlpha, Zero]),
        ShortOr::Table(table)
            if matches!(table.operation, BlendOperation::Min | BlendOperation::Max) =>
        {
            Some(BlendState { color: [One; 2], alpha: [One; 2], operation: table.operation })
        }
        ShortOr::Table(table) => {
            let color = [table.source.unwrap_or(One), table.destination.unwrap_or(One)];
            let alpha = [
                table.alpha_source.unwrap_or(color[0]),
                table.alpha_destination.unwrap_or(color[1]),
            ];
            Some(BlendState { color, alpha, operation: table.operation })
        }
    }
}
